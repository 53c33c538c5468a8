"""The problem: the rows and columns that take part."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from plaviz.data.classes import REST, Classes, Labels, all_classes
from plaviz.data.columns import Cells, as_kind, kinds_of
from plaviz.data.formulas import Formula
from plaviz.data.generators import Truth
from plaviz.data.groups import Groups
from plaviz.data.plan import ColumnPlan
from plaviz.data.reader import Kind, Reading
from plaviz.data.spelling import lookalikes, respelled
from plaviz.errors import InputError
from plaviz.words import count_of, quoted

_MAX_LEVELS_TO_COMPARE = 10_000


@dataclass(frozen=True, eq=False)
class Source:
    """A table as it was loaded. The rows of a test file, if any, follow the first `own_rows`."""

    table: pd.DataFrame
    own_rows: int
    reading: Reading | None = None
    warnings: tuple[str, ...] = ()
    truth: Truth | None = None  # of a generated table
    test_reading: Reading | None = None
    untested: frozenset[str] = frozenset()  # the columns that the test file lacks, since they aren't in use

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return kinds_of(self.table)

    @cached_property
    def text_bytes(self) -> int:
        texts = (name for name, kind in self.kinds.items() if kind == "category")
        return sum(self.table[name].memory_usage(deep=True) for name in texts)

    def count_missing(self, column: str) -> int:
        return int(self.table[column].iloc[: self.own_rows if column in self.untested else None].isna().sum())

    def count_all_missing(self) -> int:
        is_missing = self.table.isna().to_numpy()
        lacking = is_missing[self.own_rows :, self.table.columns.isin(self.untested)]
        return int(is_missing.sum() - lacking.sum())

    def row_numbers(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """Each row's place in its own file, counted from 1."""
        return np.where(rows < self.own_rows, rows, rows - self.own_rows) + 1

    @property
    def declared_orders(self) -> dict[str, tuple[str, ...]]:
        return self.reading.orders if self.reading else {}

    @property
    def has_test_file(self) -> bool:
        return len(self.table) > self.own_rows


@dataclass(frozen=True, eq=False)
class Problem:
    source: Source
    target: str
    classes: tuple[str, ...]  # of two, the negative is the first
    plans: tuple[ColumnPlan, ...]
    cells: Cells
    y: NDArray[np.float64]  # −1 or +1 for two classes; 0, 1, 2, … for more
    source_rows: NDArray[np.intp]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]  # on how the table was read
    groups: Groups | None = None  # of the rows that aren't from a test file
    formulas: tuple[Formula, ...] = ()  # their columns are the last of the plans and the cells

    @cached_property
    def columns_read(self) -> dict[str, ColumnPlan | None]:
        """What a new row must have: the table's columns in use, then any that only the formulas read."""
        own: dict[str, ColumnPlan | None] = {
            plan.column: plan for plan in self.plans if plan.column in self.source.table
        }
        return own | {name: own.get(name) for formula in self.formulas for name in formula.columns}

    @cached_property
    def lookalikes(self) -> dict[str, tuple[str, ...]]:
        """For each column that spells a category in several ways, the first such group."""
        return {
            name: groups[0]
            for name, levels, plan in zip(self.cells.names, self.cells.levels, self.plans, strict=True)
            if levels
            and plan.encode != "words"
            and len(levels) <= _MAX_LEVELS_TO_COMPARE
            and (groups := lookalikes(levels))
        }

    @property
    def own_rows(self) -> int:
        """How many of the rows, from the first, are not from a test file."""
        return int(np.searchsorted(self.source_rows, self.source.own_rows))

    def row_numbers(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        return self.source.row_numbers(self.source_rows[rows])

    @cached_property
    def class_indexes(self) -> NDArray[np.intp]:
        return np.maximum(self.y, 0).astype(np.intp)

    @property
    def listed_classes(self) -> dict[int, str]:
        """The classes' indexes and titles, in the order in which legends and tables list them."""
        if len(self.classes) == 2:
            return {1: f"{self.classes[1]} (+1)", 0: f"{self.classes[0]} (−1)"}
        return dict(enumerate(self.classes))

    def class_counts(self, rows: NDArray[np.intp]) -> list[tuple[str, int]]:
        counts = np.bincount(self.class_indexes[rows], minlength=len(self.classes))
        return [(self.classes[k], int(counts[k])) for k in self.listed_classes]


@dataclass(frozen=True, eq=False)
class Split:
    train: NDArray[np.intp]
    test: NDArray[np.intp]


def make_problem(
    source: Source,
    labels: Labels,
    classes: Classes | None,
    plans: tuple[ColumnPlan, ...],
    merge: bool,
    groups: Groups | None = None,
    formulas: tuple[Formula, ...] = (),
) -> Problem:
    """Without `classes`, every label is a class of its own."""
    notes = []
    if source.truth and source.truth.bayes_error is not None and labels.column == "class":
        notes.append(
            f"The Bayes error is {source.truth.bayes_error:.1%}: no classifier can expect less on new examples."
        )
    kept = labels.codes >= 0
    if not kept.all() and (unlabelled := int(source.table[labels.column].isna().sum())):
        notes.append(f"Left out {count_of(unlabelled, 'row')} without a label.")
    if classes is None:
        names, y = all_classes(labels), labels.codes.astype(float)
    else:
        names = (classes.negative or REST, classes.positive)
        y = np.where(labels.codes == labels.names.index(classes.positive), 1.0, -1.0)
        if classes.negative is not None:
            kept &= (y > 0) | (labels.codes == labels.names.index(classes.negative))

    kinds, own = source.kinds, plans[: len(plans) - len(formulas)]
    table = source.table.loc[:, [plan.column for plan in own]]
    columns = {p.column: as_kind(source.table[p.column], p.kind) for p in own if p.kind != kinds[p.column]}
    for formula in formulas:  # a row that takes no part needs no value
        read = {name: np.where(kept, as_kind(source.table[name], "number"), np.nan) for name in formula.columns}
        values = formula.column_of(read, source.row_numbers(np.arange(len(kept))))
        columns[formula.text] = pd.Series(values, source.table.index)
    for name, column in columns.items():
        table[name] = column
    for name in (plan.column for plan in plans if merge and plan.kind == "category"):
        table[name] = respelled(table[name], like=table[name].iloc[: source.own_rows])
    culprits = []
    if dropping := [plan.column for plan in plans if plan.fill == "drop"]:
        gaps = table[dropping].isna()[kept]
        if culprits := list(gaps.columns[gaps.any()]):
            incomplete = gaps.index[gaps.any(axis=1)]
            kept[incomplete] = False
            notes.append(f"Dropped {count_of(len(incomplete), 'row')} with a missing cell in {quoted(culprits)}.")

    if labels.absent:
        notes.append(f"The start weights are also for {quoted(labels.absent)}, of which there is no example.")
    rows = np.flatnonzero(kept)
    cells = Cells.of(table if kept.all() else table.iloc[rows])
    remarks = tuple(notes), (*labels.warnings, *source.warnings)
    problem = Problem(
        source,
        labels.column,
        names,
        plans,
        cells,
        y[rows],
        rows,
        *remarks,
        groups and groups.of_rows(rows[rows < source.own_rows]),
        formulas,
    )
    for name, count in problem.class_counts(np.arange(problem.own_rows)):
        if name in labels.absent:
            continue
        if count == 0 and culprits:
            raise InputError(
                f"Dropping the rows with a missing cell in {quoted(culprits)} leaves no example of class "
                f"“{name}”. Impute those cells instead, or leave the column out."
            )
        if count == 0:
            raise InputError(f"There is no training example of class “{name}”. Choose other classes.")
    if source.has_test_file and problem.own_rows == len(rows):
        lack = f"The test file has no usable row of the classes {quoted(names)}."
        raise InputError(" ".join([lack, *labels.warnings]))
    return problem
