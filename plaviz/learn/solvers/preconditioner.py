"""A rough inverse of the Hessian, with which conjugate gradients need far fewer products."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from plaviz.learn.arithmetic import Floats, Matrix, dense
from plaviz.learn.solvers.losses import Curvature

DAMPING = 1e-6  # the share of the penalty's curvature that the bias gets, since it may have none
_PASSES = 100  # over the table, that a factorisation may cost
_UNSEEN_SHARE = 0.01  # of each feature's curvature, which a sample may have missed
_MIN_SAMPLE, _SAMPLED_PER_FEATURE = 1_000, 4


class Columns:
    """What is known of a table's features before any step."""

    def __init__(self, X: Matrix, fit_intercept: bool) -> None:
        self._X, self.fit_intercept = X, fit_intercept
        self.centre = np.full(X.shape[0], fit_intercept / X.shape[0]) @ X  # several times as quick as `mean`
        self.can_be_factorised = X.shape[1] ** 3 <= _PASSES * X.size

    @cached_property
    def mean_squares(self) -> Floats:
        """Each feature's mean square distance from the centre."""
        X = self._X
        squares = np.einsum("ij,ij->j", X, X) if isinstance(X, np.ndarray) else X.power(2).sum(axis=0)
        return (squares / X.shape[0] - self.centre**2).clip(0)

    @cached_property
    def reaches(self) -> Floats:
        """The square of the most that a unit of each weight changes any score."""
        X = self._X
        low, high = (
            each if isinstance(each, np.ndarray) else each.toarray().ravel() for each in (X.min(axis=0), X.max(axis=0))
        )
        return np.append(1.0, np.maximum(high - self.centre, self.centre - low) ** 2)


@dataclass
class Preconditioner:
    times: Callable[[Floats], Floats]
    is_exact: bool
    uses: int = 0


def preconditioner(X: Matrix, columns: Columns, curvature: Curvature, penalties: Floats) -> Preconditioner:
    """It takes each row of weights by itself; and of very many features, each weight."""
    own, size = curvature.diagonal, _MIN_SAMPLE + _SAMPLED_PER_FEATURE * X.shape[1]
    if columns.can_be_factorised:
        roots = [_cholesky(X, columns, each, penalties, size) for each in own.T]

        def times(v: Floats) -> Floats:
            return np.array([dpotrs(root, row)[0] for root, row in zip(roots, v, strict=True)])
    else:
        diagonal = np.outer(own.sum(axis=0), np.append(1, columns.mean_squares)) + penalties

        def times(v: Floats) -> Floats:
            return v / diagonal

    def between_classes(v: Floats) -> Floats:
        """The same change of every class's weights leaves softmax's loss as it is, so their sum stays at 0."""
        found = times(v - v.mean(axis=0))
        return found - found.mean(axis=0)

    if curvature.shared.any():
        return Preconditioner(between_classes, is_exact=False)
    return Preconditioner(times, is_exact=columns.can_be_factorised and len(own) <= size)


def _cholesky(X: Matrix, columns: Columns, curvatures: Floats, penalties: Floats, size: int) -> Floats:
    """Factorise the Hessian. Past `size` examples it draws a sample, in proportion to their curvatures."""
    if len(curvatures) > size:
        totals = np.cumsum(curvatures)
        rows, counts = np.unique(
            np.searchsorted(totals, (np.arange(size) + 0.5) / size * totals[-1]), return_counts=True
        )
        X, curvatures = X[rows], counts * totals[-1] / size
        penalties = penalties + _UNSEEN_SHARE * totals[-1] * np.append(0, columns.mean_squares)
    A = np.empty((X.shape[0], 1 + X.shape[1]))
    A[:, 0], A[:, 1:] = columns.fit_intercept, dense(X) - columns.centre
    A *= np.sqrt(curvatures)[:, np.newaxis]
    hessian = A.T @ A
    np.fill_diagonal(hessian, hessian.diagonal() * (1 + 1e-13) + penalties)  # rounding must not make it singular
    return dpotrf(hessian.T, overwrite_a=True)[0]
