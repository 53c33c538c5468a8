"""Where float64 stops being evidence.

(0.1, 0.1), (0.2, 0.3) and (0.3, 0.5) lie on one line on paper, but not quite in binary. A gap that only
rounding has opened is no gap, and a row whose side only rounding decides is on neither side.
"""

import numpy as np
from numpy.typing import NDArray

from plaviz.learn.arithmetic import Floats, scores

Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)

# Differences between rows are trusted to 14 digits, since scaling a column costs the last two.
SLACK = 1e-14


def uncertainty(X: Floats) -> Floats:
    """How far each value may be from the one on paper. A column of whole numbers is exact."""
    whole = ((np.round(X) == X) & (np.abs(X) <= 2**53)).all(axis=0)
    return np.where(whole, 0.0, EPSILON * np.abs(X))


def score_error(X: Floats, weights: Floats) -> Floats:
    """The most that rounding can move each row's score, in whatever order its terms are added."""
    return EPSILON / 2 * np.count_nonzero(weights) * (np.abs(X) @ np.abs(weights[1:]) + abs(weights[0]))


def sides(X: Floats, weights: Floats) -> Floats:
    """+1 or −1 for each row that is clear of the line, and 0 for the others."""
    row_scores = scores(X, weights)
    return np.where(np.abs(row_scores) > score_error(X, weights), np.sign(row_scores), 0.0)
