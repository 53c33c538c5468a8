"""Coordinates in which a covariance is the identity, found in the same way whatever the features' units."""

from dataclasses import dataclass

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.solvers.basis import triangular_root


@dataclass(frozen=True, eq=False)
class Whitening:
    matrix: Floats  # a column for each direction with variance. The inverse covariance is matrix @ matrix.T
    log_determinant: float  # of the covariance, if no direction was dropped


def whitening(deviations: Floats, degrees_of_freedom: int, least_spread: float) -> Whitening:
    """A direction is dropped if its spread is below `least_spread`, where each feature's own is 1."""
    lengths = np.linalg.norm(deviations, axis=0)
    is_constant = lengths == 0
    lengths[is_constant] = 1
    standard = deviations / lengths
    is_tall = len(standard) > standard.shape[1]
    _, spreads, directions = np.linalg.svd(triangular_root(standard) if is_tall else standard, full_matrices=False)
    is_kept, units = spreads > least_spread, lengths / np.sqrt(degrees_of_freedom)
    matrix = directions[is_kept].T / spreads[is_kept] / units[:, np.newaxis]
    matrix[is_constant] = 0
    return Whitening(matrix, 2 * float(np.log(spreads[is_kept]).sum() + np.log(units).sum()))
