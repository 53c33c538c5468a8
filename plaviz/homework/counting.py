"""From weights back to the updates that made them.

A perceptron's weights are its start plus η·y·x for each update. On a wide table that sum can be undone, which gives
each example's count. A search then tells whether any order of mistakes has those counts.
"""

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats, Integers

HUGE = 1e7  # beside features that are this many times larger, a random start is nothing
_MOST_STATES = 20_000


def multiples(table: Examples, weights: Floats) -> tuple[Floats, bool]:
    """Of each y·x in the weights without the bias; and whether nothing else is in them."""
    moves = (table.y[:, np.newaxis] * table.X).T
    found = np.linalg.lstsq(moves, weights[1:])[0].astype(float)
    return found, bool(np.abs(moves @ found - weights[1:]).max() <= 1e-6 * np.abs(weights[1:]).max())


def enlarged(table: Examples) -> Examples:
    return Examples(table.X * HUGE, table.y)


def as_counts(found: Floats, eta: float) -> Integers | None:
    counts = np.round(found / eta)
    return counts.astype(np.int64) if np.allclose(found / eta, counts, rtol=1e-5, atol=0.01) else None


def can_reach(effects: Floats, first: Integers, last: Integers, size: int = 1) -> bool:
    """Whether updates on misclassified examples lead from the `first` counts to the `last`.

    `effects[i, j]` is what adding example j does to the y·s of example i. An update adds `size` to a count, but only 1
    at the start: with (y − sign(s))·x, a score of 0 gives half a step.
    """
    tolerance, seen, open_counts = 1e-9 * np.abs(effects).max(), set[tuple[int, ...]](), [first]
    while open_counts and len(seen) < _MOST_STATES:
        counts = open_counts.pop()
        if (counts == last).all():
            return True
        for example in np.flatnonzero((effects @ counts <= tolerance) & (counts < last)):
            after = counts.copy()
            after[example] += size if counts.any() else 1
            if tuple(after) not in seen:
                seen.add(tuple(after))
                open_counts.append(after)
    return False
