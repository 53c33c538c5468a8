"""What a file is, by its first bytes or its parts; and for those that hold typed tables, the chosen one as rows."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa

from plaviz.data.reader import arrays, structured
from plaviz.data.reader.checks import check_shape, column_names
from plaviz.data.reader.layout import Layout
from plaviz.data.reader.messages import Remarks, quoted
from plaviz.data.reader.options import Kind
from plaviz.data.reader.rows import Rows
from plaviz.data.reader.structured import Held
from plaviz.errors import InputError

JSON = re.compile(r'\s*(\[\s*)?(\{\s*"[^"\n]*"\s*:|\[\s*\[)|\s*\[\s*\[')
_SAVE = "Save or download the table as CSV or xlsx."
_BY_BEGINNING = {
    rb"%PDF-": f"a PDF, not a table. {_SAVE}",
    rb"(?i)\s*<(!doctype|html|\?xml)": f"a web page or XML, not a table. {_SAVE}",
    rb"\{\\rtf": f"rich text, not a table. {_SAVE}",
    rb"MATLAB 7\.3": "in MATLAB's format 7.3. Save it again with save('data.mat', 'X', 'y', '-v7').",
    rb"\x89HDF": f"in the format HDF5. {_SAVE}",
    rb"\x80[\x02-\x05]": f"a Python pickle, which could run code. {_SAVE}",
    rb"\$FL[23]": f"an SPSS file. {_SAVE}",
    rb"<stata_dta>": f"a Stata file. {_SAVE}",
    rb"SQLite format": f"a database. {_SAVE}",
    rb"\x89PNG|\xd8\xff[\xe0\xe1]|GIF8[79]a": f"a picture, not a table. {_SAVE}",
    rb"Rar!\x1a|7z\xbc\xaf": "an archive of a kind that plaviz can't open. Unpack it.",
}
_BY_PART = {"word/document.xml": "a Word document", "ppt/presentation.xml": "a PowerPoint presentation"}
_BY_TYPE = {b"opendocument.text": "a Writer document", b"opendocument.presentation": "an Impress presentation"}


def refuse_other_formats(content: bytes) -> None:
    beginning = content[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
    for pattern, what in _BY_BEGINNING.items():
        if re.match(pattern, beginning):
            raise InputError(f"The file is {what}")
    documents = [what for kind, what in _BY_TYPE.items() if content.startswith(b"PK") and kind in content[:100]]
    if content.startswith(b"PK\x03\x04"):
        documents += [what for part, what in _BY_PART.items() if part.encode() in content]
    elif content.startswith(b"\xd0\xcf\x11\xe0") and "WordDocument".encode("utf-16-le") in content:
        documents += [] if "Workbook".encode("utf-16-le") in content else ["a Word document"]
    if documents:
        raise InputError(
            f"The file is {documents[0]}, not a table. Copy the table out of it, and paste it or save it as CSV."
        )


def is_npz(archive: ZipFile) -> bool:
    return bool(archive.namelist()) and all(name.endswith(".npy") for name in archive.namelist())


def binary_format(content: bytes) -> tuple[str, Callable[[], Held]] | None:
    """Its name, and how to open it."""
    if content.startswith(b"PK\x03\x04") and is_npz(archive := ZipFile(io.BytesIO(content))):
        return "NumPy", partial(arrays.in_npz, archive)
    for name, signatures, held in (
        ("NumPy", b"\x93NUMPY", arrays.in_npy),
        ("MATLAB", b"MATLAB 5.0", arrays.in_matlab),
        ("Parquet", b"PAR1\x15", structured.in_parquet),
        ("R", structured.R_SIGNATURES, structured.in_r_data),
    ):
        if content.startswith(signatures):
            return name, partial(held, content)
    return None


def read_held(
    kind: str, open_file: Callable[[], Held], wanted: str | None, remarks: Remarks
) -> tuple[Layout, str | None, tuple[str, ...]]:
    """The chosen table; and if there are several, its name and the names of all."""
    with _named_faults(kind):
        held = open_file()
        names = tuple(held.tables)
        if wanted is not None and wanted not in names and len(names) > 1:
            raise InputError(f"The file has no table {quoted(wanted)}. It has {', '.join(map(quoted, names))}.")
        chosen = wanted if wanted is not None and wanted in names else names[0]
        layout = layout_of(held.tables[chosen](), held.has_names)
    if len(names) > 1 and wanted is None:
        remarks.notes.append(f"Read {quoted(chosen)}, one of {len(names)} in the file. For another, set the sheet.")
    elif " with " in chosen:
        remarks.notes.append(f"Read {quoted(chosen)}.")
    return (layout, chosen, names) if len(names) > 1 else (layout, None, ())


@contextmanager
def _named_faults(kind: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # each library has errors of its own
        raise InputError(f"The {kind} file is damaged, or holds something other than a plain table. {_SAVE}") from error


def layout_of(table: pd.DataFrame, has_names: bool = True) -> Layout:
    """As text, so that the missing markers and the kinds that a user sets act as on any file. No digit is lost."""
    if any(table.index.names):  # pandas keeps a column as the index
        table = table.reset_index()
    (height, width), texts = table.shape, list[pa.Array]()
    check_shape(height, width)
    if table.empty:
        raise InputError("The table is empty: it has no rows or no columns.")
    names = column_names({position: str(name).strip() for position, name in enumerate(table.columns)})
    kinds, orders = dict[str, Kind](), dict[str, tuple[str, ...]]()
    for position, name in enumerate(names):
        column = table.iloc[:, position]
        if isinstance(column.dtype, pd.CategoricalDtype):
            kinds[name], orders[name] = "category", tuple(map(_as_text, column.cat.categories))
        if column.dtype.kind == "c":
            raise InputError(f"Column {quoted(name)} holds complex numbers. Keep their real parts, or drop it.")
        if column.dtype.kind in "iuf":
            kinds[name], cells = "number", pa.array(column, from_pandas=True).cast(pa.string())
        else:
            cells = pa.array(column.astype(object).map(_as_text, na_action="ignore"), pa.string(), from_pandas=True)
        texts.append(cells.fill_null(""))
    index, widths = np.arange(height), np.full(height, width)
    by_row = pa.concat_arrays(texts).take(np.arange(height * width).reshape(width, height).T.ravel())
    rows = Rows(by_row, index * width, widths, widths, widths, index + 1, "row")
    return Layout(rows, {name: position for position, name in enumerate(names)}, has_names, kinds=kinds, orders=orders)


def _as_text(value: object) -> str:
    return (
        (value.decode(errors="replace") if isinstance(value, bytes) else str(value)).strip().removesuffix(" 00:00:00")
    )
