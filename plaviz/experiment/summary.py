"""The table in figures: its columns, its classes and its features."""

import numpy as np
import pandas as pd

from plaviz.data.columns import kind_of
from plaviz.data.problem import Source
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Runner
from plaviz.learn.arithmetic import Floats
from plaviz.settings import Settings
from plaviz.words import rounded

PREVIEW_ROWS = 100
_PREVIEW_FEATURES = 500


def first_rows(table: pd.DataFrame) -> pd.DataFrame:
    head = table.head(PREVIEW_ROWS)
    return head.set_axis(pd.RangeIndex(1, len(head) + 1, name="row"))


def column_summary(runner: Runner, settings: Settings) -> pd.DataFrame:
    return runner.cache.call(_column_summary, runner.source(settings))


def _column_summary(source: Source) -> pd.DataFrame:
    lines = []
    for name, column in source.table.items():
        line = {"column": name, "kind": kind_of(column), "missing": int(column.isna().sum())}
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
        prepared.train.X[:PREVIEW_ROWS, :_PREVIEW_FEATURES], rows, prepared.features[:_PREVIEW_FEATURES]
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
