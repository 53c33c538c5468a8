"""The fewest errors that any line makes: the best line found, and a bound that no line can beat."""

import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from plaviz.learn.arithmetic import Floats, wrong_rows
from plaviz.learn.estimators import Pocket
from plaviz.learn.separability.best import BestLine
from plaviz.learn.separability.cover import lower_bounds
from plaviz.learn.separability.inputs import read_rows, read_seconds, read_start
from plaviz.learn.separability.search import promising_lines
from plaviz.learn.separability.separation import part_of, separate
from plaviz.learn.separability.sweep import fewest_on_axis, sweep_plane

_POCKET_PRODUCTS_A_SECOND = 50_000_000  # a few hundredths of the time


@dataclass(frozen=True)
class FewestErrors:
    """The line makes `errors` errors, and none makes fewer than `lower_bound`. Proven if the two meet."""

    errors: int
    proven: bool
    lower_bound: int
    bias: float
    weights: Floats


def fewest_errors(X: ArrayLike, y: ArrayLike, seconds: float = 10, *, start: ArrayLike | None = None) -> FewestErrors:
    """Find the line with the fewest errors. It is never worse than `start`, (bias, w1, …), or the pocket.

    >>> result = fewest_errors([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    >>> result.errors, result.proven
    (1, True)
    """
    seconds = read_seconds(seconds)
    rows, labels = read_rows(X, y)
    first = _pocket(rows, labels, seconds) if start is None else read_start(start, rows.shape[1])
    deadline = time.monotonic() + seconds  # after the pocket, whose first run has to compile
    best = BestLine(rows, labels)
    best.offer(first)
    bound = _improve(best, deadline)
    if (errors := _generous_errors(rows, labels, first)) < best.errors:
        best.follow_luck(first, errors)
        bound = bound if bound <= errors else 0  # rounding has beaten the bound, so claim none
    return FewestErrors(best.errors, best.errors == bound, bound, float(best.line[0]), best.line[1:])


def _generous_errors(X: Floats, y: Floats, line: Floats) -> int:
    return int(min(wrong_rows(X, y, line, "positive").sum(), wrong_rows(X, y, line, "negative").sum()))


def _pocket(X: Floats, y: Floats, seconds: float) -> Floats:
    passes = int(np.clip(seconds * _POCKET_PRODUCTS_A_SECOND / X.size, 1, 100 * len(X)))
    pocket = Pocket(epochs=min(100, passes), max_updates=passes).fit(X, y)
    return np.r_[pocket.intercept_, pocket.coef_[0]]


def _improve(best: BestLine, deadline: float) -> int:
    """Make the best line better, and return a lower bound. Constant columns don't count as features."""
    X, y = best.X, best.y
    varying = np.flatnonzero(np.ptp(X, axis=0))
    if len(varying) <= 1:
        axis = varying[0] if len(varying) else 0
        best.offer(np.r_[0.0, np.arange(X.shape[1]) == axis])
        return fewest_on_axis(X[:, axis], y)
    verdict = separate(X, y, part_of(deadline, 0.7))
    if verdict.weights is not None:
        best.offer(verdict.weights)
    bound, equals = int(verdict.separable is False), list[Floats]()
    if len(varying) > 2:
        return _search_and_prove(best, bound, deadline)
    if best.errors:
        sweep = sweep_plane(X[:, varying], y, part_of(deadline, 0.7))
        for right in sweep.splits:
            if (line := separate(X, np.where(right, y, -y), part_of(deadline, 0.5)).weights) is not None:
                best.offer(line)
                equals.append(line)
        # This has work left only if time cut the sweep short, or float64 can't hold the best line.
        bound = _search_and_prove(best, sweep.errors if sweep.finished else bound, part_of(deadline, 0.8))
    best.centre(equals, deadline)
    return bound


def _search_and_prove(best: BestLine, bound: int, deadline: float) -> int:
    """Push the errors down and the bound up, with equal time for each, until they meet."""
    lines, bounds = promising_lines(best.X, best.y, deadline), lower_bounds(best, deadline)
    searched = proved = 0.0
    while bound < best.errors and (began := time.monotonic()) < deadline:
        if searched <= proved:
            best.offer(next(lines))
            searched += time.monotonic() - began
        elif (found := next(bounds, None)) is None:
            proved = np.inf
        else:
            bound = max(bound, found)
            proved += time.monotonic() - began
    return bound
