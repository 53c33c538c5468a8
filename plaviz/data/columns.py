"""What a table's columns hold, and which of them say nothing about a class."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from plaviz.data.limits import MAX_MAGNITUDE
from plaviz.data.reader import Kind
from plaviz.errors import InputError
from plaviz.words import exact, quoted

_SAMPLE_ROWS = 2_000
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|index|row|nr|no\.?|key)$|^id[\W_]|^#$|^unnamed)|[a-z](Id|ID)$")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?i)(?:[a-z]+,? )?(?:\d{{1,4}}[-/. ]+(?:\d{{1,2}}|{_MONTH})[-/., ]+\d{{1,4}}"
    rf"|{_MONTH}[- ](?:\d{{1,2}}(?:st|nd|rd|th)?,? )?\d{{2,4}}|\d{{4}}[-/][01]\d|\d{{1,2}}:\d\d)(?:[T ,:].*)?"
)


def kind_of(column: pd.Series) -> Kind:
    return "number" if column.dtype == float else "category"


def as_kind(column: pd.Series, kind: Kind) -> pd.Series:
    if kind == kind_of(column):
        return column
    if kind == "category":
        return column.map(exact, na_action="ignore").astype("str")
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    words = column[column.notna() & ~(numbers.abs() <= MAX_MAGNITUDE)]
    if len(words):
        raise InputError(
            f"“{column.name}” can't be a number column: row {words.index[0] + 1} holds “{words.iloc[0]}”. "
            "Keep it a category; ordinal encoding gives its values an order."
        )
    return numbers


def require_columns(table: pd.DataFrame, names: Sequence[str], role: str) -> None:
    if unknown := [name for name in names if name not in table.columns]:
        raise InputError(
            f"The table has no column {quoted(unknown)} to use as {role}. "
            f"Its columns are {quoted(list(table.columns), most=12)}."
        )


def unhelpful_columns(table: pd.DataFrame, target: str) -> dict[str, str]:
    """The columns that are left out by default, each with what it seems to hold."""
    sample = table.head(_SAMPLE_ROWS)
    found = {
        name: reason
        for position, name in enumerate(table.columns)
        if name != target and (reason := _why_unhelpful(sample[name].dropna(), position))
    }
    return found if len(found) < len(table.columns) - 1 else {}


def _why_unhelpful(values: pd.Series, position: int) -> str | None:
    if len(values) < 2:
        return None
    name, distinct = str(values.name), values.nunique()
    named_as_id, mostly_distinct = bool(_ID_NAME.search(name)), distinct > 0.8 * len(values)
    if kind_of(values) == "category":
        if values.str.fullmatch(_DATE).mean() > 0.9:
            return "dates"
        if (named_as_id and mostly_distinct) or distinct > max(15, min(len(values) / 2, 250)):
            return "free text" if values.str.contains(" ").mean() > 0.5 else "ids"
        return "free text" if mostly_distinct and values.str.count(" ").mean() >= 3 else None
    if (values % 1 != 0).any():
        return None
    if values.between(19000101, 21001231).all() and (values // 100 % 100).between(1, 12).all():
        return "dates"
    unnamed_first = position == 0 and name == "column 1"
    counts_up = values.iloc[0] in (0, 1) and (values.diff().iloc[1:] == 1).all()
    if counts_up and (named_as_id or unnamed_first or len(values) >= 20):
        return "row numbers"
    looks_like_codes = unnamed_first and len(values) >= 20 and values.min() >= 10_000
    return "ids" if mostly_distinct and (named_as_id or looks_like_codes) else None


@dataclass(frozen=True, eq=False)
class Cells:
    """Columns as one matrix, which is quick to cut into folds.

    A missing cell is NaN, and a category is its position in the column's sorted `levels`.
    """

    names: tuple[str, ...]
    values: NDArray[np.float64]
    levels: tuple[tuple[str, ...] | None, ...]  # None for a number column

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Cells":
        values = np.empty(table.shape, order="F")
        levels: list[tuple[str, ...] | None] = []
        for j, (_, column) in enumerate(table.items()):
            if kind_of(column) == "number":
                values[:, j] = column
                levels.append(None)
            else:
                codes, found = pd.factorize(column, sort=True)
                values[:, j] = np.where(codes < 0, np.nan, codes)
                levels.append(tuple(found))
        return cls(tuple(table.columns), values, tuple(levels))

    def take(self, rows: NDArray[np.intp]) -> "Cells":
        return Cells(self.names, self.values.T.take(rows, axis=1).T, self.levels)

    def texts(self, column: int) -> list[str]:
        """A column as the user wrote it."""
        levels = self.levels[column]
        return [
            "missing" if value != value else exact(value) if levels is None else levels[int(value)]
            for value in self.values[:, column].tolist()
        ]
