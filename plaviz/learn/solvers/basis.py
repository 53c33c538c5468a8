"""Coordinates in which a solver finds every direction equally steep.

A column of Unix times beside one of shares, or a year beside its square, defeats every solver. A QR factorisation gives
features that span the same scores and are orthonormal, so the optimum is the same and is easy to find.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr, solve_triangular
from scipy.linalg.blas import dsyrk
from scipy.linalg.lapack import dpotrf, dtrcon

from plaviz.learn.arithmetic import Floats

_BLOCK_EXAMPLES = 2_000  # so that no second copy of all the features is needed
_WELL_CONDITIONED = 1e-4  # one over the condition number


@dataclass(frozen=True, eq=False)
class Basis:
    """Coordinates v give the scores `features @ v`, and ‖w‖ = ‖`norm` @ v‖."""

    features: Floats
    norm: Floats
    weights_of: Callable[[Floats], Floats]  # the bias, and then w


def penalised_basis(X: Floats, fit_intercept: bool, strength: float, row_scales: Floats | None = None) -> Basis:
    """For an objective with ½·strength·‖w‖² in it. The features and √strength·`norm` are orthonormal together.

    With `row_scales`, each example's features are multiplied by its own.
    """
    if X.shape[1] > len(X):
        return _within_the_examples_span(X, fit_intercept, strength, row_scales)
    picks_w = np.eye(X.shape[1] + fit_intercept)[int(fit_intercept) :]
    R = triangular_factor(in_blocks(X, fit_intercept, row_scales))
    R = triangular_factor([R, np.sqrt(strength) * picks_w])

    def in_coordinates(rows: Floats) -> Floats:
        return solve_triangular(R, rows.T, trans="T", check_finite=False).T

    def weights_of(v: Floats) -> Floats:
        return with_a_bias(solve_triangular(R, v, check_finite=False), fit_intercept)

    features = stacked(map(in_coordinates, in_blocks(X, fit_intercept, row_scales)), (len(X), len(R)))
    return Basis(features, in_coordinates(picks_w), weights_of)


def _within_the_examples_span(X: Floats, fit_intercept: bool, strength: float, row_scales: Floats | None) -> Basis:
    """A part of w that is perpendicular to all examples would only cost, so there are no more unknowns than those."""
    centre = X.mean(axis=0) * fit_intercept
    span, in_span = graded_qr((X - centre).T)
    basis = penalised_basis(in_span.T, fit_intercept, strength, row_scales)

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


def in_blocks(X: Floats, fit_intercept: bool, row_scales: Floats | None = None) -> Iterator[Floats]:
    """The examples, each with a 1 for the bias if there is one."""
    for first in range(0, len(X), _BLOCK_EXAMPLES):
        rows = slice(first, first + _BLOCK_EXAMPLES)
        block = np.insert(X[rows], 0, 1.0, axis=1) if fit_intercept else X[rows]
        yield block if row_scales is None else block * row_scales[rows, np.newaxis]


def triangular_factor(blocks: Iterable[Floats]) -> Floats:
    """The R of the matrix that these make up."""
    factors: list[Floats] = []
    for block in blocks:
        factors = [qr(np.vstack([*factors, block]), mode="raw", overwrite_a=True, check_finite=False)[1]]
    return factors[0]


def triangular_root(A: Floats) -> Floats:
    """R with RᵀR = AᵀA. Forming that product is quicker than QR, but loses half the digits, which may be too many."""
    R, has_failed = dpotrf(dsyrk(1.0, A.T))
    return R if not has_failed and dtrcon(R)[0] > _WELL_CONDITIONED else triangular_factor([A])


def stacked(blocks: Iterable[Floats], shape: tuple[int, int]) -> Floats:
    """np.vstack would hold them all beside the result."""
    whole = np.empty(shape)
    for k, block in enumerate(blocks):
        whole[k * _BLOCK_EXAMPLES : (k + 1) * _BLOCK_EXAMPLES] = block
    return whole


def with_a_bias(weights: Floats, has_one: bool) -> Floats:
    return weights if has_one else np.append(0.0, weights)
