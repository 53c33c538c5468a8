"""What a table's columns hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from plaviz.data.dates import are_dates, as_days
from plaviz.data.limits import MAX_MAGNITUDE
from plaviz.data.reader import TEXT, Kind
from plaviz.data.words import Words, find_words
from plaviz.errors import InputError
from plaviz.words import exact, quoted

_KEEP_IT_A_CATEGORY = "Keep it a category; ordinal encoding gives its values an order."


def kind_of(column: pd.Series) -> Kind:
    return "number" if column.dtype == float else "category"


def number_columns(table: pd.DataFrame) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Which columns hold numbers, and those as one matrix. pandas is slow to hand out many columns one by one."""
    is_number = np.array([kind == "number" for kind in kinds_of(table).values()], bool)
    return is_number, (table if is_number.all() else table.loc[:, is_number]).to_numpy(float)


def kinds_of(table: pd.DataFrame) -> dict[str, Kind]:
    dtypes = zip(table.columns.tolist(), table.dtypes.tolist(), strict=True)
    return {name: "number" if isinstance(dtype, np.dtypes.Float64DType) else "category" for name, dtype in dtypes}


def as_kind(
    column: pd.Series, kind: Kind, advice: str = _KEEP_IT_A_CATEGORY, like: pd.Series | None = None
) -> pd.Series:
    """For further rows, `like` is the table's own column."""
    if kind == kind_of(column):
        return column
    if kind == "category":
        return column.map(exact, na_action="ignore").astype(TEXT)
    like = like if like is not None and kind_of(like) == "category" else column
    if are_dates(like):
        numbers, advice = as_days(column, like), "Write a date as 2024-12-31, or leave it empty."
    else:
        numbers = pd.to_numeric(column, errors="coerce").astype(float)
    words = column[column.notna() & ~(numbers.abs() <= MAX_MAGNITUDE)]
    if len(words):
        raise InputError(
            f"“{column.name}” can't be a number column: row {words.index[0] + 1} holds “{words.iloc[0]}”. {advice}"
        )
    return numbers


def require_columns(table: pd.DataFrame, names: Sequence[str], role: str) -> None:
    columns = table.columns
    if unknown := [name for name in names if name not in columns]:
        raise InputError(
            f"The table has no column {quoted(unknown)} to use as {role}. "
            f"Its columns are {quoted(list(table.columns), most=12)}."
        )


def without_markers(column: pd.Series, markers: Sequence[str]) -> pd.Series:
    """The markers become missing cells, as the reader makes them in a file."""
    if kind_of(column) == "category":
        return column.mask(column.isin(markers))
    return column.mask(column.isin(pd.to_numeric(pd.Series(markers), errors="coerce")))


@dataclass(frozen=True, eq=False)
class Cells:
    """Columns as one matrix, which is quick to cut into folds.

    A missing cell is NaN, and a category is its position in the column's sorted `levels`.
    """

    names: tuple[str, ...]
    values: NDArray[np.float64]
    levels: tuple[tuple[str, ...] | None, ...]  # None for a number column
    _words: dict[int, Words] = field(default_factory=dict)

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Cells":
        is_number, values = number_columns(table)
        levels: list[tuple[str, ...] | None] = [None] * len(is_number)
        if not is_number.all():
            numbers, values = values, np.empty(table.shape, order="F")
            values[:, is_number] = numbers
        for j in np.flatnonzero(~is_number).tolist():
            codes, found = pd.factorize(table.iloc[:, j], sort=True)
            values[:, j], levels[j] = np.where(codes < 0, np.nan, codes), tuple(found.tolist())
        return cls(tuple(table.columns.tolist()), values, tuple(levels))

    def take(self, rows: NDArray[np.intp]) -> "Cells":
        return replace(self, values=self.values.T.take(rows, axis=1).T)

    def words_in(self, column: int) -> Words:
        """The words in the column's distinct texts. They are found once for all splits and folds."""
        if column not in self._words:
            self._words[column] = find_words(self.levels[column] or ())
        return self._words[column]

    def texts(self, column: int) -> list[str]:
        """A column as the user wrote it."""
        levels = self.levels[column]
        return [
            "missing" if value != value else exact(value) if levels is None else levels[int(value)]
            for value in self.values[:, column].tolist()
        ]
