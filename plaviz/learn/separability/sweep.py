"""The fewest errors in two features, by trying every way in which a line can split the examples."""

from collections.abc import Callable, Iterator
from time import thread_time

import numpy as np
from numpy.typing import NDArray

from plaviz.learn.arithmetic import Floats
from plaviz.learn.separability.rounding import tolerance, value_error

_MAX_SPLITS = 24


def sweep(X: Floats, y: Floats, deadline: float, report: Callable[[], None]) -> tuple[int | None, list[Floats]]:
    """The fewest errors, or None if time runs out, and the predictions of some of the best lines.

    A line turns about each example of the smaller class. That misses nothing, because an optimal line can slide
    without a new error until it touches such an example, unless predicting the larger class is as good.
    """
    smaller = 1.0 if y.sum() <= 0 else -1.0
    errors, pivots = value_error(X), np.flatnonzero(y == smaller)
    fewest, splits = len(pivots), dict[bytes, Floats]()
    for pivot in np.random.RandomState(0).permutation(pivots[np.unique(X[pivots], axis=0, return_index=True)[1]]):
        report()
        if thread_time() >= deadline:
            return None, list(splits.values())
        offsets = X - X[pivot]
        for correct in _best_turns(offsets, tolerance(offsets, errors + errors[pivot], relative=1e-12), smaller * y):
            if (count := len(y) - int(correct.sum())) < fewest:
                fewest, splits = count, {}
            if count == fewest and len(splits) < _MAX_SPLITS:
                splits[correct.tobytes()] = np.where(correct, y, -y)
    return fewest, list(splits.values())


def _best_turns(offsets: Floats, tolerances: Floats, y: Floats) -> Iterator[NDArray[np.bool_]]:
    """Which examples the best line through a positive pivot classifies correctly: positives above it, then below.

    An example changes sides when the line's slope passes the example's own, which lies between `low` and `high`.
    """
    dx, dy = offsets.T
    run = np.where(dx == 0, 1.0, dx)
    slopes = dy / run
    error = (tolerances[:, 1] + np.abs(slopes) * tolerances[:, 0]) / np.abs(run)
    low, high = slopes - error, slopes + error
    for above in (y, -y):
        always = (dx == 0) & np.where(dy == 0, y > 0, above * dy > 0)
        before, after = above * dx > 0, above * dx < 0  # These are correct before, or after, the line passes them.
        ends, starts = np.sort(low[before]), np.r_[-np.inf, np.sort(high[after])]
        slope = starts[np.argmax(np.arange(len(starts)) - np.searchsorted(ends, starts, side="right"))]
        yield always | (before & (low > slope)) | (after & (high <= slope))
