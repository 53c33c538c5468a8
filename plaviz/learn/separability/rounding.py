"""Where float64 stops being evidence.

(0.1, 0.1), (0.2, 0.3) and (0.3, 0.5) lie on one line on paper, but not quite in binary. A gap that only
rounding has opened is no gap, and a row whose side only rounding decides is on neither side.
"""

import numpy as np
from numpy.typing import NDArray

from plaviz.learn.arithmetic import Floats, scores

Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)


def uncertainty(X: Floats) -> Floats:
    """How far each value may be from the one on paper. A column of whole numbers is exact."""
    whole = ((np.round(X) == X) & (np.abs(X) <= 2**53)).all(axis=0)
    return np.where(whole, 0.0, EPSILON * np.abs(X))


def blur(differences: Floats, uncertain: Floats, slack: float) -> Floats:
    """How far differences between rows may be off. `slack` is the share that scaling may have cost them.

    Values that differ only in their last digits still differ, so rounding never explains more than 0.1%.
    """
    return np.minimum(uncertain, 1e-3 * np.abs(differences)) + slack * np.abs(differences)


def score_error(X: Floats, weights: Floats) -> Floats:
    """A score further from 0 than this has the same sign in whatever order its terms are added."""
    roundings = max(int(np.count_nonzero(weights)) - 1, 0)  # the last sum's can't change a sign
    return EPSILON / 2 * roundings * (np.abs(X) @ np.abs(weights[1:]) + abs(weights[0]))


def sides(X: Floats, weights: Floats) -> Floats:
    """+1 or −1 for each row that is clear of the line, and 0 for the others."""
    row_scores = scores(X, weights)
    return np.where(np.abs(row_scores) > score_error(X, weights), np.sign(row_scores), 0.0)
