"""The maximum-margin separator, and Novikoff's bound (R/γ)² on the perceptron's updates.

The bound's γ counts the bias in the length of the weights, and the hard-margin SVM doesn't. Both are found as the
shortest w with z·w ≥ 1 for a set of vectors z, and the margin is then 1/|w|.
"""

from collections.abc import Callable
from dataclasses import dataclass
from time import thread_time

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import norm, qr, solve_triangular

from plaviz.learn.arithmetic import Floats, Integers, scores
from plaviz.learn.separability.inputs import read_examples, read_seconds
from plaviz.learn.separability.linear_program import Certificate, separate, signed_examples
from plaviz.learn.separability.rounding import EPSILON, score_error, sides


@dataclass(frozen=True)
class Separability:
    """All but `separable` and `radius` are None unless the examples are linearly separable."""

    separable: bool | None
    radius: float
    margin: float | None = None
    bound: float | None = None
    bias: float | None = None
    weights: Floats | None = None
    widest: bool | None = None


@dataclass(frozen=True)
class MaximumMargin:
    weights: Floats  # (bias, w1, w2, …), where w has length 1
    margin: float
    support: Integers  # the indexes of the examples on the margin
    is_exact: bool  # False if time or precision ran out; the weights still separate, with this margin


def separability(X: ArrayLike, y: ArrayLike, *, seconds: float = 10, fit_intercept: bool = True) -> Separability:
    """Are the two classes linearly separable, and with what margin γ? `separable` is None if undecided.

    `bias` and `weights` have length 1 together, and attain `margin`. `widest` is False if time or precision
    ran out before that margin was known to be the maximum; the bound holds even then.

    >>> result = separability([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    >>> result.separable, round(result.margin, 6), round(result.bound)
    (True, 0.242536, 51)
    """
    deadline, bias = thread_time() + read_seconds(seconds), bool(fit_intercept)
    X, y = read_examples(X, y)
    return _with_the_margin(X, y, separate(X, y, deadline, bias), deadline, bias)


def bound_on_updates(X: Floats, y: Floats, weights: Floats, *, seconds: float, fit_intercept: bool) -> float | None:
    """The bound for labels of ±1. If `weights` separate them, they save the linear program, which takes longest."""
    deadline = thread_time() + seconds
    if (sides(X, weights) == y).all():
        found = _with_the_margin(X, y, Certificate(True, weights / norm(weights)), deadline, fit_intercept)
        if found.widest:
            return found.bound
    return separability(X, y, seconds=seconds, fit_intercept=fit_intercept).bound


def _with_the_margin(X: Floats, y: Floats, found: Certificate, deadline: float, bias: bool) -> Separability:
    radius = float(np.sqrt((X**2).sum(axis=1).max() + bias))
    if found.weights is None:
        return Separability(found.separable, radius)
    Z = signed_examples(X, y, bias)
    maximal = _maximise_margin(lambda w: Z[np.argmin(Z @ w)], found.weights, deadline)
    weights = maximal if maximal is not None and (sides(X, maximal) == y).all() else found.weights
    margin = float((y * scores(X, weights)).min())
    bound = (radius / margin) * (radius / margin) * (1 + 1e-12)  # A bound of exactly 2 must not round to below 2.
    return Separability(True, radius, margin, bound, float(weights[0]), weights[1:], widest=weights is maximal)


def maximum_margin(X: Floats, y: Floats, *, seconds: float, fit_intercept: bool = True) -> MaximumMargin | None:
    """The hard-margin SVM for labels of ±1. None unless there are two classes, and they are known to be separable."""
    deadline = thread_time() + seconds
    if not np.ptp(y) or (start := separate(X, y, deadline, fit_intercept).weights) is None:
        return None
    positive, negative = X[y > 0], X[y < 0]

    def closest(w: Floats) -> Floats:
        # A bias can centre the boundary between the classes, so only the gap between them matters.
        p, n = positive[np.argmin(positive @ w)], negative[np.argmax(negative @ w)]
        return (p - n) / 2 if fit_intercept else min(p, -n, key=w.dot)

    maximal = _maximise_margin(closest, start[1:], deadline)
    w = start[1:] / norm(start[1:]) if maximal is None else maximal
    weights = np.r_[-((positive @ w).min() + (negative @ w).max()) / 2 if fit_intercept else 0.0, w]
    if (sides(X, weights) != y).any():
        return None
    distances = y * scores(X, weights)
    support = np.flatnonzero(distances <= distances.min() * (1 + 1e-6) + 4 * score_error(X, weights))
    return MaximumMargin(weights, float(distances.min()), support, is_exact=maximal is not None)


def _maximise_margin(closest: Callable[[Floats], Floats], start: Floats, deadline: float) -> Floats | None:
    """The direction of the shortest w with every z·w ≥ 1, or None if time or precision runs out.

    `closest(w)` is the z with the least z·w, and `start` has every z·w > 0. This dual active-set method holds some z
    at z·w = 1. The closest z joins them, and any whose multiplier λ falls to 0 on the way to the new solution leaves.
    """
    z = closest(start)
    unit = z @ start / norm(start)  # Measured in the start's margin, the answer has a length of at most 1.
    active, multipliers = z[None] / unit, np.zeros(1)
    for _ in range(200 * len(start)):
        if thread_time() >= deadline or not unit > 0:
            break
        w, target = _solve_active(active)
        if multipliers[-1] == 0:  # The newest z always gets a positive λ, unless rounding flips a tiny one.
            target[-1] = abs(target[-1])
        if (target < 0).any():
            steps = np.divide(multipliers, multipliers - target, out=np.full(len(target), np.inf), where=target < 0)
            stays = np.arange(len(active)) != np.argmin(steps)
            active, multipliers = active[stays], (multipliers + steps.min() * (target - multipliers))[stays]
            continue
        z = closest(w) / unit
        error = 4 * np.abs(active @ w - 1).max() + 4 * EPSILON * (np.abs(z) @ np.abs(w))
        if z @ w >= 1 - 1e-7 - min(error, 1e-3):
            return w / norm(w) if error < 1e-3 else None
        active, multipliers = np.vstack([active, z]), np.r_[target, 0.0]
    return None


def _solve_active(Z: Floats) -> tuple[Floats, Floats]:
    """The shortest w with Z·w = 1, and the multipliers λ that make it up: w = Σ λ·z."""
    # A tiny ridge keeps dependent z solvable. With the largest features first, QR is accurate for 0.001 beside 10⁹.
    A = np.vstack([Z.T, 1e-8 * np.eye(len(Z))])
    order = np.argsort(-np.abs(A).max(axis=1), kind="stable")
    Q, R, pivots = qr(A[order], mode="economic", pivoting=True)
    along_q = solve_triangular(R, np.ones(len(Z)), trans="T")
    return (Q @ along_q)[np.argsort(order)][: Z.shape[1]], solve_triangular(R, along_q)[np.argsort(pivots)]
