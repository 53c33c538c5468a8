"""Rows that must stay on one side of every split: a model that has met a row's copy knows its class."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from plaviz.data.columns import kinds_of, require_columns
from plaviz.data.uninformative import GIVES_AWAY, IDS, ROW_NUMBERS, repeated_id

COPIES, NONE = "copies", "none"
_MANY_VALUES = 20  # with fewer in every column, rows are equal by chance


@dataclass(frozen=True, eq=False)
class Groups:
    by: str  # a column, or COPIES
    numbers: NDArray[np.intp]  # each row's group

    def of_rows(self, rows: NDArray[np.intp]) -> "Groups":
        return Groups(self.by, self.numbers[rows])

    @property
    def note(self) -> str:
        which = "Rows that repeat another" if self.by == COPIES else f"The rows of each “{self.by}”"
        return f"{which} stay on one side of every split and fold; to undo that, set the groups to “{NONE}”."


def find_groups(table: pd.DataFrame, target: str, chosen: str | None, left_out: dict[str, str]) -> Groups | None:
    """`chosen` is a column or COPIES; without one, the table decides."""
    by = chosen or repeated_id(table, target, left_out)
    if by and by != COPIES:
        require_columns(table, [by], "the groups")
        numbers, found = pd.factorize(table[by])
        own_numbers = len(found) + np.arange(len(table))  # for the rows without a value
        return Groups(by, np.where(numbers < 0, own_numbers, numbers))
    numbering = {name for name, reason in left_out.items() if reason in (IDS, ROW_NUMBERS, GIVES_AWAY)}
    features = (name for name, kind in kinds_of(table).items() if kind == "number" and name not in {target, *numbering})
    value_count = next((count for name in features if (count := _count_values(table[name])) >= _MANY_VALUES), 0)
    if not by and not 0 < value_count <= 0.9 * len(table):
        return None
    numbers, found = pd.factorize(pd.util.hash_pandas_object(table.drop(columns=list(numbering)), index=False))
    return Groups(COPIES, numbers) if by or len(found) <= 0.9 * len(table) else None


def _count_values(column: pd.Series) -> int:
    """Sorting is several times as quick as `nunique` where most values differ."""
    return int(np.count_nonzero(~np.isnan(np.unique(column.to_numpy()))))
