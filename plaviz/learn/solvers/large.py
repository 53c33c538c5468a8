"""A quick first try at a large table with an L2 penalty. It works where the features are scaled, and says so."""

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve
from scipy.optimize import OptimizeResult, minimize

from plaviz.learn.arithmetic import Floats
from plaviz.learn.solvers.checking import TOLERANCE
from plaviz.learn.solvers.losses import SmoothLoss
from plaviz.learn.task import Task

_SMALL_WORK = 10**8  # multiplications in a factorisation
_MOST_STEPS = 200


def minimise_large(task: Task, loss: SmoothLoss, strength: float) -> Floats | None:
    """The penalty curves by λ in every direction of w, so no more than ‖gradient‖² / 2λ is left to gain."""
    examples, X = task.examples, task.examples.X
    if not strength or X.size * min(X.shape) < _SMALL_WORK or (loss.is_quadratic and X.shape[1] > len(X)):
        return None
    shape, centre = (examples.rows_of_weights, 1 + X.shape[1]), task.once_for_all_classes(_centre)
    certified: list[Floats] = []

    def objective(flat: Floats) -> tuple[float, Floats]:
        """The bias here is the score at the examples' centre, which hardly depends on w."""
        at_centre, w = flat.reshape(shape)[:, 0], flat.reshape(shape)[:, 1:]
        scores = X @ w.T + (at_centre - w @ centre)
        slopes, value = loss.gradient(examples, scores), loss.total(examples, scores) + strength * np.sum(w**2) / 2
        by_bias = slopes.sum(axis=0) if task.fit_intercept else np.zeros(len(w))
        gradient = np.column_stack([by_bias, slopes.T @ X - np.outer(by_bias, centre) + strength * w])
        bias_curves_enough = not task.fit_intercept or _bias_curvature(task, loss, scores) >= strength / 10
        if np.sum(gradient**2) / (2 * strength) <= TOLERANCE * value and bias_curves_enough:
            certified.append(np.column_stack([at_centre - w @ centre, w]))
        return value, gradient.ravel()

    def stop_when_certified(intermediate_result: OptimizeResult) -> None:
        if certified:
            raise StopIteration

    if loss.is_quadratic:
        objective(_normal_equations(task, strength, centre))
    else:
        options = {"maxfun": _MOST_STEPS, "ftol": 0, "gtol": 0}
        start = np.zeros(shape).ravel()
        minimize(objective, start, jac=True, method="L-BFGS-B", callback=stop_when_certified, options=options)
    return certified[-1] if certified else None


def _centre(X: Floats, fit_intercept: bool) -> Floats:
    return X.mean(axis=0) if fit_intercept else np.zeros(X.shape[1])


def _bias_curvature(task: Task, loss: SmoothLoss, scores: Floats) -> float:
    curvature = loss.curvature(task.examples, scores)
    return float(np.sum(curvature.own - curvature.shared**2, axis=0).min())


def _products(X: Floats, _fit_intercept: bool) -> Floats:
    return X.T @ X


def _normal_equations(task: Task, strength: float, centre: Floats) -> Floats:
    X, mean = task.examples.X, task.y.mean() if task.fit_intercept else 0.0
    centred = task.once_for_all_classes(_products) - len(X) * np.outer(centre, centre)
    try:
        return np.append(mean, cho_solve(cho_factor(centred + strength * np.eye(len(centre))), (task.y - mean) @ X))
    except LinAlgError:  # the products have lost too many digits
        return np.zeros(1 + len(centre))
