"""The minimum of ½‖w‖² + C·Σ max(0, 1 − y·s). An answer is checked by its duality gap.

Clarabel's interior-point method finds it whatever the features' units. On a large table libsvm is tried first: it is
far quicker where it works, which is where the features are scaled.
"""

from collections.abc import Sequence

import clarabel
import numpy as np
from scipy import sparse

from plaviz.learn.arithmetic import Floats
from plaviz.learn.separability import can_separate
from plaviz.learn.solvers.basis import Basis, penalised_basis
from plaviz.learn.solvers.checking import OUT_OF_PRECISION, TOLERANCE, margins, without_noise
from plaviz.learn.solvers.hard_margin import NOT_SEPARABLE, SECONDS_TO_DECIDE, with_hard_margin
from plaviz.learn.solvers.libsvm import fit_libsvm
from plaviz.learn.task import NoAnswer, Task

LENGTHS = (0, 1, 1 + 1e-9, 1 + 1e-7, 1 + 1e-6, 1 + 1e-5)
_ROUNDS = 8
_AIM = 1e-10
_MOST_SURPRISE = 100  # by this factor an answer's scores and objective may differ from what its round expected
_OPERATIONS_PER_PRODUCT = 20  # Clarabel factorises some 30 times, and not at the speed of a matrix product
_OPERATIONS_PER_CELL = 2_000
_SMALL_WORK = 5 * 10**7
_LARGEST_FOR_LIBSVM = 1e6


def minimise_hinge(task: Task, c: float) -> Floats:
    def with_margins(finite_c: float) -> tuple[Floats, Floats]:
        return (weights := _soft_margin(task, finite_c)), margins(task, weights)

    if c < np.inf:
        return _soft_margin(task, c)
    if can_separate(task.examples.X, task.y, seconds=SECONDS_TO_DECIDE, bias=task.fit_intercept) is False:
        raise NoAnswer(NOT_SEPARABLE)
    return _exactly_on_the_margin(task, with_hard_margin(with_margins))


def _exactly_on_the_margin(task: Task, weights: Floats) -> Floats:
    """The shortest w that gives the nearest examples y·s = 1, if that is a solution too. It has all its digits."""
    is_nearest = margins(task, weights) < 1 + 1e-3
    X, y = task.examples.X[is_nearest], task.y[is_nearest]
    centre, mean = (X.mean(axis=0), y.mean()) if task.fit_intercept else (np.zeros(X.shape[1]), 0.0)
    w = np.linalg.lstsq(X - centre, y - mean)[0]
    exact = np.append(mean - centre @ w, w)
    is_as_good = margins(task, exact).min() > 1 - 1e-9 and w @ w <= weights[1:] @ weights[1:] * (1 + 1e-9)
    return without_noise(exact, 1e-3 * np.abs(exact).max()) if is_as_good else weights


def _soft_margin(task: Task, c: float) -> Floats:
    if _clarabel_operations(task) > _SMALL_WORK and (weights := _by_libsvm(task, c)) is not None:
        return weights
    return _by_clarabel(task, c)


def _clarabel_operations(task: Task) -> int:
    X = task.examples.X
    return len(X) * (_OPERATIONS_PER_PRODUCT * min(X.shape) ** 2 + _OPERATIONS_PER_CELL * (5 + min(X.shape)))


def _objective(task: Task, c: float, weights: Floats) -> float:
    return float(weights[1:] @ weights[1:] / 2 + c * np.maximum(0, 1 - margins(task, weights)).sum())


def _best_of(task: Task, c: float, found: Floats) -> Floats:
    w = found[1:]
    length, bias, _ = best_multiple(task, c, task.examples.X @ w, float(w @ w))
    return np.append(bias, length * w + 0.0)


def best_multiple(
    task: Task, c: float, scores: Floats, squared_norm: float, lengths: Sequence[float] = LENGTHS
) -> tuple[float, float, float]:
    """For a w with these scores before the bias: the best of a few lengths, its bias, and its objective.

    Slightly longer weights clear a margin that rounding has left at 0.999999. On XOR the optimum has no w at all.
    """
    candidates = []
    for length in lengths:
        # Each example's loss has a corner at one bias. Between two of them may lie equal optima, so take the middle.
        corners, positives = np.sort(task.y - length * scores), int(np.sum(task.y > 0))
        bias = float(corners[max(0, positives - 1) : positives + 1].mean()) if task.fit_intercept else 0.0
        losses = np.maximum(0, 1 - task.y * (length * scores + bias))
        candidates.append((length, bias, float(length**2 * squared_norm / 2 + c * losses.sum())))
    return min(candidates, key=lambda candidate: candidate[2])


def _by_libsvm(task: Task, c: float) -> Floats | None:
    X = task.examples.X
    if not task.fit_intercept or max(X.max(), -X.min()) > _LARGEST_FOR_LIBSVM:
        return None
    model = fit_libsvm(task.examples, 20_000 + 20 * len(X), kernel="linear", C=c, tol=1e-7)
    [w], weights = model.coef_, _best_of(task, c, np.append(model.intercept_, model.coef_))
    lower_bound = np.abs(model.dual_coef_).sum() - w @ w / 2
    return weights if _objective(task, c, weights) <= lower_bound * (1 + TOLERANCE) else None


def _by_clarabel(task: Task, c: float) -> Floats:
    """Its tolerances hold only for unknowns and an objective of about 1.

    With large features the objective may be 10⁻¹⁵, and far examples score 10⁹. It then reports an optimum that is
    none. So each round measures both in what the round before has found, until a round finds what it expected.
    """
    X, unit, sizes = task.examples.X, c, np.ones(len(task.y))
    basis = task.once_for_all_classes(penalised_basis, 1 / unit)
    for _ in range(_ROUNDS):
        # No multiplier exceeds twice the objective, so a larger C would change nothing but the accuracy.
        v, lower_bound = _solve(basis, task.y, sizes, min(c / unit, 4.0), unit)
        weights = _best_of(task, c, basis.weights_of(v))
        reached, found = _objective(task, c, weights), np.maximum(1, np.abs(margins(task, weights)))
        is_as_expected = max(unit / reached, (found / sizes).max()) < _MOST_SURPRISE
        if is_as_expected and reached <= lower_bound * (1 + TOLERANCE):
            return weights
        unit, sizes = min(c, reached), found
        basis = penalised_basis(X, task.fit_intercept, 1 / unit, 1 / sizes)
    raise NoAnswer(OUT_OF_PRECISION)


def _solve(basis: Basis, y: Floats, sizes: Floats, c: float, unit: float) -> tuple[Floats, float]:
    """The coordinates, and the dual's objective. The unknowns are those and each example's loss, over its size."""
    (n, unknowns), each = basis.features.shape, sparse.eye_array(len(y))
    quadratic = sparse.block_diag([np.triu(basis.norm.T @ basis.norm / unit), sparse.csc_array((n, n))], format="csc")
    scored = [y[:, np.newaxis] * basis.features, sparse.diags_array(1 / sizes)]
    constraints, limits = -sparse.block_array([scored, [None, each]], format="csc"), np.append(-1 / sizes, np.zeros(n))
    options = clarabel.DefaultSettings()
    options.verbose, options.max_threads, options.equilibrate_enable = False, 1, False
    options.tol_gap_abs = options.tol_gap_rel = options.tol_feas = options.static_regularization_constant = _AIM
    linear, cones = np.repeat([0.0, c], [unknowns, n]), [clarabel.NonnegativeConeT(2 * n)]
    solution = clarabel.DefaultSolver(quadratic, linear, constraints, limits, cones, options).solve()
    is_solved = solution.status in (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved)
    return np.nan_to_num(solution.x[:unknowns]), unit * solution.obj_val_dual if is_solved else 0.0
