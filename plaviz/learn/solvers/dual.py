"""The kernel SVM, through its dual: the maximum of Σα − ½‖Σ α·y·φ(x)‖² with 0 ≤ α ≤ C. It is checked by the gap.

libsvm is quick, but keeps its kernel in single precision. Where that isn't enough, Clarabel takes over.
"""

from functools import partial

import clarabel
import numpy as np
from scipy import sparse

from plaviz.errors import InputError
from plaviz.learn.arithmetic import Floats
from plaviz.learn.kernel import Kernel, Remembered, kernel_matrix
from plaviz.learn.separability import can_separate
from plaviz.learn.solvers.checking import OUT_OF_PRECISION, TOLERANCE
from plaviz.learn.solvers.hard_margin import NOT_SEPARABLE, SECONDS_TO_DECIDE, with_hard_margin
from plaviz.learn.solvers.hinge import LENGTHS, best_multiple
from plaviz.learn.solvers.libsvm import fit_libsvm
from plaviz.learn.task import NoAnswer, Task

_MOST_FOR_A_QUICK_PROOF = 1_500
_NEGLIGIBLE_SHARES = (1e-5, 1e-7, 1e-9, 0)  # of the largest α; an interior-point method leaves none at exactly 0


def maximise_dual(task: Task, kernel: Kernel, c: float) -> Floats:
    """The bias, and then α·y of each training example."""
    if c < np.inf:
        return _soft_margin(task, kernel, c)[0]
    if _is_inseparable(task, kernel):
        raise NoAnswer(NOT_SEPARABLE)
    return with_hard_margin(partial(_soft_margin, task, kernel))


def _is_inseparable(task: Task, kernel: Kernel) -> bool:
    """Where that can be proven quickly."""
    X = task.examples.X
    if kernel.kind == "rbf":  # it separates any examples, but for two equal ones of different classes
        return len(np.unique(np.column_stack([X, task.y]), axis=0)) > len(np.unique(X, axis=0))
    if kernel.kind == "polynomial":
        if len(X) > _MOST_FOR_A_QUICK_PROOF:
            return False
        X = kernel(X, X)
    return can_separate(X, task.y, seconds=SECONDS_TO_DECIDE, bias=task.fit_intercept) is False


def _soft_margin(task: Task, kernel: Kernel, c: float) -> tuple[Floats, Floats]:
    """The weights, and each example's y·s."""
    if task.fit_intercept and (found := _checked(task, kernel, c, _by_libsvm(task, kernel, c))):
        return found
    alphas = _by_clarabel(task, kernel, c)
    for share in _NEGLIGIBLE_SHARES:
        kept = np.where(alphas > share * alphas.max(), alphas, 0.0)
        if found := _checked(task, kernel, c, kept) or _checked(task, kernel, c, _refined(task, kernel, c, kept)):
            return found
    raise NoAnswer(OUT_OF_PRECISION)


def _checked(task: Task, kernel: Kernel, c: float, alphas: Floats) -> tuple[Floats, Floats] | None:
    X, y, rows = task.examples.X, task.y, np.flatnonzero(alphas)
    scores = Remembered(kernel, rows, X[rows]).weighted_sums(X, (alphas * y)[rows])
    squared_norm = max(0.0, float(alphas * y @ scores))
    for lengths in ((1,), LENGTHS[1:]):  # any other takes an α a little past C
        length, bias, objective = best_multiple(task, c, scores, squared_norm, lengths)
        # The dual bounds the optimum only where Σ α·y = 0. What is left of that sum could be worth this much.
        if objective <= (alphas.sum() - squared_norm / 2 - abs(bias * (alphas @ y))) * (1 + TOLERANCE):
            return np.append(bias, length * alphas * y) + 0.0, y * (length * scores + bias)
    return None


def _by_libsvm(task: Task, kernel: Kernel, c: float) -> Floats:
    kind = {"polynomial": "poly"}.get(kernel.kind, kernel.kind)
    options = {"C": c, "kernel": kind, "gamma": kernel.gamma, "degree": kernel.degree, "coef0": 1, "tol": 1e-6}
    alphas = np.zeros(len(task.y))
    try:
        model = fit_libsvm(task.examples, 50_000 + 30 * len(task.y), **options)
    except InputError:
        raise
    except ValueError:  # the kernel's values are past single precision
        return alphas
    alphas[model.support_] = np.abs(model.dual_coef_[0])
    return alphas


def _by_clarabel(task: Task, kernel: Kernel, c: float) -> Floats:
    """Each α is measured in units that give the matrix a diagonal of 1."""
    y, n = task.y, len(task.y)
    K = task.once_for_all_classes(kernel_matrix, kernel)[:, 1:]
    units = 1 / np.sqrt(np.where(K.diagonal() > 0, K.diagonal(), 1.0))
    quadratic, each = sparse.csc_array(np.triu(K * np.outer(y * units, y * units))), sparse.eye_array(n)
    balance = sparse.csc_array((y * units / units.max())[np.newaxis][: int(task.fit_intercept)])
    constraints = sparse.vstack([balance, -each, sparse.diags_array(units / c)], format="csc")
    limits = np.concatenate([np.zeros(balance.shape[0] + n), np.ones(n)])
    options = clarabel.DefaultSettings()
    options.verbose, options.max_threads = False, 1
    options.tol_gap_abs = options.tol_gap_rel = options.tol_feas = options.static_regularization_constant = 1e-13
    cones = [clarabel.ZeroConeT(balance.shape[0]), clarabel.NonnegativeConeT(2 * n)]
    solution = clarabel.DefaultSolver(quadratic, -units, constraints, limits, cones, options).solve()
    return np.clip(np.nan_to_num(solution.x) * units, 0, c)


def _refined(task: Task, kernel: Kernel, c: float, alphas: Floats) -> Floats:
    """The examples with an α between 0 and C lie exactly on the margin, which is a linear system in those α."""
    K, y = task.once_for_all_classes(kernel_matrix, kernel), task.y
    alphas = np.where(alphas > c * (1 - 1e-6), c, alphas)
    free = np.flatnonzero((alphas > 0) & (alphas < c))
    system = np.vstack([np.append(0.0, K[free, 0]), K[np.ix_(free, np.append(0, 1 + free))]])
    residuals = np.append(-K[0, 0] * (alphas @ y), y[free] - K[free, 1:] @ (alphas * y))
    units = 1 / np.sqrt(np.where(system.diagonal() > 0, system.diagonal(), 1.0))
    alphas[free] += y[free] * (units * np.linalg.lstsq(system * np.outer(units, units), units * residuals)[0])[1:]
    return np.clip(alphas, 0, c)
