"""Coordinates in which a solver finds every direction equally steep.

A column of Unix times beside one of shares, or a year beside its square, defeats every solver. A QR factorisation gives
features that span the same scores and are orthonormal, so the optimum is the same and is easy to find.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr, solve_triangular

from plaviz.learn.arithmetic import Floats

_BLOCK_EXAMPLES = 2_000  # so that no second copy of all the features is needed


@dataclass(frozen=True, eq=False)
class Basis:
    """Coordinates v give the scores `features @ v`, and ‖w‖ = ‖`norm` @ v‖."""

    features: Floats
    norm: Floats
    weights_of: Callable[[Floats], Floats]  # the bias, and then w


def penalised_basis(X: Floats, fit_intercept: bool, strength: float) -> Basis:
    """For an objective with ½·strength·‖w‖² in it. The features and √strength·`norm` are orthonormal together."""
    if X.shape[1] > len(X):
        return _within_the_examples_span(X, fit_intercept, strength)
    picks_w = np.eye(X.shape[1] + fit_intercept)[int(fit_intercept) :]
    R = triangular_factor(X, fit_intercept, np.sqrt(strength) * picks_w)

    def in_coordinates(rows: Floats) -> Floats:
        return solve_triangular(R, rows.T, trans="T", check_finite=False).T

    def weights_of(v: Floats) -> Floats:
        return with_a_bias(solve_triangular(R, v, check_finite=False), fit_intercept)

    return Basis(transformed(X, fit_intercept, in_coordinates, len(R)), in_coordinates(picks_w), weights_of)


def _within_the_examples_span(X: Floats, fit_intercept: bool, strength: float) -> Basis:
    """A part of w that is perpendicular to all examples would only cost, so there are no more unknowns than those."""
    centre = X.mean(axis=0) * fit_intercept
    span, in_span = graded_qr((X - centre).T)
    basis = penalised_basis(in_span.T, fit_intercept, strength)

    def weights_of(v: Floats) -> Floats:
        weights = basis.weights_of(v)
        w = span @ weights[1:]
        return np.append(weights[0] - centre @ w, w)

    return Basis(basis.features, basis.norm, weights_of)


def graded_qr(A: Floats) -> tuple[Floats, Floats]:
    """A = Q·T with orthonormal Q. With the largest rows first, and pivots, a row of 0.001 survives one of 10⁹."""
    order = np.argsort(-np.abs(A).max(axis=1), kind="stable")
    Q, R, pivots = qr(A[order], mode="economic", pivoting=True, overwrite_a=True)
    return Q[np.argsort(order)], R[:, np.argsort(pivots)]


def triangular_factor(X: Floats, fit_intercept: bool, below: Floats) -> Floats:
    """The R of the examples, each with a 1 for the bias if there is one, and of the further rows `below` them."""
    R = below[:0]
    for block in _blocks(X, fit_intercept):
        R = np.linalg.qr(np.vstack([R, block]), mode="r")
    return np.linalg.qr(np.vstack([R, below]), mode="r") if len(below) else R


def transformed(X: Floats, fit_intercept: bool, transform: Callable[[Floats], Floats], width: int) -> Floats:
    features = np.empty((len(X), width))
    for k, block in enumerate(_blocks(X, fit_intercept)):
        features[k * _BLOCK_EXAMPLES : (k + 1) * _BLOCK_EXAMPLES] = transform(block)
    return features


def _blocks(X: Floats, fit_intercept: bool) -> Iterator[Floats]:
    for block in np.split(X, range(_BLOCK_EXAMPLES, len(X), _BLOCK_EXAMPLES)):
        yield np.insert(block, 0, 1.0, axis=1) if fit_intercept else block


def with_a_bias(weights: Floats, has_one: bool) -> Floats:
    return weights if has_one else np.append(0.0, weights)
