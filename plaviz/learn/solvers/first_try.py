"""A first try with an L2 penalty, by a library. It works where the features aren't too badly scaled, and says so."""

import numpy as np
from scipy.optimize import OptimizeResult, minimize
from sklearn.linear_model import Ridge

from plaviz.learn.arithmetic import Floats
from plaviz.learn.solvers.checking import TOLERANCE, without_noise
from plaviz.learn.solvers.libraries import fit_quietly
from plaviz.learn.solvers.losses import SmoothLoss
from plaviz.learn.task import Task

_SMALL_WORK = 10**8  # multiplications in a factorisation
_MOST_STEPS = 200


def first_try(task: Task, loss: SmoothLoss, strength: float) -> Floats | None:
    """The rows of weights, if they pass the check."""
    X = task.examples.X
    if loss.is_quadratic and task.class_costs is None:
        return _by_ridge(task, loss, strength)
    return _by_lbfgs(task, loss, strength) if X.size * min(X.shape) >= _SMALL_WORK else None


def _by_ridge(task: Task, loss: SmoothLoss, strength: float) -> Floats | None:
    X, targets = task.examples.X, task.examples.targets
    model = fit_quietly(Ridge(strength, fit_intercept=task.fit_intercept), X, targets)
    w = np.atleast_2d(model.coef_)
    w = np.where(without_noise(w * np.maximum(X.max(axis=0), -X.min(axis=0)), 1e-2), w, 0.0)
    at_centre = targets.mean(axis=0) * task.fit_intercept
    return _evaluate(task, loss, strength, np.column_stack([at_centre, w]))[2]


def _by_lbfgs(task: Task, loss: SmoothLoss, strength: float) -> Floats | None:
    """`LogisticRegression` calls the same routine. But it can't stop at our check, and its own passes too early."""
    shape = (task.examples.rows_of_weights, 1 + task.examples.X.shape[1])
    checked: Floats | None = None

    def objective(flat: Floats) -> tuple[float, Floats]:
        nonlocal checked
        value, gradient, weights = _evaluate(task, loss, strength, flat.reshape(shape))
        checked = checked if weights is None else weights
        return value, gradient.ravel()

    def stop_when_checked(intermediate_result: OptimizeResult) -> None:
        if checked is not None:
            raise StopIteration

    start, options = np.zeros(shape).ravel(), {"maxfun": _MOST_STEPS, "ftol": 0, "gtol": 0}
    minimize(objective, start, jac=True, method="L-BFGS-B", callback=stop_when_checked, options=options)
    return checked


def _evaluate(task: Task, loss: SmoothLoss, strength: float, centred: Floats) -> tuple[float, Floats, Floats | None]:
    """The objective, its gradient, and the weights if they pass the check.

    In `centred` the bias is the score at the examples' centre, which hardly depends on w. The penalty curves by λ in
    every direction of w, so no more than ‖gradient‖² / 2λ is left to gain, if the bias curves about as much.
    """
    examples, X, centre = task.examples, task.examples.X, task.once_for_all_classes(_centre)
    w = centred[:, 1:]
    bias = centred[:, 0] - w @ centre
    scores = X @ w.T + bias
    slopes, value = loss.gradient(examples, scores), loss.total(examples, scores) + strength * np.sum(w**2) / 2
    by_bias = slopes.sum(axis=0) if task.fit_intercept else np.zeros(len(w))
    gradient = np.column_stack([by_bias, slopes.T @ X - np.outer(by_bias, centre) + strength * w])
    is_flat = np.sum(gradient**2) / (2 * strength) <= TOLERANCE * value
    is_optimal = is_flat and (not task.fit_intercept or _bias_curvature(task, loss, scores) >= strength / 10)
    return value, gradient, np.column_stack([bias, w]) if is_optimal else None


def _centre(X: Floats, fit_intercept: bool) -> Floats:
    return X.mean(axis=0) if fit_intercept else np.zeros(X.shape[1])


def _bias_curvature(task: Task, loss: SmoothLoss, scores: Floats) -> float:
    curvature = loss.curvature(task.examples, scores)
    return float(np.sum(curvature.own - curvature.shared**2, axis=0).min())
