"""The steps of reading, in order."""

import io
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from plaviz.data import limits
from plaviz.data.reader import arff, delimited, files, formats, libsvm, orange, pairs, structured
from plaviz.data.reader.checks import check_lines, check_shape, check_size
from plaviz.data.reader.columns import read_columns
from plaviz.data.reader.joining import read_parts
from plaviz.data.reader.layout import Layout, find_table
from plaviz.data.reader.messages import Remarks
from plaviz.data.reader.options import MISSING_MARKERS, DecimalMark, Header, Kind, ReadOptions, Separator
from plaviz.data.reader.result import Choice, Reading
from plaviz.data.reader.rows import RawColumn
from plaviz.errors import InputError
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
    (content, *classes), remarks = pairs.files_in(content), Remarks()
    found = _find_table(content, options, remarks)
    layout = found.layout
    if classes:
        layout = pairs.with_classes(layout, partial(_of_classes, classes[0], options), "the file of classes", "class")
    if found.format not in ("text", "workbook"):
        options = replace(options, decimal="point")
    if found.format == "ARFF":  # it knows only “?”
        options = replace(options, missing=("?", *(each for each in options.missing if each not in MISSING_MARKERS)))
    check_shape(len(layout), len(layout.columns))
    table, decimal, missing = read_columns(layout, found.separator, options, remarks)
    if found.format == "workbook" and missing[""]:  # calamine reports an error as an empty cell
        remarks.notes.append(f"Read as missing: {count_of(missing[''], 'cell')}, empty or with an error such as #N/A.")
    return Reading(
        table=table,
        separator=found.separator,
        header=layout.header,
        decimal=decimal,
        skip_lines=layout.skip_lines,
        parts=found.choice,
        lines=next(iter(layout.columns.values())).lines,
        encoding=found.encoding,
        missing_counts=dict(missing),
        notes=tuple(remarks.notes),
        warnings=tuple(remarks.warnings),
        orders=layout.orders,
        format=found.format,
        markers=options.missing,
        target=layout.target,
        unused=layout.unused,
        other_lines=layout.other_lines,
    )


@dataclass(frozen=True)
class _Found:
    format: str
    layout: Layout
    choice: Choice | None = None
    separator: Separator | None = None
    encoding: str | None = None


def _find_table(content: bytes, options: ReadOptions, remarks: Remarks) -> _Found:
    content = files.unpack(content, remarks)
    if binary := formats.binary_format(content):
        kind, parts_in = binary
        with formats.faults_of(kind):
            return _Found(kind, *read_parts(parts_in(content), options, remarks, is_typed=True))
    text, encoding = files.decode(content, options.encoding, remarks)
    if formats.JSON.match(_beginning(text)):
        with formats.faults_of("JSON"):
            return _Found(
                "JSON", *read_parts(structured.in_json(text), options, remarks, is_typed=False), None, encoding
            )
    kind, layout, separator = _lay_out(text, options, remarks)
    return _Found(kind, layout, None, separator, encoding)


def _of_classes(content: bytes, options: ReadOptions, header: Header) -> Layout:
    try:
        return _find_table(content, ReadOptions(header=header, encoding=options.encoding), Remarks()).layout
    except InputError as error:
        raise InputError(f"In the file of classes: {error}") from None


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
    if options.has_one_column:
        quote = delimited.NO_QUOTE if delimited.unclosed_quote(text, delimited.NO_DELIMITER, '"') else '"'
        if not len(rows := delimited.split(text, delimited.NO_DELIMITER, quote)):
            raise InputError("The file is empty.")
        return "text", Layout({"column 1": rows.column(0)}, header=False), "comma"
    quote, separator = delimited.choose_quote(text), options.separator
    if separator == "auto":
        separator = delimited.choose_separator(text, quote, options, remarks)
    rows = delimited.split(text, delimited.DELIMITERS[separator], quote, options.skip_lines or 0)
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
    layout = Layout({name: RawColumn(pa.array([cell.strip()]), np.array([1])) for name, cell in cells.items()})
    return read_columns(layout, None, options, remarks)[0], tuple(remarks.warnings)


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
