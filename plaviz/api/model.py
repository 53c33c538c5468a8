"""One trained model's public face."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from plaviz.api.held_run import HeldRun
from plaviz.api.source import as_frame, has_names
from plaviz.data.classes import REST
from plaviz.data.columns import kind_of, require_columns
from plaviz.errors import InputError
from plaviz.experiment.prediction import predict
from plaviz.experiment.run import Run
from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Unclocked
from plaviz.learn.recording.history import make_history, thinned_clock
from plaviz.words import count_of, quoted

_MAX_HISTORY_CELLS = 10**7
_MAX_HISTORY_PRODUCTS = 10**10  # to count the errors


@dataclass(frozen=True, eq=False)
class Model:
    """With more than two classes there is a bias, and a row of weights, for each."""

    bias: Any
    weights: Floats
    train_errors: int
    test_errors: int | None  # None without test examples
    update: int
    _name: str = field(repr=False)
    _held: HeldRun = field(repr=False)

    def predict(self, rows: Any) -> NDArray[Any]:
        """The classes of rows in the columns' own units: a DataFrame, or values in the order of the columns in use."""
        run = self._alone()
        answers = predict(run, _named_rows(rows, list(run.data.problem.cells.names))).answers[self._name]
        labels = _own_labels(run)
        found = [labels.get(answer) for answer in answers]
        return np.array(found, None if len({type(label) for label in found}) == 1 else object)

    def history(self) -> pd.DataFrame:
        """A line for the start and for each update. A run that is too long for that has evenly spaced ones."""
        run = self._alone()
        data, fit, learner = run.data, run.training.fits[self._name], run.models[self._name]
        cells = min(_MAX_HISTORY_CELLS, _MAX_HISTORY_PRODUCTS // (len(data.train) + len(data.test)))
        clock = thinned_clock([fit.trace], max(2, cells // fit.trace.final.size))
        history = make_history(fit, learner.loss, data.train, data.test, clock)
        table = pd.DataFrame(
            {
                "update": history.updates,
                "epoch": _where(not isinstance(learner, Unclocked), history.epochs),
                "row": _where(history.rows >= 0, data.row_numbers(history.rows)),
                "train_errors": history.train_errors,
                "test_errors": history.test_errors if data.test else _where(False, history.test_errors),
                "loss": history.losses,
            }
        )
        names = ["bias", *(name + " (weight)" * (name in {*table, "bias"}) for name in data.features)]
        if len(data.classes) > 2:
            names = [f"{label}: {name}" for label in data.classes for name in names]
        weights = history.weights.reshape(len(history), -1) * history.unit + 0.0
        return pd.concat([table, pd.DataFrame(weights, columns=names)], axis=1)

    def to_dict(self) -> dict[str, Any]:
        bias = self.bias if isinstance(self.bias, float) else self.bias.tolist()
        errors = {"train_errors": self.train_errors, "test_errors": self.test_errors}
        return {"bias": bias, "weights": self.weights.tolist(), **errors}

    def _alone(self) -> Run:
        run = self._held.run
        return replace(run, training=replace(run.training, chosen={self._name: run.models[self._name]}))


def model_of(held: HeldRun, name: str) -> Model:
    if failure := held.run.training.failures.get(name):
        raise InputError(str(failure))
    outcome, data = held.run.outcome(name), held.run.data
    bias: Any = outcome.weights[:, 0]
    weights = outcome.weights[:, 1:]
    if len(data.classes) == 2:
        bias, weights = float(bias[0]), weights[0]
    test_errors = outcome.test_errors if data.test else None
    return Model(bias, weights, outcome.train_errors, test_errors, outcome.update, name, held)


def _named_rows(rows: Any, columns: list[str]) -> pd.DataFrame:
    """A flat list is one row, unless the model has only one column."""
    if isinstance(rows, pd.Series) and set(columns) <= set(rows.index):
        rows = rows.to_frame().T
    table = as_frame(rows, "The rows")
    if has_names(rows) and isinstance(rows, pd.DataFrame):
        require_columns(table, columns, "a feature")
        return table
    if table.shape == (len(columns), 1) and np.ndim(rows) == 1:
        table = as_frame([list(rows)], "The rows")
    if table.shape[1] != len(columns):
        raise InputError(f"Each row needs {count_of(len(columns), 'value')}, for {quoted(columns)}.")
    return table.set_axis(columns, axis=1)


def _own_labels(run: Run) -> dict[str | None, Any]:
    """Classes are named by text, but predictions should compare equal to the user's own y."""
    problem, names = run.data.problem, [name for name in run.data.classes if name != REST]
    labels: list[Any] = list(names)
    if set(names) == {"False", "True"}:
        labels = [name == "True" for name in names]
    elif kind_of(problem.source.table[problem.target]) == "number" and run.settings.threshold is None:
        labels = pd.to_numeric(names).tolist()
    return dict(zip([REST, *names], [REST, *labels], strict=True))


def _where(is_known: Any, numbers: NDArray[Any]) -> pd.Series:
    return pd.Series(np.where(is_known, numbers, np.nan)).astype("Int64")
