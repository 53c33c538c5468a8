"""CSV files."""

import re

import numpy as np
import pandas as pd

from plaviz.experiment.result import Result
from plaviz.experiment.trend import Trend, spread
from plaviz.learn.arithmetic import Integers
from plaviz.words import exact

_MOST_CELLS = 5_000_000
# A lone sign or a plain number is no formula, and crx's classes are "+" and "-".
_FORMULA_START = re.compile(r"^(?![+-](?:\d*\.?\d+)?\Z)(?=\s*[=+\-@]|[\t\r])")


def to_csv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe; the BOM tells Excel it is UTF-8."""

    def as_text(cell: object) -> object:
        return _FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell

    safe = table.copy()
    for position, kind in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            safe.isetitem(position, table.iloc[:, position].map(as_text))
    return safe.rename(columns=as_text).to_csv(index=False, float_format=exact).encode("utf-8-sig")


def listed_places(result: Result, trend: Trend) -> Integers:
    """The places in the trend that the file lists: all, unless it would be too large to open."""
    most = _MOST_CELLS // (len(result.features) + 10)
    return np.union1d(spread(len(trend.updates), most), trend.index_of(trend.swaps))


def updates_table(result: Result, trend: Trend) -> pd.DataFrame:
    trace, prepared, places = result.training.trace, result.prepared, listed_places(result, trend)
    updates = trend.updates[places]
    causes, held = trace.rows[updates[1:] - 1], result.training.watch.held_at(updates)
    table = pd.DataFrame(
        {
            "update": updates,
            "epoch": trace.epochs_of(updates),
            "row": pd.array([None, *prepared.problem.row_numbers(prepared.split.train[causes])], "Int64"),
            "class": [None, *np.where(trace.y[causes] > 0, result.positive, result.negative).tolist()],
            "train_errors": trend.train[places],
            "test_errors": trend.test[places] if prepared.test else None,
            "pocket_update": held,
            "pocket_train_errors": trend.train[trend.index_of(held)],
            "pocket_test_errors": trend.test[trend.index_of(held)] if prepared.test else None,
        }
    )
    names = ["bias", *(f"weight of {name}" for name in result.features)]
    weights = pd.DataFrame(trace.weights_at(updates) * trace.origin.unit + 0.0, columns=names)
    return pd.concat([table, weights], axis=1)
