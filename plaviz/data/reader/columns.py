"""Gives each column its kind, its decimal mark and its values."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from plaviz.data.dates import are_dates, as_days
from plaviz.data.reader.checks import check_magnitude
from plaviz.data.reader.layout import Layout
from plaviz.data.reader.messages import Remarks, quoted, some
from plaviz.data.reader.numbers import CURRENCY, PLACEHOLDER, Numbers, is_number, matches, parse, parse_bare
from plaviz.data.reader.options import DecimalMark, Kind, ReadOptions, Separator
from plaviz.data.reader.rows import Floats, Mask, RawColumn

# Text whose missing cells are NaN. Before pandas 3, "str" would write them as “nan”.
TEXT = "str" if int(pd.__version__.split(".")[0]) >= 3 else "string[pyarrow_numpy]"
OPEN_ENDED = r"^[<>≤≥]=? ?[0-9]|[0-9] ?\+$"  # a level of a scale, such as 3+ or <18
DATE_NAME = re.compile(r"(?i:\b|_)(?i:dates?|datum|day|time|timestamp|born|dob|fecha)(?:\b|_)|[a-z]Date")
STRAY_SHARE = 0.05
_MANY_COLUMNS = 100
TO_CATEGORY = "If that is wrong, correct the cells or set the column's kind to category."


@lru_cache(maxsize=16)
def _numbers_among(markers: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(is_number, markers))


class Column:
    def __init__(self, name: str, raw: RawColumn, options: ReadOptions, declared: tuple[str, ...]) -> None:
        self.name, self.raw, self._decimal = name, raw, options.decimal
        kinds, own_markers = dict(options.kinds), dict(options.column_missing)
        # A setting may name the column with the comment sign that its header has.
        self.kind = kinds.get(name) or kinds.get("#" + name)
        values = set(map(str.casefold, declared))  # a category that the file declares is one, even “NA”
        common = [marker for marker in options.missing if marker.casefold() not in values]
        self.markers = ["", *map(str.strip, (*common, *own_markers.get(name, own_markers.get("#" + name, ()))))]
        self.codes = _numbers_among(tuple(self.markers))  # -999 also stands for -999.0

    @cached_property
    def cells(self) -> pa.Array:
        cells = self.raw.cells
        return cells if cells.type == pa.string() and not cells.null_count else cells.cast(pa.string()).fill_null("")

    @cached_property
    def bare(self) -> Numbers | None:
        """If every cell is a bare number, so that none can be a marker."""
        found = parse_bare(self.cells, self._decimal) if self.raw.stored is None and not self.codes else None
        return None if found is None or np.isnan(found.with_point).any() else found

    @cached_property
    def marked(self) -> Mask:
        if self.bare:
            return np.zeros(len(self.cells), bool)
        is_marker = pc.is_in(pc.ascii_lower(self.cells), pc.ascii_lower(pa.array(self.markers)))
        return is_marker.to_numpy(zero_copy_only=False)

    @cached_property
    def numbers(self) -> Numbers:
        if self.bare:
            return self.bare
        stored = self.raw.stored
        unread = self.marked if stored is None else self.marked | ~np.isnan(stored)
        found = parse(pc.if_else(unread, None, self.cells) if unread.any() else self.cells, self._decimal)
        if stored is None:
            return found
        return replace(
            found, with_point=np.fmax(stored, found.with_point), with_comma=np.fmax(stored, found.with_comma)
        )

    def as_series(self) -> pd.Series:
        return pd.Series(pc.if_else(self.marked, None, self.cells), dtype=TEXT, name=self.name)

    def describe(self, index: int) -> str:
        return f"{quoted(self.cells[index].as_py())} in {self.raw.unit} {self.raw.lines[index]}"

    def examples(self, which: Mask) -> str:
        return some([self.describe(index) for index in np.flatnonzero(which)[:3]], int(which.sum()))

    def coded(self, values: Floats, mark: DecimalMark = "point") -> Mask:
        if not self.codes:
            return np.zeros(len(values), bool)
        return np.isin(values, parse(pa.array(self.codes), "auto").values(mark))


def read_columns(
    layout: Layout, separator: Separator | None, options: ReadOptions, remarks: Remarks
) -> tuple[pd.DataFrame, DecimalMark, Counter[str]]:
    """The table, its decimal mark, and how often each missing marker was found."""
    columns = [Column(name, raw, options, layout.orders.get(name, ())) for name, raw in layout.columns.items()]
    texts = [column for column in columns if column.raw.cells.type == pa.string()]
    numeric = [c for c in texts if (c.kind or layout.kinds.get(c.name) or _choose_kind(c, remarks)) == "number"]
    decimal, marks = _choose_marks(numeric, separator, remarks)
    table, counts = dict[str, Floats | pd.Series](), Counter[str]()
    for column in columns:
        if column.kind == "number" and column.name in marks and are_dates(dates := column.as_series()):
            table[column.name], missing = as_days(dates), column.marked
        elif column.name in marks:
            table[column.name], missing = _as_numbers(column, marks[column.name], remarks)
        elif column.raw.cells.type == pa.string() or column.kind == "category":
            table[column.name], missing = _as_categories(column, remarks)
        else:
            table[column.name], missing = _as_stored(column)
        found = column.raw.cells.filter(missing).cast(pa.string()).fill_null("") if missing.any() else None
        counts.update({each["values"]: each["counts"] for each in found.value_counts().tolist()} if found else {})
    # A copy puts all numbers in one block. Otherwise pandas does everything once for each column.
    frame = pd.DataFrame(table, copy=len(table) > _MANY_COLUMNS)
    return frame, decimal if options.decimal == "auto" else options.decimal, counts


def _as_stored(column: Column) -> tuple[Floats, Mask]:
    values = column.raw.cells.to_numpy(zero_copy_only=False).astype(float)
    values[missing := np.isnan(values) | column.coded(values)] = np.nan
    check_magnitude(column.name, values, column.describe)
    return values, missing


def _choose_kind(column: Column, remarks: Remarks) -> Kind:
    if column.bare:
        return "number"
    values = column.numbers.values("point")
    is_word, numbers = np.isnan(values) & ~column.marked, values[np.isfinite(values) & ~column.marked]
    if not is_word.any() or not len(numbers):
        return "category" if is_word.any() else "number"
    words = column.cells.filter(is_word)
    words = words.filter(~matches(words, PLACEHOLDER))
    if len(pd.unique(numbers)) > 10:
        stray = len(words.unique()) <= 2 or len(words) <= STRAY_SHARE * len(numbers)
    else:  # the few numbers may be levels of a scale
        stray = len(words) <= max(1, STRAY_SHARE * len(numbers)) and not matches(words, OPEN_ENDED).any()
    if stray and len(words) < len(numbers):
        return "number"
    if 2 * len(numbers) >= len(words):
        remarks.warnings.append(
            f"Column {quoted(column.name)} was read as categories, because beside numbers it has "
            f"{column.examples(is_word)}. To read such cells as missing, set its kind to number."
        )
    return "category"


def _choose_marks(
    columns: list[Column], separator: Separator | None, remarks: Remarks
) -> tuple[DecimalMark, dict[str, DecimalMark]]:
    """The file's mark, and each column's. A column's own cells decide; where they can't, the other columns do."""
    proofs = Counter(mark for column in columns for mark in column.numbers.proven)
    if len(proofs) == 2:
        names = some([quoted(column.name) for column in columns if "comma" in column.numbers.proven])
        remarks.warnings.append(
            f"The file has decimal points, and also decimal commas, in {names}. To allow one, set the decimal mark."
        )
    file_mark: DecimalMark = "comma" if proofs["comma"] > proofs["point"] else "point"
    marks, guesses = dict[str, DecimalMark](), []
    for column in columns:
        numbers = column.numbers
        marks[column.name] = min(numbers.proven) if len(numbers.proven) == 1 else file_mark
        if len(numbers.proven) == 1 or column.bare:
            continue
        ambiguous = (numbers.with_point < numbers.with_comma) | (numbers.with_point > numbers.with_comma)  # as 1.234
        if not ambiguous.any():
            continue
        index = int(ambiguous.argmax())
        has_point = "." in column.cells[index].as_py()
        if has_point and separator in ("comma", None) and not proofs["comma"]:
            continue
        if has_point and separator == "comma":
            marks[column.name] = "point"
        elif separator == "semicolon" and not has_point and not proofs:
            file_mark = marks[column.name] = "comma"
        if len(proofs) != 1 or marks[column.name] != file_mark:
            value = numbers.values(marks[column.name])[index]
            guesses.append(f"in {quoted(column.name)}, {column.describe(index)} was read as {value:g}")
    if guesses:
        remarks.warnings.append(
            f"A mark could be decimal or separate thousands: {some(guesses)}. If that is wrong, set the decimal mark."
        )
    return file_mark, marks


def _as_numbers(column: Column, mark: DecimalMark, remarks: Remarks) -> tuple[Floats, Mask]:
    values = column.numbers.values(mark)
    missing = column.marked | column.coded(values, mark)
    subject = f"Column {quoted(column.name)}"
    if (is_word := np.isnan(values) & ~missing).any():
        remarks.warnings.append(
            f"{subject} holds numbers, but also {column.examples(is_word)}, read as missing. If that is right, "
            f"add such words to the missing markers. {TO_CATEGORY}"
        )
    values[missing] = np.nan
    check_magnitude(column.name, values, column.describe)
    present = ~np.isnan(values)
    if not column.numbers.bare:
        if (odd := present & matches(column.cells, r"-$|^\([0-9., ]+\)$")).any():
            reading = f"{values[odd][0]:g}"
            remarks.warnings.append(
                f"{subject} has {column.examples(odd)}, read as negative ({reading}). {TO_CATEGORY}"
            )
        found = pc.extract_regex(column.cells.filter(present), f"(?P<unit>%|{CURRENCY})")
        units = pc.struct_field(found, "unit").fill_null("").unique().to_pylist()
        done = "5% was read as 0.05" if "%" in units else "the sign was dropped"
        remark = f"{subject} has numbers with {' and '.join(filter(None, units))}; {done}."
        if len(units) > 1:
            remarks.warnings.append(f"{remark} They were taken as alike, though their units differ. {TO_CATEGORY}")
        elif any(units):
            remarks.notes.append(remark)
    if present.any() and _are_dates(column.name, values if present.all() else values[present]):
        remarks.warnings.append(f"{subject} was read as numbers, but may be a spreadsheet's dates. {TO_CATEGORY}")
    return values, missing


def _are_dates(name: str, values: Floats) -> bool:
    """A spreadsheet stores a date as days since 1900: 10,000 is in 1927, 40,000 in 2009 and 50,000 in 2036."""
    if DATE_NAME.search(name):
        return bool(values.min() > 10_000 and values.max() < 60_000)
    return bool(len(values) > 4 and values.min() > 40_000 and values.max() < 50_000 and (values % 10 >= 1).any())


def _as_categories(column: Column, remarks: Remarks) -> tuple[pd.Series, Mask]:
    # Na and Nan are names, so a capitalised word is missing only if it is a marker letter for letter.
    found = column.cells.filter(column.marked).unique().to_pylist()
    found = [cell for cell in found if cell in column.markers or not (cell.isalpha() and cell.istitle())]
    missing = pc.is_in(column.cells, pa.array(found, pa.string())).to_numpy(zero_copy_only=False)
    if column.codes:
        missing = missing | column.coded(column.numbers.values("point"))
    others = column.cells.filter(~missing) if "NA" in found else []
    if len(others) and (matches(others, "^[A-Z]{2,4}$") & ~matches(others, "^(TRUE|YES)$")).all():
        remarks.warnings.append(
            f"In column {quoted(column.name)}, “NA” was read as missing, though it looks like the other "
            "codes. If it is a category, remove it from the missing markers."
        )
    return pd.Series(pc.replace_substring(pc.if_else(missing, None, column.cells), "\u00a0", " "), dtype=TEXT), missing
