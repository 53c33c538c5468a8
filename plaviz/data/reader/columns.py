"""Gives each column its kind and its values."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from plaviz.data.reader.checks import check_magnitude
from plaviz.data.reader.numbers import Floats, Numbers, is_number, matches, parse
from plaviz.data.reader.options import DecimalMark, Kind, ReadOptions
from plaviz.data.reader.remarks import Remarks, quoted, some
from plaviz.data.reader.rows import Mask, Rows
from plaviz.words import count_of

# Words that people and programs put where a number is lacking. They say nothing about a column's kind.
PLACEHOLDER = r"(?i)^(?:[-–—.?*]+|#[a-z/0]+[!?]?|<na>|n[./]?[ad]\.?|nan|null|none|nil|missing|unknown)$"
OPEN_ENDED = r"^[<>≤≥]=? ?[0-9]|[0-9] ?\+$"  # a level of a scale, such as 3+ or <18
FEW_LEVELS = 10
STRAY_SHARE = 0.05


@dataclass(frozen=True)
class Column:
    name: str
    rows: Rows
    cells: pa.Array
    marked: Mask  # empty, or a missing marker in any letter case
    numbers: Numbers

    def describe(self, index: int) -> str:
        return f"{quoted(self.cells[index].as_py())} in {self.rows.place(index)}"

    def examples(self, which: Mask) -> str:
        indices = np.flatnonzero(which)
        return some([self.describe(index) for index in indices[:3]], len(indices))


def survey(name: str, rows: Rows, position: int, options: ReadOptions) -> Column:
    cells = rows.column(position)
    markers = pc.ascii_lower(pa.array(["", *options.markers(name)]))
    marked = pc.is_in(pc.ascii_lower(cells), markers).to_numpy(zero_copy_only=False)
    present = pc.if_else(marked, None, cells) if marked.any() else cells
    return Column(name, rows, cells, marked, parse(present, options.decimal))


def choose_kind(column: Column, remarks: Remarks) -> Kind:
    values = column.numbers.values("point")
    is_word = np.isnan(values) & ~column.marked
    if not is_word.any():
        return "number"
    numbers = int(np.isfinite(values).sum())
    if not numbers:
        return "category"

    words = column.cells.filter(is_word)
    words = words.filter(~matches(words, PLACEHOLDER))
    if len(pd.unique(values[np.isfinite(values)])) > FEW_LEVELS:
        stray = len(words.unique()) <= 2 or len(words) <= STRAY_SHARE * numbers
    else:
        stray = len(words) <= max(1, STRAY_SHARE * numbers) and not matches(words, OPEN_ENDED).any()
    if stray and len(words) < numbers:
        return "number"
    if 2 * numbers >= len(words):
        remarks.warnings.append(
            f"Column {quoted(column.name)} was read as categories, because beside "
            f"{count_of(numbers, 'number')} it has {column.examples(is_word)}. To read such cells as missing, "
            "set its kind to number."
        )
    return "category"


def as_numbers(
    column: Column, mark: DecimalMark, options: ReadOptions, missing: Counter[str], remarks: Remarks
) -> Floats:
    values = column.numbers.values(mark)
    is_word = np.isnan(values) & ~column.marked
    if is_word.any():
        remarks.warnings.append(
            f"Column {quoted(column.name)} holds numbers, but also {column.examples(is_word)}, which "
            f"{'was' if is_word.sum() == 1 else 'were'} read as missing. If that is right, add such words to "
            "the missing markers; if not, correct them or set the column's kind to category."
        )
    # The marker -999 also stands for -999.0.
    codes = [marker for marker in options.markers(column.name) if is_number(marker)]
    coded = np.isin(values, parse(pa.array(codes, pa.string()), "auto").values(mark)) if codes else False
    _count(column.cells.filter(column.marked | coded), missing)
    values[column.marked | coded] = np.nan
    check_magnitude(column.name, values, column.describe)
    _remark_on_units(column, remarks)
    return values


def as_categories(column: Column, options: ReadOptions, missing: Counter[str], remarks: Remarks) -> pd.Series:
    # Na and Nan are names, so a capitalised word is missing only if it is a marker letter for letter.
    markers = options.markers(column.name)
    found = column.cells.filter(column.marked).unique().to_pylist()
    found = [cell for cell in found if cell in markers or not (cell.isalpha() and cell.istitle())]
    is_missing = pc.is_in(column.cells, pa.array(found, pa.string()))
    _count(column.cells.filter(is_missing), missing)
    categories = pc.if_else(is_missing, None, column.cells)
    if "NA" in found and _are_codes(categories.drop_null()):
        remarks.warnings.append(
            f"In column {quoted(column.name)}, “NA” was read as missing, though it looks like the other "
            "codes. If it is a category, remove it from the missing markers."
        )
    return pd.Series(pc.replace_substring(categories, "\u00a0", " "), dtype="str")


def _are_codes(cells: pa.Array) -> bool:
    return len(cells) > 0 and bool(matches(cells, "^[A-Z]{2,4}$").all()) and not matches(cells, "^(TRUE|YES)$").any()


def _count(cells: pa.Array, missing: Counter[str]) -> None:
    missing.update({entry["values"]: entry["counts"] for entry in cells.value_counts().to_pylist()})


def _remark_on_units(column: Column, remarks: Remarks) -> None:
    units = column.numbers.units
    signs = " and ".join(unit for unit in units if unit)
    if signs:
        done = "5% was read as 0.05" if "%" in units else "the sign was dropped"
        remark = f"Column {quoted(column.name)} has numbers with {signs}; {done}."
        if len(units) == 1:
            remarks.notes.append(remark)
        else:
            remarks.warnings.append(
                f"{remark} Not all of them have the same sign. If their units differ, correct them or set "
                "the column's kind to category."
            )
