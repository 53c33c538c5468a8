"""The minimum of ½‖w‖² + C·Σ max(0, 1 − y·s). An answer is checked by its duality gap.

Clarabel's interior-point method finds it. On a large table augmented.py is tried first: it is far quicker, and works
unless the features are very badly scaled.
"""

from collections.abc import Sequence

import clarabel
import numpy as np
from scipy import sparse

from plaviz.errors import NoAnswer
from plaviz.learn.arithmetic import MAX_DENSE_CELLS, Floats
from plaviz.learn.separability import can_separate, maximum_margin
from plaviz.learn.solvers.augmented import by_augmented_lagrangian
from plaviz.learn.solvers.basis import Basis, penalised_basis
from plaviz.learn.solvers.checking import TOLERANCE, OutOfPrecision, margins, without_noise
from plaviz.learn.solvers.libraries import solve_quadratic_program
from plaviz.learn.task import Task

NOT_SEPARABLE = "A hard margin needs a boundary that separates the training examples, and none does. Choose a finite C."
TOO_THIN = "If a boundary separates the training examples, its margin is too thin to compute. Choose a finite C."
LENGTHS = (0, 1, 1 + 1e-9, 1 + 1e-7, 1 + 1e-6, 1 + 1e-5)
_ROUNDS = 8
_FLAT = 1e-6
_TARGET_GAP = 1e-10
_MAX_MISMATCH = 100  # by this factor an answer's scores and objective may differ from what its round expected
_SMALL_WORK = 2_500_000  # Clarabel does that in about 0.05 s
_MANY_FEATURES, _LARGE_C = 100, 1e4  # on the reviews' words, `maximum_margin` takes ten times as long
_MAX_FOR_CLARABEL = 50_000  # examples


def minimise_hinge(task: Task, c: float) -> Floats:
    if c == np.inf:
        return _hard_margin(task)
    n, rank = len(task.y), min(task.examples.matrix.shape)
    if n * (rank**2 + 100 * rank + 500) > _SMALL_WORK and (weights := _fast_path(task, c)) is not None:
        return weights
    if n > _MAX_FOR_CLARABEL or task.examples.cells > MAX_DENSE_CELLS:
        raise OutOfPrecision
    return _by_clarabel(task, c)


def _hard_margin(task: Task) -> Floats:
    """The maximum-margin separator, at the length that gives the nearest examples y·s = 1."""
    if min(task.examples.matrix.shape) > _MANY_FEATURES:
        weights = _fast_path(task, _LARGE_C)
        if weights is not None and (least := margins(task, weights).min()) >= 1 - TOLERANCE:
            return weights / least
    X, y = task.examples.X, task.y
    found = maximum_margin(X, y, seconds=np.inf, fit_intercept=task.fit_intercept)
    if found and found.is_exact:
        return without_noise(found.weights, 1e-3) / found.margin
    is_inseparable = not found and can_separate(X, y, seconds=np.inf, bias=task.fit_intercept) is False
    raise NoAnswer(NOT_SEPARABLE if is_inseparable else TOO_THIN)


def _objective(task: Task, c: float, weights: Floats) -> float:
    return float(weights[1:] @ weights[1:] / 2 + c * np.sum(task.costs * np.maximum(0, 1 - margins(task, weights))))


def _best_of(task: Task, c: float, found: Floats) -> Floats:
    w = found[1:]
    length, bias, _ = best_multiple(task, c, task.examples.matrix @ w, float(w @ w))
    return np.append(bias, length * w + 0.0)


def best_multiple(
    task: Task, c: float, scores: Floats, squared_norm: float, lengths: Sequence[float] = LENGTHS
) -> tuple[float, float, float]:
    """Try a few multiples of a w that gives these scores. Returns the best factor, its bias and its objective.

    Slightly longer weights clear a margin that rounding has left at 0.999999. On XOR the optimum has no w at all.
    """
    candidates = []
    for length in lengths:
        bias = _best_bias(task, length * scores) if task.fit_intercept else 0.0
        losses = task.costs * np.maximum(0, 1 - task.y * (length * scores + bias))
        candidates.append((length, bias, float(length**2 * squared_norm / 2 + c * losses.sum())))
    return min(candidates, key=lambda candidate: candidate[2])


def _best_bias(task: Task, scores: Floats) -> float:
    """Each example's loss has a corner at one bias. Between two of them may lie equal optima, so take the middle."""
    order = np.argsort(corners := task.y - scores)
    slopes = np.cumsum(task.costs[order]) - task.costs[task.y > 0].sum()  # of the total loss, past each corner
    first, last = np.searchsorted(slopes, [-_FLAT, _FLAT])
    return float(corners[order[first : last + 1]].mean())


def _fast_path(task: Task, c: float) -> Floats | None:
    found, lower_bound = by_augmented_lagrangian(task, c)
    weights = _best_of(task, c, found)
    return weights if _objective(task, c, weights) <= lower_bound * (1 + TOLERANCE) else None


def _by_clarabel(task: Task, c: float) -> Floats:
    """Its tolerances hold only for unknowns and an objective of about 1.

    With large features the objective may be 10⁻¹⁵, and far examples score 10⁹. It then reports an optimum that is
    none: on the unscaled penguins at degree 2, 23% too high. So each round measures both in what the round before has
    found, until a round finds what it expected.
    """
    X, sizes = task.examples.X, np.ones(len(task.y))
    unit = largest_c = c * task.costs.max()
    basis = task.once_for_all_classes(penalised_basis, 1 / unit)
    for _ in range(_ROUNDS):
        # No multiplier exceeds twice the objective, so a larger C would change nothing but the accuracy.
        v, lower_bound = _solve(basis, task.y, sizes, np.minimum(task.costs * c / unit, 4.0), unit)
        weights = _best_of(task, c, basis.weights_of(v))
        reached, found = _objective(task, c, weights), np.maximum(1, np.abs(margins(task, weights)))
        is_as_expected = max(unit / reached, (found / sizes).max()) < _MAX_MISMATCH
        if is_as_expected and reached <= lower_bound * (1 + TOLERANCE):
            return weights
        unit, sizes = min(largest_c, reached), found
        basis = penalised_basis(X, task.fit_intercept, 1 / unit, 1 / sizes)
    raise OutOfPrecision


def _solve(basis: Basis, y: Floats, sizes: Floats, costs: Floats, unit: float) -> tuple[Floats, float]:
    """The coordinates, and the dual's objective. The unknowns are those and each example's loss, over its size."""
    (n, unknowns), each = basis.features.shape, sparse.eye_array(len(y))
    quadratic = sparse.block_diag([np.triu(basis.norm.T @ basis.norm / unit), sparse.csc_array((n, n))], format="csc")
    scored = [y[:, np.newaxis] * basis.features, sparse.diags_array(1 / sizes)]
    constraints, limits = -sparse.block_array([scored, [None, each]], format="csc"), np.append(-1 / sizes, np.zeros(n))
    linear = np.append(np.zeros(unknowns), costs)
    solution = solve_quadratic_program(quadratic, linear, constraints, limits, aim=_TARGET_GAP, rescale=False)
    is_solved = solution.status in (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved)
    return np.nan_to_num(solution.x[:unknowns]), unit * solution.obj_val_dual if is_solved else 0.0
