"""A lower bound on the errors in any number of features, from a mixed-integer program.

Every line gets at least one row of every conflict wrong. So no line makes fewer errors than the smallest
set of rows that has one from each known conflict: a *cover*. This assumes nothing about the size of the
weights or the margin. If a line separates the rows outside a smallest cover, it is a best line.
"""

import math
import time

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array

from plaviz.learn.arithmetic import Integers


def smallest_cover(conflicts: list[Integers], copies: Integers, deadline: float) -> tuple[int, Integers]:
    """A lower bound on every cover's size, and the rows of the best cover found. Row i counts copies[i]."""
    rows, columns = np.unique(np.concatenate(conflicts), return_inverse=True)
    starts = np.cumsum([0, *map(len, conflicts)])
    if (seconds := deadline - time.monotonic()) <= 0:
        return 0, rows[:0]
    result = milp(
        c=copies[rows],
        integrality=1,
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(csr_array((np.ones(len(columns)), columns, starts)), lb=1),
        options={"time_limit": seconds, "mip_rel_gap": 0, "presolve": False},
    )
    if result.x is None:
        return 0, rows[:0]
    return math.ceil(max(result.mip_dual_bound, 0) - 1e-3), rows[result.x > 0.5]
