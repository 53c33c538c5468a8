"""Finding the row for the next update."""

import numpy as np

from plaviz.learn.arithmetic import Floats, Integers, compiled, is_wrong, score
from plaviz.learn.rule import DRAW_RANGE


@compiled
def next_mistake(X: Floats, y: Floats, weights: Floats, tie_class: float, visits: Integers, turn: int) -> int:
    """The first turn, from `turn` on, whose row is wrong; len(visits) if there is none.

    Each addition in a score waits for the one before. Scoring four rows at once fills that wait and
    keeps every sum's order. The scores after a mistake are dropped, as the weights are about to change.
    """
    while turn + 4 <= len(visits):
        a, b, c, d = visits[turn], visits[turn + 1], visits[turn + 2], visits[turn + 3]
        total_a = total_b = total_c = total_d = 0.0
        for j in range(X.shape[1]):
            weight = weights[j + 1]
            total_a += X[a, j] * weight
            total_b += X[b, j] * weight
            total_c += X[c, j] * weight
            total_d += X[d, j] * weight
        if is_wrong(total_a + weights[0], y[a], tie_class):
            return turn
        if is_wrong(total_b + weights[0], y[b], tie_class):
            return turn + 1
        if is_wrong(total_c + weights[0], y[c], tie_class):
            return turn + 2
        if is_wrong(total_d + weights[0], y[d], tie_class):
            return turn + 3
        turn += 4
    while turn < len(visits) and not is_wrong(score(X, visits[turn], weights), y[visits[turn]], tie_class):
        turn += 1
    return turn


@compiled
def random_mistake(X: Floats, y: Floats, weights: Floats, tie_class: float, draw: int) -> int:
    """The wrong row that `draw` chooses, or −1 if no row is wrong."""
    wrong, count = np.empty(len(X), np.int64), 0
    for row in range(len(X)):
        wrong[count] = row
        count += is_wrong(score(X, row, weights), y[row], tie_class)
    return wrong[draw * count // DRAW_RANGE] if count else -1
