"""The steps of reading, in order."""

import io
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from plaviz.data.reader.checks import check_file_size
from plaviz.data.reader.columns import as_categories, as_numbers, choose_kind, survey
from plaviz.data.reader.decimals import choose_marks
from plaviz.data.reader.delimited import split
from plaviz.data.reader.layout import Layout, find_table
from plaviz.data.reader.options import MISSING_MARKERS, DecimalMark, Header, Kind, ReadOptions, Separator
from plaviz.data.reader.remarks import Remarks
from plaviz.data.reader.rows import Rows
from plaviz.data.reader.separators import choose_separator
from plaviz.data.reader.source import Source, decode, load_bytes
from plaviz.data.reader.workbook import is_workbook, read_sheet


@dataclass(frozen=True, eq=False)
class Reading:
    """A table, and what was decided in order to read it."""

    table: pd.DataFrame  # RangeIndex, text column names, float64 or str columns, NaN for missing
    separator: Separator | None  # None for a workbook
    header: bool
    decimal: DecimalMark
    skip_lines: int
    sheet: str | None
    sheets: tuple[str, ...]
    encoding: str | None
    missing_counts: dict[str, int]  # cells by marker as written, with "" for empty ones
    notes: tuple[str, ...]  # harmless things done
    warnings: tuple[str, ...]  # what is doubtful, what was assumed, and which setting changes it
    orders: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the categories that an ARFF file declares


def read(content: bytes, options: ReadOptions = ReadOptions()) -> Reading:  # noqa: B008 (it is frozen)
    """Read delimited text or a workbook from memory.

    >>> reading = read(b"x;y;label\\n1,5;2,25;ja\\n3;?;nein\\n")
    >>> reading.table
         x     y label
    0  1.5  2.25    ja
    1  3.0   NaN  nein
    >>> reading.separator, reading.decimal, reading.missing_counts
    ('semicolon', 'comma', {'?': 1})
    """
    check_file_size(len(content))
    remarks = Remarks()
    sheet = separator = encoding = None
    if is_workbook(content):
        sheet = read_sheet(content, options, remarks)
        rows = sheet.rows
    else:
        rows, separator, encoding = _read_text(content, options, remarks)
    layout = find_table(rows, separator, options, remarks)
    table, decimal, missing = _read_columns(layout, separator, options, remarks)
    return Reading(
        table=table,
        separator=separator,
        header=layout.header,
        decimal=decimal,
        skip_lines=layout.skip_lines,
        sheet=sheet.name if sheet else None,
        sheets=sheet.all_names if sheet else (),
        encoding=encoding,
        missing_counts=dict(missing),
        notes=tuple(remarks.notes),
        warnings=tuple(remarks.warnings),
    )


def _read_text(content: bytes, options: ReadOptions, remarks: Remarks) -> tuple[Rows, Separator, str]:
    text, encoding = decode(content, options.encoding, remarks)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    separator = choose_separator(text, options, remarks)
    return split(text, separator, options.skip_lines or 0), separator, encoding


def _read_columns(
    layout: Layout, separator: Separator | None, options: ReadOptions, remarks: Remarks
) -> tuple[pd.DataFrame, DecimalMark, Counter[str]]:
    columns = [survey(name, layout.body, position, options) for name, position in layout.positions.items()]
    kinds = dict(options.kinds)
    numeric = [column for column in columns if (kinds.get(column.name) or choose_kind(column, remarks)) == "number"]
    decimal, marks = choose_marks(numeric, separator, remarks)
    missing: Counter[str] = Counter()
    values = {
        column.name: as_numbers(column, marks[column.name], options, missing, remarks)
        if column.name in marks
        else as_categories(column, options, missing, remarks)
        for column in columns
    }
    return (pd.DataFrame(values, copy=False), decimal if options.decimal == "auto" else options.decimal, missing)


def read_table(
    path_or_file: Source,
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
    """Read delimited text or an Excel workbook into a DataFrame of float64 and str columns.

    What the arguments leave open is decided from the content, with a warning wherever that is doubtful.
    A file that can't be used raises InputError.
    """
    content = load_bytes(path_or_file)
    if isinstance(path_or_file, io.TextIOBase):  # already decoded by whoever opened it
        encoding = "utf-8"
    markers = (missing,) if isinstance(missing, str) else tuple(map(str, missing))
    options = ReadOptions(
        separator, header, decimal, markers, skip_lines, sheet, encoding, tuple((kinds or {}).items())
    )
    reading = read(content, options)
    for warning in reading.warnings:
        warnings.warn(warning, stacklevel=2)
    return reading.table
