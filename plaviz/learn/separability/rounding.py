"""Tolerances for deciding that examples are collinear, or that they lie on a decision boundary."""

import numpy as np

from plaviz.learn.arithmetic import Floats, scores

EPSILON = float(np.finfo(np.float64).eps)


def value_error(X: Floats) -> Floats:
    """How far each value may be from the decimal on paper. A column of whole numbers is exact."""
    is_whole = ((np.round(X) == X) & (np.abs(X) <= 2**53)).all(axis=0)
    return np.where(is_whole, 0.0, EPSILON * np.abs(X))


def tolerance(differences: Floats, errors: Floats, relative: float) -> Floats:
    """How far differences of values may be off. The cap keeps values apart that differ only in their last digits."""
    return np.minimum(errors, 1e-3 * np.abs(differences)) + relative * np.abs(differences)


def score_error(X: Floats, weights: Floats) -> Floats:
    """How far rounding can move each score, in whatever order its terms are added."""
    return EPSILON / 2 * np.count_nonzero(weights) * (np.abs(X) @ np.abs(weights[1:]) + abs(weights[0]))


def sides(X: Floats, weights: Floats) -> Floats:
    """The side of the boundary on which each example lies: +1, −1, or 0 if rounding could decide it."""
    values = scores(X, weights)
    return np.sign(values) * (np.abs(values) > score_error(X, weights))
