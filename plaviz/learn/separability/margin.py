"""The widest margin γ, the radius R, and Novikoff's bound (R/γ)² on the perceptron's updates."""

import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import norm, qr, solve_triangular
from scipy.optimize import nnls

from plaviz.learn.arithmetic import Floats, scores
from plaviz.learn.separability.frame import signed_rows
from plaviz.learn.separability.inputs import read_rows, read_seconds
from plaviz.learn.separability.rounding import EPSILON, sides
from plaviz.learn.separability.separation import separate

_BATCH_ROWS = 1000


@dataclass(frozen=True)
class Separability:
    """All but `separable` and `radius` are None unless the rows are separable."""

    separable: bool | None
    radius: float
    margin: float | None = None
    bound: float | None = None
    bias: float | None = None
    weights: Floats | None = None
    widest: bool | None = None


def separability(X: ArrayLike, y: ArrayLike, *, seconds: float = 10, fit_intercept: bool = True) -> Separability:
    """Can a line separate the two classes, and with what margin? `separable` is None if undecided.

    `bias` and `weights` have length 1 together, and attain `margin`. `widest` is False if time or precision
    ran out before that margin was known to be the widest; the bound holds even then.

    >>> result = separability([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    >>> result.separable, round(result.margin, 6), round(result.bound)
    (True, 0.242536, 51)
    """
    deadline = time.monotonic() + read_seconds(seconds)
    rows, labels = read_rows(X, y)
    radius = float(np.sqrt(np.einsum("ij,ij->i", rows, rows).max() + bool(fit_intercept)))
    verdict = separate(rows, labels, deadline, bool(fit_intercept))
    if verdict.weights is None:
        return Separability(verdict.separable, radius)
    line, widest = widen(rows, labels, verdict.weights, deadline, bool(fit_intercept))
    margin = float((labels * scores(rows, line)).min())
    ratio = radius / margin
    bound = ratio * ratio * (1 + 1e-12)  # a bound of 2 can be reached, so it must not round to 1.999…
    return Separability(True, radius, margin, bound, float(line[0]), line[1:], widest)


def widen(X: Floats, y: Floats, line: Floats, deadline: float, bias: bool = True) -> tuple[Floats, bool]:
    """From a line that separates the rows to the widest one, of length 1, and whether it was reached."""
    line = line / norm(line)
    margins = y * scores(X, line)
    chosen = np.argsort(margins)[:_BATCH_ROWS]
    while True:
        Z = signed_rows(X[chosen], y[chosen], bias)
        wider, widest = _by_least_squares(Z)
        if not widest:
            wider, widest = _by_active_set(Z, line / margins.min(), deadline)
        wider /= norm(wider)
        new_margins = y * scores(X, wider)
        closer = np.flatnonzero(new_margins < new_margins[chosen].min())
        if not len(closer) or time.monotonic() >= deadline:
            break
        chosen = np.r_[chosen, closer[np.argsort(new_margins[closer])[:_BATCH_ROWS]]]
    if new_margins.min() >= margins.min() * (1 - 1e-6) and (sides(X, wider) == y).all():
        return wider, widest and not len(closer)
    return line, False


def _by_least_squares(Z: Floats) -> tuple[Floats, bool]:
    """The widest line points at the mix of the rows z that is nearest to 0, at distance γ.

    No line has a margin above any mix's length, so a line that reaches it is the widest.
    """
    try:
        shares, _ = nnls(np.vstack([Z.T, np.ones(len(Z))]), np.r_[np.zeros(Z.shape[1]), 1.0])
    except RuntimeError:  # it did not converge
        return Z[0], False
    nearest = shares @ Z / shares.sum() if shares.any() else Z[0]
    return nearest, bool((Z @ nearest).min() > (1 - 1e-9) * (nearest @ nearest))


def _by_active_set(Z: Floats, weights: Floats, deadline: float) -> tuple[Floats, bool]:
    """Minimise |w| with every z·w ≥ 1, so that γ = 1/|w|. Slower, but it copes with a tiny γ/R.

    The active rows are held at z·w = 1. Walk towards the shortest w that does so; a row that blocks the way
    becomes active, and on arrival a row that holds w back is let go. Every w on the way separates the rows.
    """
    active = [int(np.argmin(Z @ weights))]
    for _ in range(100 * Z.shape[1]):
        if time.monotonic() >= deadline:
            break
        target, multipliers = _shortest_through(Z[active])
        now, then = Z @ weights, Z @ target
        noise = 4 * EPSILON * Z.shape[1] * (np.abs(Z) @ np.abs(target)) + 4 * np.abs(then[active] - 1).max()
        blocking = np.flatnonzero(then < 1 - noise)
        if len(blocking) and len(active) < Z.shape[1]:
            room = np.maximum(now[blocking] - 1, 0)
            steps = room / (room + 1 - then[blocking])
            weights = weights + steps.min() * (target - weights)
            active.append(int(blocking[np.argmin(steps)]))
        elif multipliers.min() < 0:
            weights = target
            del active[np.argmin(multipliers)]
        else:
            return target, bool(then.min() > 1 - 1e-3 and noise[active].max() < 1e-3)
    return weights, False


def _shortest_through(Z: Floats) -> tuple[Floats, Floats]:
    """The shortest w with Z·w = 1, and the multipliers λ that make it up: w = Σ λ·z."""
    # With the largest features first and pivoting, QR stays accurate for 0.001 beside 10⁹.
    features = np.argsort(-np.abs(Z).max(axis=0))
    Q, R, rows = qr(Z.T[features], mode="economic", pivoting=True)
    along_q = solve_triangular(R, np.ones(len(Z)), trans="T")
    return (Q @ along_q)[np.argsort(features)], solve_triangular(R, along_q)[np.argsort(rows)]
