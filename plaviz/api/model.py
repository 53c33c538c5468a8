"""One trained model, as the public API shows it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from plaviz.api.picklable_run import PicklableRun
from plaviz.api.source import as_frame, has_names
from plaviz.data.classes import REST
from plaviz.data.columns import kind_of, require_columns
from plaviz.errors import InputError
from plaviz.experiment.coefficients import summary_table
from plaviz.experiment.prediction import Prediction, predict
from plaviz.experiment.run import Run
from plaviz.experiment.scores import dual_weights, mean_loss, squared_norms, support_vectors
from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Learner, UserLearner
from plaviz.learn.recording.fit import Fit
from plaviz.learn.recording.history import make_history, thinned_clock
from plaviz.words import capitalised, count_of, quoted

_MAX_HISTORY_CELLS = 10**7
_MAX_HISTORY_PRODUCTS = 10**10  # to count the errors


class _NoProbabilities(InputError, AttributeError):
    """It is also an AttributeError, so `hasattr` tells which models have probabilities, as in scikit-learn."""


@dataclass(frozen=True, eq=False)
class Model:
    """With more than two classes there is a bias, and a row of weights, for each."""

    bias: Any
    weights: Floats | None  # a kernel model has `dual_weights` instead
    train_errors: int
    test_errors: int | None  # None without test examples
    update: int
    updates: int
    epochs: int | None  # None for a solver
    converged: bool | None  # None unless it learns online
    _name: str = field(repr=False)
    _held: PicklableRun = field(repr=False)

    @cached_property
    def dual_weights(self) -> Floats | None:
        """A kernel model's or the SVM's α·y, for each training example."""
        run = self._held.run
        found = dual_weights(self._fit, run.data.train, run.settings.fit_intercept)
        return found[0] if found is not None and len(found) == 1 else found

    def summary(self) -> pd.DataFrame:
        """A line for the bias and each feature: its weight, and where they are valid its standard error, z and p."""
        return summary_table(self._held.run, self._name)

    @property
    def train_loss(self) -> float | None:
        """The mean of its own loss, without any penalty."""
        return mean_loss(self._fit, self._learner.loss, self._held.run.data.train)

    @property
    def test_loss(self) -> float | None:
        return mean_loss(self._fit, self._learner.loss, self._held.run.data.test)

    @property
    def support_vectors(self) -> NDArray[Any] | None:
        """Their rows in the table, counted from 1."""
        data = self._held.run.data
        if not self._learner.has_support_vectors:
            return None
        return np.sort(data.row_numbers(support_vectors(self._fit, data.train)))

    @property
    def margin(self) -> Any:
        """An SVM's distance 1/‖w‖. It is None where w is 0, or with many classes not a number."""
        if not self._learner.can_show("margin"):
            return None
        squares = squared_norms(self._fit, self._held.run.data.train)
        if len(squares) > 1:
            return np.where(squares > 0, squares, np.nan) ** -0.5
        return float(squares[0] ** -0.5) if squares[0] else None

    def decision_function(self, rows: Any) -> Floats:
        """Each row's score; with many classes, a column for each."""
        class_scores = self._prediction(rows).class_scores[self._name]
        return class_scores[0] if len(class_scores) == 1 else class_scores.T

    @property
    def predict_proba(self) -> Callable[[Any], Floats]:
        """Each row's probabilities, with a column for each of the result's `classes`."""
        if not self._learner.can_show("probability"):
            raise _NoProbabilities(f"{capitalised(self._learner.phrase)} has no probabilities. Use decision_function.")
        return lambda rows: self._prediction(rows).probabilities[self._name].T

    def predict(self, rows: Any) -> NDArray[Any]:
        """The classes of rows in the columns' own units: a DataFrame, or values in the order of the columns in use."""
        run, answers = self._alone(), self._prediction(rows).answers[self._name]
        labels = _own_labels(run)
        found = [labels.get(answer) for answer in answers]
        return np.array(found, None if len({type(label) for label in found}) == 1 else object)

    def history(self) -> pd.DataFrame:
        """A line for the start and for each update. A run that is too long for that has a part of them."""
        run = self._alone()
        data, fit, learner = run.data, run.training.fits[self._name], run.models[self._name]
        cells = min(_MAX_HISTORY_CELLS, _MAX_HISTORY_PRODUCTS // (len(data.train) + len(data.test)))
        clock = thinned_clock([fit.trace], max(2, cells // fit.trace.final.size))
        history = make_history(fit, learner.loss, data.train, data.test, clock)
        table = pd.DataFrame(
            {
                "update": history.updates,
                "epoch": _where(not isinstance(learner, UserLearner), history.epochs),
                "row": _where(history.rows >= 0, data.row_numbers(history.rows)),
                "train_errors": history.train_errors,
                "test_errors": history.test_errors if data.test else _where(False, history.test_errors),
                "loss": history.losses,
            }
        )
        names = [
            "bias",
            *(f"{name} (weight)" if name in {*table, "bias"} else name for name in run.features_of(self._name)),
        ]
        if len(data.classes) > 2:
            names = [f"{label}: {name}" for label in data.classes for name in names]
        weights = history.weights.reshape(len(history), -1) * history.unit + 0.0
        return pd.concat([table, pd.DataFrame(weights, columns=names)], axis=1)

    def to_dict(self) -> dict[str, Any]:
        names = ("bias", "weights", "dual_weights", "train_errors", "test_errors", "train_loss", "test_loss")
        more = ("updates", "epochs", "converged", "support_vectors", "margin")
        return {name: _as_json(getattr(self, name)) for name in (*names, *more)}

    @property
    def _fit(self) -> Fit:
        return self._held.run.training.fits[self._name]

    @property
    def _learner(self) -> Learner:
        return self._held.run.models[self._name]

    def _prediction(self, rows: Any) -> Prediction:
        return predict(self._alone(), _named_rows(rows, list(self._held.run.data.problem.columns_read)))

    def _alone(self) -> Run:
        run = self._held.run
        return replace(run, training=replace(run.training, chosen={self._name: run.models[self._name]}))


def model_of(held: PicklableRun, name: str) -> Model:
    if failure := held.run.training.failures.get(name):
        raise InputError(str(failure))
    outcome, data = held.run.outcome(name), held.run.data
    fit, weights = held.run.training.fits[name], outcome.weights[:, 1:]
    bias: Any = outcome.weights[:, 0]
    if len(data.classes) == 2:
        bias, weights = float(bias[0]), weights[0]
    return Model(
        bias=bias,
        weights=None if fit.remembered else weights,
        train_errors=outcome.train_errors,
        test_errors=outcome.test_errors if data.test else None,
        update=outcome.update,
        updates=fit.total_updates,
        epochs=fit.epochs if held.run.models[name].step_axis else None,
        converged=fit.converged,
        _name=name,
        _held=held,
    )


def _as_json(value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        return value
    return np.where(np.isnan(value), np.array(None), value).tolist()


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
