"""The least-squares fit, by one factorisation for all classes.

NumPy's `lstsq` takes a small column beside a large one for 0, as on the unscaled penguins at degree 2.
`LinearRegression` leaves the bias out of the norm, so of equal fits it gives another than X⁺y.
"""

from dataclasses import dataclass

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.solvers.basis import Basis, graded_qr, in_blocks, stacked, triangular_factor, with_a_bias
from plaviz.learn.solvers.checking import TOLERANCE, OutOfPrecision, margins, without_noise
from plaviz.learn.task import Task

# Singular values, of columns of length 1. Below the first a direction is rounding; above the second it surely isn't.
_ROUNDING, _SIGNAL = 1e-14, 1e-11
_REFINEMENTS = 3


@dataclass(frozen=True, eq=False)
class _Factorisation:
    features: Floats  # orthonormal
    to_weights: list[Floats]  # ways from their coordinates to weights with the same scores, the preferred one first


def fit_least_squares(task: Task) -> Floats:
    """The least-squares weights. Among equal fits it takes the one of least norm, unless rounding spoils it."""
    factorisation, y = task.once_for_all_classes(_factorise), task.y
    features, v = factorisation.features, np.zeros(factorisation.features.shape[1])
    if task.examples.unequal_costs is None:
        for _ in range(_REFINEMENTS):  # rounding leaves the features not quite orthonormal
            v += features.T @ (y - features @ v)
    else:
        v += np.linalg.lstsq(features * np.sqrt(task.costs)[:, np.newaxis], y * np.sqrt(task.costs))[0]
    v = without_noise(v, np.sqrt(len(y)))
    optimum = float(np.mean(task.costs * (y - features @ v) ** 2))
    for to_weights in factorisation.to_weights:
        weights = with_a_bias(to_weights @ v, task.fit_intercept)
        if np.mean(task.costs * (1 - margins(task, weights)) ** 2) <= optimum + TOLERANCE * max(optimum, TOLERANCE):
            return weights
    raise OutOfPrecision


def unpenalised_basis(X: Floats, fit_intercept: bool) -> Basis:
    """A basis for any loss without a penalty. Among weights with equal scores, it gives those of least norm."""
    factorisation = _factorise(X, fit_intercept)
    no_norm = np.zeros((0, factorisation.features.shape[1]))
    return Basis(factorisation.features, no_norm, lambda v: with_a_bias(factorisation.to_weights[0] @ v, fit_intercept))


def _factorise(X: Floats, fit_intercept: bool) -> _Factorisation:
    centre = np.append(0.0, X.mean(axis=0)) if fit_intercept else np.zeros(X.shape[1])
    centred = triangular_factor(block - centre for block in in_blocks(X, fit_intercept))
    R = centred + centred[:, :1] * centre
    lengths = _lengths_of_columns(R)
    _, sizes, directions = np.linalg.svd(R / lengths, full_matrices=False)
    is_kept = sizes > _ROUNDING * max(1.0, sizes[0])
    if not is_kept.all():
        # A true dependency stands far from the rest, and holds without the offsets too. Other directions are lost.
        real = np.linalg.matrix_rank(centred / _lengths_of_columns(centred), tol=_SIGNAL)
        if (sizes[is_kept] < _SIGNAL).any() or real > is_kept.sum():
            raise OutOfPrecision
    sizes, directions = sizes[is_kept], directions[is_kept].T
    to_weights = directions / sizes / lengths[:, np.newaxis]
    features = stacked((block @ to_weights for block in in_blocks(X, fit_intercept)), (len(X), len(sizes)))
    if len(sizes) in (0, len(lengths)):
        return _Factorisation(features, [to_weights])
    span, in_span = graded_qr(directions * lengths[:, np.newaxis])
    return _Factorisation(features, [np.linalg.solve(in_span, span.T).T / sizes, to_weights])


def _lengths_of_columns(R: Floats) -> Floats:
    lengths = np.linalg.norm(R, axis=0)
    return np.where(lengths > 0, lengths, 1.0)
