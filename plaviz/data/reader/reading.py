"""The steps of reading, in order."""

import io
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

import pandas as pd

from plaviz.data import limits
from plaviz.data.reader import arff, delimited, files, formats, libsvm, orange, pairs, structured, workbook
from plaviz.data.reader.checks import check_lines, check_shape, check_size
from plaviz.data.reader.columns import read_columns
from plaviz.data.reader.layout import Layout, find_table
from plaviz.data.reader.messages import Remarks, quoted
from plaviz.data.reader.options import MISSING_MARKERS, DecimalMark, Header, Kind, ReadOptions, Separator
from plaviz.data.reader.result import Reading
from plaviz.data.reader.rows import batched, gather
from plaviz.words import count_of

_BEGINNING_CHARACTERS = 2**20


def read(content: bytes, options: ReadOptions = ReadOptions()) -> Reading:  # noqa: B008 (it is frozen)
    """Read a table from memory.

    >>> reading = read(b"x;y;label\\n1,5;2,25;ja\\n3;?;nein\\n")
    >>> reading.table
         x     y label
    0  1.5  2.25    ja
    1  3.0   NaN  nein
    >>> reading.separator, reading.decimal, reading.missing_counts
    ('semicolon', 'comma', {'?': 1})
    """
    check_size(len(content), limits.MAX_FILE_BYTES)
    content, *classes = pairs.files_in(content)
    reading = _read_one(content, options)
    return pairs.with_classes(reading, classes[0], options, _read_one) if classes else reading


def _read_one(content: bytes, options: ReadOptions) -> Reading:
    remarks = Remarks()
    content = files.unpack(content, remarks)
    separator: Separator | None = None
    sheet, sheets, encoding = None, tuple[str, ...](), None
    if binary := formats.binary_format(content):
        kind, (layout, sheet, sheets) = binary[0], formats.read_held(*binary, options.sheet, remarks)
    elif content.startswith(workbook.SIGNATURES):
        rows, sheet, sheets = workbook.read_sheet(content, options)
        if options.sheet is None and len(sheets) > 1:
            remarks.notes.append(f"Read the sheet {quoted(sheet)}, one of {len(sheets)}. For another, set the sheet.")
        kind, layout = "workbook", find_table(rows, options, remarks)
    else:
        text, encoding = files.decode(content, options.encoding, remarks)
        if formats.JSON.match(_beginning(text)):
            kind, in_json = "JSON", partial(structured.in_json, text)
            layout, sheet, sheets = formats.read_held(kind, in_json, options.sheet, remarks)
        else:
            kind, layout, separator = _lay_out(text, options, remarks)
        del text
    if kind not in ("text", "workbook"):
        options = replace(options, decimal="point")
    if kind == "ARFF":  # it knows only “?”
        options = replace(options, missing=("?", *(each for each in options.missing if each not in MISSING_MARKERS)))
    check_shape(len(layout.body), len(layout.positions))
    table, decimal, missing = read_columns(layout, separator, options, remarks)
    if kind == "workbook" and missing[""]:  # calamine reports an error as an empty cell
        remarks.notes.append(f"Read as missing: {count_of(missing[''], 'cell')}, empty or with an error such as #N/A.")
    return Reading(
        table=table,
        separator=separator,
        header=layout.header,
        decimal=decimal,
        skip_lines=layout.skip_lines,
        sheet=sheet,
        sheets=sheets,
        encoding=encoding,
        missing_counts=dict(missing),
        notes=tuple(remarks.notes),
        warnings=tuple(remarks.warnings),
        orders=layout.orders,
        format=kind,
        markers=options.missing,
        target=layout.target,
        unused=layout.unused,
    )


def _beginning(text: str) -> str:
    """It tells the format. It ends with a whole line, if it has one."""
    start = text[:_BEGINNING_CHARACTERS]
    return text if start == text else start.rpartition("\n")[0] or start


def _lay_out(text: str, options: ReadOptions, remarks: Remarks) -> tuple[str, Layout, Separator]:
    """The text's format, its table and its separator."""
    check_lines(text.count("\n"))
    if arff.BEGINNING.match(_beginning(text)):
        return "ARFF", arff.read_arff(text, remarks), "comma"
    if libsvm.BEGINNING.match(_beginning(text)):
        return "LIBSVM", libsvm.read_libsvm(text), "spaces"
    quote, separator = delimited.choose_quote(text), options.separator
    if separator == "auto":
        separator = delimited.choose_separator(text, quote, options, remarks)
    rows = delimited.split(text, separator, quote, options.skip_lines or 0)
    if layout := orange.read_orange(rows):
        return "Orange", layout, separator
    return "text", find_table(replace(rows, spaces=separator == "spaces"), options, remarks), separator


def read_row(cells: Mapping[str, str], options: ReadOptions) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """Cells that were typed, by column name, read as a file's are. Returns the row and the warnings.

    >>> read_row({"x": "1,5", "y": "-999"}, ReadOptions(missing=("-999",)))[0]
         x   y
    0  1.5 NaN
    """
    remarks = Remarks()
    rows = gather(batched([(1, [*cells.values(), "end"])]))  # a row whose cells are all empty would be dropped
    layout = Layout(replace(rows, unit="row"), {name: position for position, name in enumerate(cells)})
    table, _, _ = read_columns(layout, None, options, remarks)
    return table, tuple(remarks.warnings)


def read_table(
    path_or_file: files.PathOrFile,
    *,
    separator: Separator = "auto",
    header: Header = "auto",
    decimal: DecimalMark = "auto",
    missing: Iterable[str] = MISSING_MARKERS,
    skip_lines: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    kinds: Mapping[str, Kind] | None = None,
) -> pd.DataFrame:
    """Read a file in one of the formats of docs/reading.md into a DataFrame of float64 and str columns.

    What the arguments leave open is decided from the content, with a warning wherever that is doubtful.
    A file that can't be used raises InputError.
    """
    content = files.load_bytes(path_or_file)
    if isinstance(path_or_file, io.TextIOBase):  # already decoded by whoever opened it
        encoding = "utf-8"
    markers = (missing,) if isinstance(missing, str) else tuple(map(str, missing))
    own_kinds = tuple((kinds or {}).items())
    reading = read(content, ReadOptions(separator, header, decimal, markers, skip_lines, sheet, encoding, own_kinds))
    for warning in reading.warnings:
        warnings.warn(warning, stacklevel=2)
    return reading.table
