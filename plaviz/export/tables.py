"""CSV files."""

import re
from typing import Any

import numpy as np
import pandas as pd

from plaviz.experiment.run import Run
from plaviz.learn.arithmetic import Integers
from plaviz.words import exact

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


def clock_times(run: Run) -> Integers:
    """The times at which a chosen model changes, as far as its history keeps them."""
    return np.unique(np.concatenate([history.times for history in run.histories().values()]))


def updates_table(run: Run) -> pd.DataFrame:
    """A line for each stop of the player. After the first model's, columns begin with their model's name."""
    data, times = run.data, clock_times(run)
    parts, weights = [], []
    causing = next((each for name, each in run.histories().items() if run.models[name].can_show("causes")), None)
    for k, (model, history) in enumerate(run.histories().items()):
        states, prefix = np.searchsorted(history.times, times, side="right") - 1, f"{model}_" if k else ""
        part: dict[str, Any] = {"update": history.updates[states]}
        if not k:
            causes = np.full(len(times), -1)
            if causing:
                causes[np.searchsorted(times, causing.times)] = causing.rows
            part["epoch"] = -(-times // len(data.train))
            part["row"] = pd.array(np.where(causes < 0, None, data.row_numbers(causes)), "Int64")  # type: ignore[call-overload]
            part["class"] = np.array([*data.classes, None])[np.where(causes < 0, -1, data.train.class_indexes[causes])]
        part["train_errors"] = history.train_errors[states]
        part["test_errors"] = history.test_errors[states] if data.test else np.full(len(times), np.nan)
        if run.models[model].can_show("loss"):
            part["loss"] = history.losses[states]
        copied = run.histories().get(run.models[model].step_axis or "") if run.models[model].can_show("swaps") else None
        is_copy = copied and np.isin(history.updates, copied.updates).all()
        if not is_copy:  # a copy's weights are on the line of its update
            names = ["bias", *(f"weight of {name}" for name in run.features_of(model))]
            if len(data.classes) > 2:
                names = [f"{name} for {each}" for each in data.classes for name in names]
            shown = history.weights[states].reshape(len(times), -1) * history.unit + 0.0
            weights.append(pd.DataFrame(shown, columns=names).add_prefix(prefix))
        parts.append(pd.DataFrame(part).add_prefix(prefix))
    return pd.concat([*parts, *weights], axis=1)
