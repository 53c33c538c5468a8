"""A lower bound on the errors in any number of features, from a mixed-integer program.

Every line gets at least one row of every conflict wrong. So no line makes fewer errors than the smallest
set of rows that has one from each known conflict: a *cover*. This assumes nothing about the size of the
weights or the margin. If a line separates the rows outside a smallest cover, it is a best line.
"""

import math
import time
from collections.abc import Iterator

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array

from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.separability.best import BestLine
from plaviz.learn.separability.rounding import sides
from plaviz.learn.separability.separation import part_of, separate, spaced

_MOST_CELLS = 200_000


def lower_bounds(best: BestLine, deadline: float) -> Iterator[int]:
    """Find a smallest cover, then conflicts that it misses, and so on. Lines met on the way go to `best`."""
    # A bound for some of the rows holds for all of them.
    some = spaced(np.arange(len(best.y)), _MOST_CELLS // best.X.shape[1] + 2)
    distinct, copies = np.unique(np.column_stack([best.X[some], best.y[some]]), axis=0, return_counts=True)
    X, y = np.ascontiguousarray(distinct[:, :-1]), distinct[:, -1].copy()
    conflicts: list[Integers] = []
    cover: Integers = some[:0]
    while missed := _conflicts_outside(cover, X, y, best, part_of(deadline, 0.5)):
        conflicts += missed
        bound, cover = _smallest_cover(conflicts, copies, part_of(deadline, 0.5))
        yield bound


def _conflicts_outside(cover: Integers, X: Floats, y: Floats, best: BestLine, deadline: float) -> list[Integers]:
    """After each conflict, set aside its rows that the best line gets wrong, so that the next is new."""
    rows = np.setdiff1d(np.arange(len(y)), cover)
    wrong = sides(X, best.line) != y
    conflicts: list[Integers] = []
    while len(rows):
        verdict = separate(X[rows], y[rows], deadline)
        if verdict.weights is not None:
            best.offer(verdict.weights)
        if verdict.conflict is None:
            break
        conflicts.append(conflict := rows[verdict.conflict])
        rows = np.setdiff1d(rows, conflict[wrong[conflict]] if wrong[conflict].any() else conflict)
    return conflicts


def _smallest_cover(conflicts: list[Integers], copies: Integers, deadline: float) -> tuple[int, Integers]:
    """A lower bound on every cover's size, and the rows of the best cover found. Row i counts copies[i]."""
    rows, columns = np.unique(np.concatenate(conflicts), return_inverse=True)
    starts = np.cumsum([0, *map(len, conflicts)])
    result = milp(
        c=copies[rows],
        integrality=1,
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(csr_array((np.ones(len(columns)), columns, starts)), lb=1),
        options={"time_limit": max(deadline - time.monotonic(), 0), "mip_rel_gap": 0, "presolve": False},
    )
    if result.x is None:
        return 0, rows[:0]
    return math.ceil(max(result.mip_dual_bound, 0) - 1e-3), rows[result.x > 0.5]
