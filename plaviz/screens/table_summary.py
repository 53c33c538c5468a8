"""The table in figures: its columns, its classes and its features."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from plaviz.data.columns import as_kind, kind_of
from plaviz.data.plan import ColumnPlan
from plaviz.data.problem import Problem, Source
from plaviz.errors import InputError
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Runner
from plaviz.learn.arithmetic import Floats, Integers, dense
from plaviz.screens.blocks import Table
from plaviz.settings import Settings
from plaviz.words import exact, rounded

PREVIEW_ROWS = 100
_PREVIEW_FEATURES = 500
_MAX_GRID_CELLS = 6_500
_BINS = 20
_MAX_CATEGORIES = 1_000


@dataclass(frozen=True, eq=False)
class Profile:
    """A column at a glance."""

    counts: Integers  # a histogram for each class
    extent: str  # its range, or how many categories it has
    description: str  # the histogram in words
    missing: int
    categories: tuple[str, ...]  # the most frequent first


def column_profiles(runner: Runner, settings: Settings, plans: tuple[ColumnPlan, ...]) -> list[Profile]:
    """Profile the problem's examples; or the whole table, without classes, while the settings don't work."""
    source, problem = runner.source(settings), None
    with suppress(InputError):
        problem = runner.problem(settings)
    return runner.cache.get(
        "profiles", (source, problem, plans), lambda: [_profile(source, problem, plan) for plan in plans]
    )


def _digits_for(low: float, high: float) -> int:
    """Three, and more for a narrow range far from 0: the years 2007 to 2009 must not read “2010 to 2010”."""
    ranges_from_zero = max(abs(low), abs(high)) / (high - low) if low < high else 1
    return min(15, 3 + max(0, int(np.log10(ranges_from_zero))))


def _profile(source: Source, problem: Problem | None, plan: ColumnPlan) -> Profile:
    if problem and plan.column not in source.table:  # a formula's
        column = pd.Series(problem.cells.values[:, problem.cells.names.index(plan.column)])
        missing = int(column.isna().sum())
    else:
        column, missing = source.table[plan.column], source.count_missing(plan.column)
        column = column.iloc[problem.source_rows] if problem else column
    classes = problem.class_indexes if problem else np.zeros(len(column), int)
    names = [f"class “{name}”" for name in problem.classes] if problem else ["the table"]
    classes, column = classes[column.notna()], column.dropna()
    categories: tuple[str, ...] = ()
    if column.empty:
        bins, extent, finding = classes, "empty", ""
    elif plan.kind == kind_of(column) == "number":
        low, high = column.min(), column.max()
        bins = np.minimum((column.to_numpy() - low) / (high - low or 1) * _BINS, _BINS - 1).astype(int)
        digits = _digits_for(low, high)
        extent = f"{rounded(low, digits)} to {rounded(high, digits)}" if low < high else f"always {rounded(low)}"
        medians = column.groupby(classes).median()
        finding = "Median: " + ", ".join(f"{rounded(medians[k], digits)} in {names[k]}" for k in medians.index)
    else:
        column = as_kind(column, "category")
        found = column.value_counts().index
        bins, categories = np.minimum(found.get_indexer(column), _BINS - 1), tuple(found[:_MAX_CATEGORIES])
        extent = f"{len(found):,} {'category' if len(found) == 1 else 'categories'}"
        extent = f"{len(found):,} texts" if plan.encode == "words" else extent
        modes = column.groupby(classes).agg(lambda values: values.value_counts().index[0])
        finding = "Most frequent: " + ", ".join(f"“{modes[k]}” in {names[k]}" for k in modes.index)
    counts = np.zeros((len(names), min(len(categories), _BINS) or _BINS), int)
    np.add.at(counts, (classes, bins), 1)
    description = f"Histogram of {plan.column}: {extent}. {finding}"
    return Profile(counts, extent, description, missing, categories)


def grid(content: pd.DataFrame, digits: int | None = None) -> Table:
    """A table's first cells. Streamlit's own grid cuts the first digits off a number that outgrows its column."""

    def written(cell: object) -> object:
        if pd.isna(cell):
            return "missing"
        if isinstance(cell, float):
            return rounded(cell, digits) if digits else exact(cell)
        return cell

    return Table.of(content.head(max(3, _MAX_GRID_CELLS // content.shape[1])).map(written), "grid")


def first_rows(table: pd.DataFrame) -> pd.DataFrame:
    head = table.iloc[:PREVIEW_ROWS, :_PREVIEW_FEATURES]
    return head.set_axis(pd.RangeIndex(1, len(head) + 1, name="row"))


def column_summary(runner: Runner, settings: Settings) -> pd.DataFrame:
    return runner.cache.call(_column_summary, runner.source(settings))


def _column_summary(source: Source) -> pd.DataFrame:
    lines = []
    for name, column in source.table.iloc[:, :_PREVIEW_FEATURES].items():
        line = {"column": name, "kind": kind_of(column), "missing": source.count_missing(name)}
        if kind_of(column) == "number" and column.count():
            figures = {"min": column.min(), "median": column.median(), "max": column.max()}
            figures |= {"mean": column.mean(), "std": column.std(ddof=0)}
            line |= {title: rounded(value, 5) for title, value in figures.items()}
        elif len(counts := column.value_counts()):
            line |= {"categories": f"{len(counts):,}", "most frequent": f"{counts.index[0]} ({counts.iloc[0]:,})"}
        lines.append(line)
    return pd.DataFrame(lines).fillna("")


def class_balance(prepared: Prepared) -> pd.DataFrame:
    problem, parts = (
        prepared.problem,
        {"training examples": prepared.split.train, "test examples": prepared.split.test},
    )
    counts = {
        title: [f"{count:,} ({count / len(rows):.0%})" for _, count in problem.class_counts(rows)]
        for title, rows in parts.items()
        if len(rows)
    }
    return pd.DataFrame(counts, index=list(problem.listed_classes.values()))


def first_features(prepared: Prepared) -> pd.DataFrame:
    rows = pd.Index(prepared.problem.row_numbers(prepared.split.train[:PREVIEW_ROWS]), name="row")
    return pd.DataFrame(
        dense(prepared.train.matrix[:PREVIEW_ROWS, :_PREVIEW_FEATURES]), rows, prepared.features[:_PREVIEW_FEATURES]
    )


def number_columns(prepared: Prepared, most: int) -> dict[str, Floats]:
    """The problem's rows in each number column of the table; only in those in use if that is too many."""
    problem, table = prepared.problem, prepared.problem.source.table
    names = [name for name in table.columns if name != problem.target and kind_of(table[name]) == "number"]
    if len(names) > most:
        names = [name for name in names if name in problem.cells.names]
    if not 2 <= len(names) <= most:
        return {}
    return {name: np.asarray(table[name])[problem.source_rows] for name in names}
