"""Can a line separate the rows? A linear program answers, and its answer is checked.

With z = y·(1, x), exactly one of two things exists (Gordan's theorem): weights w with z·w > 0 for every
row, or shares λ ≥ 0, not all 0, with Σ λ·z = 0. The shares mix rows of each class into one same point, which
no line can put on both its sides. Rows that have such shares are a *conflict*.
"""

import math
import time
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.optimize import linprog

from plaviz.learn.arithmetic import TIE_CLASS, Floats, Integers, Tie, scores, wrong_rows
from plaviz.learn.separability.frame import Frame, signed_rows
from plaviz.learn.separability.rounding import Mask, blur, score_error, uncertainty

_MOST_ZOOMS = 8
_SLACK = 1e-14


@dataclass(frozen=True)
class Verdict:
    """Weights that get every row right, or the row numbers of a conflict, or neither: undecided."""

    weights: Floats | None = None
    conflict: Integers | None = None

    @property
    def separable(self) -> bool | None:
        if self.weights is not None:
            return True
        return None if self.conflict is None else False


def can_separate(X: Floats, y: Floats, *, seconds: float, bias: bool = True) -> bool | None:
    """Do weights exist with a margin above 0? None is undecided."""
    return separate(X, y, time.monotonic() + seconds, bias).separable


def separate(X: Floats, y: Floats, deadline: float, bias: bool = True, tie: Tie = "mistake") -> Verdict:
    """Solve for a few rows, and add rows that the answer gets wrong until there are none."""
    batch = int(np.clip(100_000 // X.shape[1], 20, 100 + 4 * X.shape[1]))
    chosen = np.union1d(spaced(np.flatnonzero(y > 0), batch // 2), spaced(np.flatnonzero(y < 0), batch // 2))
    while True:
        verdict = _decide(X[chosen], y[chosen], deadline, bias, tie)
        if verdict.conflict is not None:
            return Verdict(conflict=chosen[verdict.conflict])
        if verdict.weights is None or not len(failed := _failed_rows(X, y, verdict.weights, tie)):
            return verdict
        worst_first = failed[np.argsort(y[failed] * scores(X, verdict.weights)[failed])]
        chosen = np.union1d(chosen, worst_first[:batch])


def part_of(deadline: float, share: float) -> float:
    """An earlier deadline, so that one hard step leaves time for the next."""
    now = time.monotonic()
    return now + share * (deadline - now)


def spaced(rows: Integers, most: int) -> Integers:
    return rows[:: max(1, math.ceil(len(rows) / most))]


def _failed_rows(X: Floats, y: Floats, weights: Floats, tie: Tie) -> Integers:
    """The wrong rows or, if there are none, those that need to be clear of the line and aren't."""
    failed = wrong_rows(X, y, weights, tie)
    if not failed.any():
        failed = (y != TIE_CLASS[tie]) & ~(y * scores(X, weights) > score_error(X, weights))
    return np.flatnonzero(failed)


def _decide(X: Floats, y: Floats, deadline: float, bias: bool, tie: Tie) -> Verdict:
    """When neither answer holds up, the gap is below the solver's tolerance: zoom in on it and ask again."""
    strict = y != TIE_CLASS[tie]
    if not strict.any():
        return Verdict(weights=np.zeros(X.shape[1] + 1))
    frame = Frame.around(X, bias)
    for zoom in range(_MOST_ZOOMS):
        Z = frame.rows(X, y)
        sizes = np.where(Z.any(axis=1), np.abs(Z).max(axis=1), 1.0)
        Z /= sizes[:, None]
        if (solution := _linear_program(Z, strict, deadline)) is None:
            break
        in_frame, shares = solution
        tight = np.flatnonzero(shares > 1e-11)
        is_thin = (Z[strict] @ in_frame).min() < 1e-4
        if is_thin and _is_conflict(X[tight], y[tight], (shares / sizes)[tight], strict[tight], bias):
            return Verdict(conflict=tight)
        weights = frame.weights(in_frame)
        for line in [weights] if strict.all() else [weights, _in_whole_numbers(weights)]:
            if not len(_failed_rows(X, y, line, tie)):
                return Verdict(weights=line)
        frame = Frame.around(X[tight], bias) if zoom == 0 else frame.magnified(Z[tight])
    return Verdict()


def _linear_program(Z: Floats, strict: Mask, deadline: float) -> tuple[Floats, Floats] | None:
    """Maximise t with |w| ≤ 1, z·w ≥ t for the strict rows and ≥ 0 for others. Returns w and the duals λ."""
    if (seconds := deadline - time.monotonic()) <= 0:
        return None
    result = linprog(
        c=np.r_[np.zeros(Z.shape[1]), -1.0],
        A_ub=np.column_stack([-Z, strict]),
        b_ub=np.zeros(len(Z)),
        bounds=[(-1, 1)] * Z.shape[1] + [(None, None)],
        method="highs-ds",
        options={"time_limit": seconds, "presolve": False},
    )
    return (result.x[:-1], -result.ineqlin.marginals) if result.success else None


def _is_conflict(X: Floats, y: Floats, shares: Floats, strict: Mask, bias: bool) -> bool:
    """Is Σ λ·z = 0 in every column, but for the rounding of the values that were added up?"""
    anchor = np.argmax(shares)
    Z = signed_rows(X - X[anchor] if bias else X, y, bias)
    uncertain = np.pad(uncertainty(X), [(0, 0), (1, 0)])
    terms, allowed = shares[:, None] * Z, shares[:, None] * blur(Z, uncertain + uncertain[anchor], _SLACK)
    # The solver's shares are good to about 9 digits. Least squares corrects all but one, to get the rest.
    scaled = (terms / np.where(allowed.any(axis=0), allowed.sum(axis=0), 1.0)).T
    factors, others = np.ones(len(X)), np.arange(len(X)) != anchor
    for _ in range(3):
        if (np.abs(factors @ terms) <= factors @ allowed).all():
            return bool(factors[strict].any())
        factors[others] -= np.linalg.lstsq(scaled[:, others], scaled @ factors)[0]
        factors[factors < 1e-6] = 0.0
    return False


def _in_whole_numbers(weights: Floats) -> Floats:
    """A row can lie exactly on the line (3, −1), and miss the line (1, −0.333…)."""
    ratios = [Fraction(w).limit_denominator(1000) for w in weights / (np.abs(weights).max() or 1.0)]
    multiple = min(math.lcm(*(ratio.denominator for ratio in ratios)), 2**53)
    return np.array([float(ratio * multiple) for ratio in ratios])
