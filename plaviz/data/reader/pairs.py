"""Features and classes that stand apart. Two files travel as one zip archive, so the rest takes them for one."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from zipfile import ZipFile, ZipInfo

import numpy as np
import pyarrow as pa

from plaviz.data.reader.layout import Layout
from plaviz.data.reader.options import Header
from plaviz.data.reader.parts import is_one_hot
from plaviz.data.reader.rows import RawColumn
from plaviz.errors import InputError
from plaviz.words import capitalised, count_of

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


def with_classes(features: Layout, lay_out: Callable[[Header], Layout], what: str, name: str) -> Layout:
    """Add the classes, row by row. Their number tells whether they have a header; if not, they are called `name`."""
    rows = len(features)
    if len(classes := lay_out("no")) == rows + 1:
        classes = lay_out("yes")
    (key_name, key), (last_name, last) = (list(classes.columns.items())[at] for at in (0, -1))
    if (len(classes), len(classes.columns)) == (1, rows):
        texts = [column.cells.cast(pa.string()) for column in classes.columns.values()]
        last = RawColumn(pa.concat_arrays(texts), np.arange(1, rows + 1))
    elif len(classes) != rows:
        raise InputError(f"The features have {count_of(rows, 'row')}, but {what} has {len(classes):,}.")
    elif (one_hot := _one_hot(classes)) is not None:
        last, classes = RawColumn(one_hot, last.lines), replace(classes, header=False)
    elif len(classes.columns) > 2 or (key is not last and len(key.cells.unique()) < rows):
        raise InputError(
            f"{capitalised(what)} has {len(classes.columns)} columns. It needs one, or an id and the class."
        )
    elif (
        key is not last and classes.header and key_name in features.columns and _differ(features.columns[key_name], key)
    ):
        raise InputError(f"The features and the classes have “{key_name}” in different orders. Sort both by it.")
    name = last_name if classes.header else name
    if features.header and (own := [each for each, column in features.columns.items() if not _differ(column, last)]):
        return replace(features, target=own[-1])  # the classes were taken from the table
    while name in features.columns:
        name += " (class)"
    kinds = features.kinds | ({name: classes.kinds[last_name]} if last_name in classes.kinds else {})
    orders = features.orders | ({name: classes.orders[last_name]} if last_name in classes.orders else {})
    return replace(features, columns=features.columns | {name: last}, kinds=kinds, orders=orders, target=name)


def _differ(column: RawColumn, other: RawColumn) -> bool:
    heads = (slice(20), slice(None))  # most differ at once
    return any(column.cells[head].cast(pa.string()) != other.cells[head].cast(pa.string()) for head in heads)


def _one_hot(classes: Layout) -> pa.Array | None:
    """The column in which each row has its only 1: its name, or else its number from 0."""
    with suppress(pa.ArrowException):
        values = np.column_stack([column.cells.cast(pa.float64()) for column in classes.columns.values()])
        if values.shape[1] > 1 and is_one_hot(values, classes_axis=1):
            places = pa.array(values.argmax(axis=1))
            return pa.array(list(classes.columns)).take(places) if classes.header else places
    return None
