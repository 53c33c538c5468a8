"""The problem: the rows and columns that take part, and their split into training and test examples."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold, train_test_split

from plaviz.data.classes import REST, Classes, Labels, all_classes
from plaviz.data.columns import Cells, as_kind
from plaviz.data.plan import ColumnPlan
from plaviz.data.reader import Reading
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
    target_line: tuple[float, float, float] | None = None  # of a generated table: bias, then the weights of x1 and x2
    test_reading: Reading | None = None
    untested: frozenset[str] = frozenset()  # the columns that the test file lacks, since they aren't in use

    def count_missing(self, column: str) -> int:
        return int(self.table[column].iloc[: self.own_rows if column in self.untested else None].isna().sum())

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
        """Each row's place in its own file, counted from 1."""
        places = self.source_rows[rows]
        return np.where(places < self.source.own_rows, places, places - self.source.own_rows) + 1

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
    source: Source, labels: Labels, classes: Classes | None, plans: tuple[ColumnPlan, ...], merge: bool
) -> Problem:
    """Without `classes`, every label is a class of its own."""
    notes = []
    kept = labels.codes >= 0
    if unlabelled := int(source.table[labels.column].isna().sum()):
        notes.append(f"Left out {count_of(unlabelled, 'row')} without a label.")
    if classes is None:
        names, y = all_classes(labels), labels.codes.astype(float)
    else:
        names = (classes.negative or REST, classes.positive)
        y = np.where(labels.codes == labels.names.index(classes.positive), 1.0, -1.0)
        if classes.negative is not None:
            kept &= (y > 0) | (labels.codes == labels.names.index(classes.negative))

    table = pd.DataFrame({p.column: as_kind(source.table[p.column], p.kind) for p in plans}, copy=False)
    for name in (plan.column for plan in plans if merge and plan.kind == "category"):
        table[name] = respelled(table[name], like=table[name].iloc[: source.own_rows])
    gaps = table[[plan.column for plan in plans if plan.fill == "drop"]].isna()[kept]
    culprits = list(gaps.columns[gaps.any()])
    if culprits:
        incomplete = gaps.index[gaps.any(axis=1)]
        kept[incomplete] = False
        notes.append(f"Dropped {count_of(len(incomplete), 'row')} with a missing cell in {quoted(culprits)}.")

    rows = np.flatnonzero(kept)
    cells = Cells.of(table if kept.all() else table.iloc[rows])
    remarks = tuple(notes), (*labels.warnings, *source.warnings)
    problem = Problem(source, labels.column, names, plans, cells, y[rows], rows, *remarks)
    for name, count in problem.class_counts(np.arange(problem.own_rows)):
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


def count_among(size: float, examples: int) -> int:
    """A size below 1 is a share, as in scikit-learn, and any other a count."""
    return int(size) if size >= 1 else int(np.ceil(size * examples))


def split_rows(problem: Problem, test_size: float, stratify: bool, seed: int) -> Split:
    rows = np.arange(len(problem.y))
    if problem.source.has_test_file or test_size == 0:
        return Split(rows[: problem.own_rows], rows[problem.own_rows :])
    test_rows = count_among(test_size, len(rows))
    if len(rows) - test_rows < 2:
        raise InputError(f"Of {len(rows):,} examples, fewer than 2 are left to train on. Lower the test share.")
    if stratify:
        for name, count in problem.class_counts(rows):
            if count < 2:
                raise InputError(
                    f"Class “{name}” has only 1 example, and a stratified split needs 2. Switch off "
                    "“Stratified”, or set the test share to 0."
                )
        if min(test_rows, len(rows) - test_rows) < len(problem.classes):
            raise InputError(
                f"A stratified split needs at least {len(problem.classes)} test examples, and as many to train on. "
                "Change the test share, set it to 0, or switch off “Stratified”."
            )
    strata = problem.y if stratify else None
    split = Split(*train_test_split(rows, test_size=test_rows, random_state=seed, stratify=strata))
    for name, count in problem.class_counts(split.train):
        if count == 0:
            raise InputError(
                f"Every example of class “{name}” went to the test set. Lower the test share or change the seed."
            )
    return split


def fold_rows(problem: Problem, folds: int, seed: int, fold: int, rows: NDArray[np.intp] | None = None) -> Split:
    """One of the stratified folds of these rows, or else of all. A test file takes no part.

    Its training examples come in a random order, as a split's do: many tables are sorted by class.
    """
    rows = np.arange(problem.own_rows) if rows is None else rows
    name, count = min(problem.class_counts(rows), key=lambda found: found[1])
    is_leaving_one_out = folds == len(rows) and count > 1
    if count < folds and not is_leaving_one_out:
        advice = f"Use at most {count} folds" if count > 1 else "Set the folds to 0, or use more examples"
        raise InputError(f"Class “{name}” has only {count_of(count, 'example')}, too few for {folds} folds. {advice}.")
    numbers = np.arange(folds) if is_leaving_one_out else _fold_numbers(problem.y[rows].tobytes(), folds, seed)
    return Split(np.random.RandomState([seed, fold]).permutation(rows[numbers != fold]), rows[numbers == fold])


@lru_cache(maxsize=1)
def _fold_numbers(labels: bytes, folds: int, seed: int) -> NDArray[np.intp]:
    """Each example's fold. All the folds of a repeat ask for it, one after another."""
    y = np.frombuffer(labels)
    numbers = np.empty(len(y), np.intp)
    for number, (_, test) in enumerate(StratifiedKFold(folds, shuffle=True, random_state=seed).split(y, y)):
        numbers[test] = number
    return numbers


def validation_rows(problem: Problem, rows: NDArray[np.intp], size: float) -> Split:
    """The last of these rows are kept out."""
    kept = len(rows) - count_among(size, len(rows))
    if kept < 2:
        raise InputError(f"Of {len(rows):,} training examples, that validation leaves too few to train on. Lower it.")
    last, advice = (
        f"last {len(rows) - kept:,} training examples",
        "Is the table sorted by class? Then validate on folds.",
    )
    for name, count in problem.class_counts(rows[:kept]):
        if not count:
            raise InputError(f"Every “{name}” is among the {last}, so none is left to train on. {advice}")
    # A few examples may be of one class by chance. It is no chance where the classes come in blocks.
    present = [name for name, count in problem.class_counts(rows[kept:]) if count]
    if len(present) == 1 and np.count_nonzero(np.diff(problem.y[rows])) < len(problem.classes):
        raise InputError(f"The {last} are all “{present[0]}”, so they can't validate. {advice}")
    return Split(rows[:kept], rows[kept:])
