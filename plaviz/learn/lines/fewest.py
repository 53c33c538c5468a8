"""The fewest errors that any line makes: the best line found, and a bound that no line can beat."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from plaviz.learn.arithmetic import Floats
from plaviz.learn.lines.inputs import deadline_after, read_rows, read_start
from plaviz.learn.lines.rounding import sides
from plaviz.learn.lines.search import promising_lines
from plaviz.learn.lines.separation import separate
from plaviz.learn.lines.sweep import best_bias, fewest_on_axis, sweep_plane


@dataclass(frozen=True)
class FewestErrors:
    errors: int
    proven: bool
    lower_bound: int
    bias: float
    weights: Floats


def fewest_errors(
    X: ArrayLike, y: ArrayLike, seconds: float = 10, *, start: ArrayLike | None = None
) -> FewestErrors:
    deadline = deadline_after(seconds)
    X, y = read_rows(X, y)
    lines = [best_bias(X, y, np.ones(X.shape[1] + 1) if start is None else read_start(start, X.shape[1]))]
    bound = 0
    if X.shape[1] == 1:
        bound = fewest_on_axis(X[:, 0], y)
    elif X.shape[1] == 2:
        sweep = sweep_plane(X, y, deadline)
        bound = sweep.errors * sweep.finished
        for right in sweep.splits[:1]:
            if (line := separate(X, np.where(right, y, -y), deadline + 1).weights) is not None:
                lines.append(line)
    else:
        lines.append(best_bias(X, y, next(promising_lines(X, y, deadline))))
    errors = [int((sides(X, line) != y).sum()) for line in lines]
    line = lines[np.argmin(errors)]
    return FewestErrors(min(errors), min(errors) == bound, bound, float(line[0]), line[1:])
