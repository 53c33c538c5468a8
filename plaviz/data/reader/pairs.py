"""Features in one file and classes in another. They travel as one zip archive, so the rest takes them for one file."""

import io
from collections.abc import Callable
from dataclasses import replace
from zipfile import ZipFile, ZipInfo

from plaviz.data.reader.options import ReadOptions
from plaviz.data.reader.result import Reading
from plaviz.errors import InputError
from plaviz.words import count_of

_MARK = b"plaviz: features and classes"
_PARTS = ("features", "classes")


def joined_files(features: bytes, classes: bytes) -> bytes:
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, part in zip(_PARTS, (files_in(features)[0], classes), strict=True):
            archive.writestr(ZipInfo(name), part)
        archive.comment = _MARK
    return content.getvalue()


def is_joined(content: bytes) -> bool:
    if not (content.startswith(b"PK") and content.endswith(_MARK)):
        return False
    archive = ZipFile(io.BytesIO(content))
    return tuple(archive.namelist()) == _PARTS and not any(part.compress_type for part in archive.infolist())


def files_in(content: bytes) -> list[bytes]:
    """The two that were joined, or else this one."""
    return list(map(ZipFile(io.BytesIO(content)).read, _PARTS)) if is_joined(content) else [content]


def with_classes(
    features: Reading, content: bytes, options: ReadOptions, read: Callable[[bytes, ReadOptions], Reading]
) -> Reading:
    """Matched by position. The number of rows tells whether the classes have a header."""
    table, rows = features.table, len(features.table)
    own = ReadOptions(header="no", missing=options.missing, encoding=options.encoding)
    try:
        classes = read(content, own)
        if len(classes.table) == rows + 1:
            classes = read(content, replace(own, header="yes"))
    except InputError as error:
        raise InputError(f"In the file of classes: {error}") from None
    found = classes.table
    found = found.T.reset_index(drop=True).set_axis(["column 1"], axis=1) if found.shape == (1, rows) else found
    if len(found) != rows:
        raise InputError(f"The features have {count_of(rows, 'row')}, but the file of classes has {len(found):,}.")
    if found.shape[1] > 2:
        raise InputError(f"The file of classes has {found.shape[1]} columns. It needs one, or an id and the class.")
    if found.shape[1] == 2 and not (key := found.iloc[:, 0]).is_unique:
        raise InputError("The file of classes has 2 columns, and the first is no id. Keep only the classes.")
    if found.shape[1] == 2 and classes.header and key.name in table and not table[key.name].equals(key):
        raise InputError(f"The two files have “{key.name}” in different orders. Sort both by it.")
    name = str(found.columns[-1]) if classes.header else "class"
    while name in table:
        name += " (class)"
    warnings = (*features.warnings, *(f"File of classes: {warning}" for warning in classes.warnings))
    return replace(features, table=table.assign(**{name: found.iloc[:, -1]}), warnings=warnings, target=name)
