"""Good lines in many features. The search proves nothing; it only finds."""

import time
from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize

from plaviz.learn.arithmetic import Floats
from plaviz.learn.separability.frame import Frame

_MOST_CELLS = 400_000


def promising_lines(X: Floats, y: Floats, deadline: float) -> Iterator[Floats]:
    """Minimise a smoothed count of errors, ever less smoothed, each time on a new sample of the rows."""
    random = np.random.RandomState(0)
    while True:
        rows = random.permutation(len(X))[: _MOST_CELLS // X.shape[1]]
        frame = Frame.around(X[rows])
        Z = frame.rows(X[rows], y[rows])
        Z /= np.abs(Z).max(axis=1, keepdims=True) ** 0.5
        weights = np.zeros(Z.shape[1])
        for penalty in 10.0 ** np.arange(0, -6, -1):
            importance = random.exponential(size=len(Z)) if penalty > 1e-3 else np.ones(len(Z))
            if time.monotonic() < deadline:
                arguments = (Z, importance, penalty)
                weights = minimize(_smooth_errors, weights, arguments, "L-BFGS-B", jac=True, options={"maxiter": 40}).x
        yield frame.weights(weights)


def _smooth_errors(weights: Floats, Z: Floats, importance: Floats, penalty: float) -> tuple[float, Floats]:
    wrongness = (1 - np.tanh(Z @ weights)) / 2
    gradient = -2 * (importance * wrongness * (1 - wrongness)) @ Z + 2 * penalty * weights
    return float(importance @ wrongness + penalty * weights @ weights), gradient
