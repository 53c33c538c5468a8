"""The fewest errors in one or two features, by trying every way in which a line can split the rows."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from plaviz.learn.arithmetic import Floats, scores
from plaviz.learn.lines.rounding import SLACK, Mask, score_error, uncertainty

_MOST_SPLITS = 24


def best_bias(X: Floats, y: Floats, line: Floats) -> Floats:
    """Slide the line, or its opposite, to the middle of the widest gap with the fewest errors."""
    direction = np.r_[0.0, line[1:]]
    positions, blur = scores(X, direction), 4 * score_error(X, direction)
    order = np.argsort(positions)
    positions, blur = positions[order], blur[order]
    gaps = (
        np.minimum.accumulate((positions - blur)[::-1])[-2::-1] - np.maximum.accumulate(positions + blur)[:-1]
    )
    wrong = (y < 0).sum() + np.cumsum(y[order])[:-1]
    errors = np.where(gaps > 0, np.minimum(wrong, len(y) - wrong), len(y))
    if errors.min() > min((y < 0).sum(), (y > 0).sum()):
        return np.r_[1.0 if y.sum() >= 0 else -1.0, np.zeros(X.shape[1])]
    cut = np.argmax(np.where(errors == errors.min(), gaps, 0))
    direction[0] = -(positions[cut] + positions[cut + 1]) / 2
    return direction if wrong[cut] == errors[cut] else -direction


def fewest_on_axis(x: Floats, y: Floats) -> int:
    order = np.argsort(x)
    wrong = (y < 0).sum() + np.cumsum(y[order])
    wrong = wrong[np.r_[np.diff(x[order]) > 0, True]]
    return int(np.minimum(wrong, len(y) - wrong).min())


@dataclass(frozen=True)
class Sweep:
    errors: int
    splits: list[Mask]  # some of the best, each as the rows that it gets right
    finished: bool


def sweep_plane(X: Floats, y: Floats, deadline: float, slack: float = SLACK) -> Sweep:
    """Turn a line about each row of the smaller class.

    That misses nothing: a best line can slide, with no new error, until it touches a row of that class
    which it gets right. If there is no such row, calling every row the larger class is as good.
    """
    y = y if y.sum() <= 0 else -y
    columns, blur = X.T.copy(), uncertainty(X).T.copy()
    pivots = np.flatnonzero(y > 0)
    pivots = pivots[np.unique(X[pivots] @ np.array([1, 1j]), return_index=True)[1]]
    errors, splits = int((y > 0).sum()), list[Mask]()
    # Shuffled, so that a sweep that is cut short has looked everywhere a little.
    for pivot in np.random.RandomState(0).permutation(pivots):
        if time.monotonic() >= deadline:
            return Sweep(errors, splits, finished=False)
        offsets = columns - columns[:, [pivot]]
        for right in _best_turns(offsets, blur + blur[:, [pivot]] + slack * np.abs(offsets), y):
            wrong = len(y) - int(np.count_nonzero(right))
            if wrong < errors:
                errors, splits = wrong, []
            if wrong == errors and len(splits) < _MOST_SPLITS and not any((right == s).all() for s in splits):
                splits.append(right)
    return Sweep(errors, splits, finished=True)


def _best_turns(offsets: Floats, blur: Floats, y: Floats) -> Iterator[Mask]:
    """The right rows of the best line through a positive pivot: with the positives above, then below.

    A row changes sides when the line's slope passes the row's own, which is known to lie in low…high.
    """
    (dx, dy), (blur_x, blur_y) = offsets, blur
    turning = np.abs(dx) > blur_x
    at_pivot = ~turning & (np.abs(dy) <= blur_y)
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
