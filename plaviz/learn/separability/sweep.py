"""The fewest errors in one or two features, by trying every way in which a line can split the rows."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.separability.rounding import Mask, blur, uncertainty

_MOST_SPLITS = 24
_SLACK = 1e-12


def fewest_on_axis(x: Floats, y: Floats) -> int:
    """Try a cut after each distinct value, with the positives on either side."""
    order = np.argsort(x)
    wrong = (y < 0).sum() + np.cumsum(y[order])
    wrong = wrong[np.r_[np.diff(x[order]) > 0, True]]
    return int(np.minimum(wrong, len(y) - wrong).min())


@dataclass(frozen=True)
class Sweep:
    errors: int
    splits: list[Mask]  # some of the best, each as the rows that it gets right
    finished: bool


def sweep_plane(X: Floats, y: Floats, deadline: float) -> Sweep:
    """Turn a line about each row of the smaller class.

    That misses nothing: a best line can slide, with no new error, until it touches a row of that class
    which it gets right. If there is no such row, calling every row the larger class is as good.
    """
    y = y if y.sum() <= 0 else -y
    columns, uncertain = X.T.copy(), uncertainty(X).T.copy()
    pivots = np.flatnonzero(y > 0)
    pivots = pivots[np.unique(X[pivots] @ np.array([1, 1j]), return_index=True)[1]]
    errors, splits = int((y > 0).sum()), list[Mask]()
    # Shuffled, so that a sweep that is cut short has looked everywhere a little.
    for pivot in np.random.RandomState(0).permutation(pivots):
        if time.monotonic() >= deadline:
            return Sweep(errors, splits, finished=False)
        offsets = columns - columns[:, [pivot]]
        for right in _best_turns(offsets, blur(offsets, uncertain + uncertain[:, [pivot]], _SLACK), y):
            wrong = len(y) - int(np.count_nonzero(right))
            if wrong < errors:
                errors, splits = wrong, []
            if wrong == errors and len(splits) < _MOST_SPLITS and not any((right == s).all() for s in splits):
                splits.append(right)
    return Sweep(errors, splits, finished=True)


def _best_turns(offsets: Floats, blurs: Floats, y: Floats) -> Iterator[Mask]:
    """The right rows of the best line through a positive pivot: with the positives above, then below.

    A row changes sides when the line's slope passes the row's own, which is known to lie in low…high.
    """
    (dx, dy), (blur_x, blur_y) = offsets, blurs
    turning, at_pivot = dx != 0, (dx == 0) & (dy == 0)
    run = np.where(turning, dx, 1.0)
    slopes = dy / run
    doubt = (blur_y + np.abs(slopes) * blur_x) / np.abs(run)
    low, high = slopes - doubt, slopes + doubt
    for above in (y, -y):
        always = np.where(at_pivot, y > 0, ~turning & (above * dy > 0))
        early, late = turning & (above * dx > 0), turning & (above * dx < 0)
        ends, starts = np.sort(low.compress(early)), np.r_[-np.inf, np.sort(high.compress(late))]
        gained = np.arange(len(starts)) - np.searchsorted(ends, starts, side="right")
        slope = starts[np.argmax(gained)]
        yield always | (early & (low > slope)) | (late & (high <= slope))
