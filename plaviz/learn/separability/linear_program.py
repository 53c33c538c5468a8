"""Are the examples linearly separable? A linear program answers, and its answer is checked.

With z = y·(1, x), exactly one of two things exists (Gordan's theorem): weights w with z·w > 0 for every example, or
multipliers λ ≥ 0, not all 0, with Σ λ·z = 0. In the second case the convex hulls of the two classes meet, and we call
the examples with λ > 0 a conflict.
"""

from collections.abc import Callable
from dataclasses import dataclass
from time import thread_time

import numpy as np
from scipy.linalg import norm
from scipy.optimize import OptimizeResult, linprog

from plaviz.learn.arithmetic import Floats, Integers, scores
from plaviz.learn.separability.rounding import sides, tolerance, value_error

_OUT_OF_TIME = 1


@dataclass(frozen=True)
class Certificate:
    """Separating weights of length 1 prove `True`, and the indexes of a conflict prove `False`."""

    separable: bool | None = None
    weights: Floats | None = None
    conflict: Integers | None = None


def can_separate(X: Floats, y: Floats, *, seconds: float, bias: bool = True) -> bool | None:
    """Do weights with a margin above 0 exist? None is undecided."""
    return separate(X, y, thread_time() + seconds, bias).separable


def separate(X: Floats, y: Floats, deadline: float, bias: bool = True) -> Certificate:
    """Solve for a sample of the examples, and add those that the answer misclassifies until there are none."""
    batch = int(np.clip(100_000 // X.shape[1], 20, 100 + 4 * X.shape[1]))
    sample = np.arange(0, len(X), len(X) // batch + 1)
    while (found := _solve(X[sample], y[sample], deadline, bias)).weights is not None:
        if not len(failed := np.flatnonzero(sides(X, found.weights) != y)):
            return found
        worst_first = np.argsort((y * scores(X, found.weights))[failed], kind="stable")
        sample = np.union1d(sample, failed[worst_first[:batch]])
    return found if found.conflict is None else Certificate(False, conflict=sample[found.conflict])


def _solve(X: Floats, y: Floats, deadline: float, bias: bool) -> Certificate:
    """Maximise t, with z·w ≥ t for every example and each weight between −1 and 1. The duals are λ."""
    Z, unscale = scaled_examples(X, y, bias)
    stretch: Floats | None = None
    for _ in range(4):
        sizes = np.where(Z.any(axis=1), np.abs(Z).max(axis=1), 1.0)
        result = _maximise_least_product(Z / sizes[:, None], deadline)
        if thread_time() >= deadline or not result.success:
            break
        duals = -result.ineqlin.marginals
        used = np.flatnonzero(duals > 1e-11)
        if result.x[-1] < 1e-4 and _is_conflict(X[used], y[used], (duals / sizes)[used], bias):
            return Certificate(False, conflict=used)
        weights = unscale(result.x[:-1] if stretch is None else stretch @ result.x[:-1])
        weights /= norm(weights) or 1.0
        if (sides(X, weights) == y).all():
            return Certificate(True, weights)
        # The gap is below the solver's tolerance, so stretch the directions in which these examples are thin.
        _, widths, directions = np.linalg.svd(Z[used] / sizes[used, None])
        more = directions.T / np.maximum(np.pad(widths, (0, len(directions) - len(widths))), 1e-4)
        Z, stretch = Z @ more, more if stretch is None else stretch @ more
    return Certificate()


def _maximise_least_product(Z: Floats, deadline: float) -> OptimizeResult:
    """HiGHS's limit is on the wall's clock. If a busy machine has used that up, it gets a longer one."""
    for patience in 4.0 ** np.arange(4):
        result = linprog(
            c=np.r_[np.zeros(Z.shape[1]), -1.0],
            A_ub=np.column_stack([-Z, np.ones(len(Z))]),
            b_ub=np.zeros(len(Z)),
            bounds=[(-1, 1)] * Z.shape[1] + [(None, None)],
            options={"time_limit": patience * max(0.0, deadline - thread_time()), "presolve": False},
        )
        if result.status != _OUT_OF_TIME or thread_time() >= deadline:
            break
    return result


def signed_examples(X: Floats, y: Floats, bias: bool) -> Floats:
    """z = y·(1, x) for each example. Without a bias, the 1 is a 0."""
    return y[:, None] * np.column_stack([np.full(len(X), float(bias)), X])


def scaled_examples(X: Floats, y: Floats, bias: bool = True) -> tuple[Floats, Callable[[Floats], Floats]]:
    """The z of the examples without units or offsets, and a function that takes weights for them back to X's units."""
    # With medians, one outlier can't squeeze the other examples into a point.
    centre = np.sort(X, axis=0)[len(X) // 2] * bias
    distances = np.sort(np.abs(X - centre), axis=0)
    scale = distances[(len(X) - 1 + (distances == 0).sum(axis=0)) // 2, np.arange(X.shape[1])]
    # Dividing by a power of two rounds nothing. A constant column gets the weight 0.
    scale = np.where(scale > 0, 2 ** np.floor(np.log2(np.maximum(scale, 1e-150))), np.inf)

    def unscale(weights: Floats) -> Floats:
        return np.r_[weights[0] * bias - (weights[1:] / scale) @ centre, weights[1:] / scale]

    return signed_examples((X - centre) / scale, y, bias), unscale


def _is_conflict(X: Floats, y: Floats, multipliers: Floats, bias: bool) -> bool:
    """Is Σ λ·z = 0 in every column, apart from the rounding of the values?"""
    origin, errors = np.argmax(multipliers), np.pad(value_error(X), [(0, 0), (1, 0)])
    Z = signed_examples(X - X[origin] * bias, y, bias)
    allowed = tolerance(Z, errors + errors[origin], relative=1e-14)
    # The solver's λ has about 9 correct digits. Least squares supplies the others, while the largest λ stays fixed.
    terms = multipliers[:, None] * Z / np.where(allowed.any(axis=0), multipliers @ allowed, 1.0)
    factors, others = np.ones(len(X)), np.arange(len(X)) != origin
    for _ in range(3):
        if (np.abs(factors * multipliers @ Z) <= factors * multipliers @ allowed).all():
            return True
        factors[others] -= np.linalg.lstsq(terms[others].T, factors @ terms)[0]
        factors[factors < 1e-6] = 0.0
    return False
