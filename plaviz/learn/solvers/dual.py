"""The kernel SVM, through its dual: the maximum of Σα − ½‖Σ α·y·φ(x)‖² with 0 ≤ α ≤ C · cost, checked by the gap.

libsvm soon knows for most examples whether α is 0 or C. But it may need millions of steps for those near the margin, as
for the digit 8 against the rest, and it keeps its kernel in single precision. Then Clarabel solves for those examples.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import comb
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import PolynomialFeatures

from plaviz.errors import NoAnswer
from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.kernel import Kernel, Remembered, kernel_matrix
from plaviz.learn.separability import can_separate
from plaviz.learn.solvers.checking import TOLERANCE, OutOfPrecision
from plaviz.learn.solvers.hinge import LENGTHS, NOT_SEPARABLE, TOO_THIN, best_multiple
from plaviz.learn.solvers.libraries import fit_libsvm, solve_quadratic_program
from plaviz.learn.task import Task

_WORKING_SETS = np.geomspace(100, 5_000, 22).astype(int)  # Clarabel's time grows with the cube of their size
_NEGLIGIBLE = ((1e-5, np.inf), (1e-9, 1e-7), (1e-9, 1e-5), (1e-9, 1e-3))  # a share of the largest α, and y·s − 1
_LARGE_CS = (1e2, 1e4, 1e6, 1e8, 1e10, 1e12, 1e16, 1e20)
_SECONDS_TO_DECIDE = 5
_MAX_TO_SHARE_THE_KERNEL = 4_000  # examples, whose matrix takes 128 MB


def maximise_dual(task: Task, kernel: Kernel, c: float) -> Floats:
    """The bias, and then α·y of each training example. A hard margin is a soft one that no example is inside."""
    if c < np.inf:
        return _soft_margin(task, kernel, c)[0]
    if _is_inseparable(task, kernel):
        raise NoAnswer(NOT_SEPARABLE)
    with suppress(OutOfPrecision):
        for large_c in _LARGE_CS:
            weights, margins = _soft_margin(task, kernel, large_c)
            if margins.min() >= 1 - TOLERANCE:
                return weights / min(1.0, margins.min())
    raise NoAnswer(TOO_THIN)


def _is_inseparable(task: Task, kernel: Kernel) -> bool:
    """Whether no hard margin exists. Where the kernel has more features than examples, only copies can conflict."""
    X = task.examples.X
    if kernel.kind == "polynomial" and comb(X.shape[1] + kernel.degree, kernel.degree) < len(X):
        X = PolynomialFeatures(kernel.degree).fit_transform(X)
    elif kernel.kind != "linear":
        return len(np.unique(np.column_stack([X, task.y]), axis=0)) > len(np.unique(X, axis=0))
    return can_separate(X, task.y, seconds=_SECONDS_TO_DECIDE, bias=task.fit_intercept) is False


def _soft_margin(task: Task, kernel: Kernel, c: float) -> tuple[Floats, Floats]:
    """The weights, and each example's y·s. The working set grows until the answer passes, or it has all examples."""
    X, y = task.examples.X, task.y
    if task.is_one_of_many and len(y) <= _MAX_TO_SHARE_THE_KERNEL:
        K = task.once_for_all_classes(_whole_kernel, kernel)
        alphas = _by_libsvm(replace(task, examples=replace(task.examples, matrix=K)), c, kernel="precomputed")
        scores = K @ (alphas * y)
    else:
        kind = {"polynomial": "poly"}.get(kernel.kind, kernel.kind)
        alphas = _by_libsvm(task, c, kernel=kind, gamma=kernel.gamma, degree=kernel.degree, coef0=1)
        rows = np.flatnonzero(alphas)
        scores = Remembered(kernel, rows, X[rows]).weighted_sums(X, (alphas * y)[rows])
    if found := _checked(task, c, alphas, scores, TOLERANCE):
        return found
    K = task.once_for_all_classes(kernel_matrix, kernel)[:, 1:]
    for size in (*_WORKING_SETS[len(y) > 2 * _WORKING_SETS], len(y)):
        task.progress("Solving", size / len(y) / 2)
        alphas = _by_clarabel(task, K, c, alphas, _working_set(task, K, c, alphas, size))
        if size == len(y) or _checked(task, c, alphas, K @ (alphas * y), TOLERANCE / 100):
            for rounded in _with_exact_zeros(task, K, c, alphas):
                if found := _checked(task, c, rounded, K @ (rounded * y), TOLERANCE):
                    return found
    if found := _checked(task, c, alphas, K @ (alphas * y), TOLERANCE):
        return found
    raise OutOfPrecision


def _checked(task: Task, c: float, alphas: Floats, scores: Floats, tolerance: float) -> tuple[Floats, Floats] | None:
    y = task.y
    squared_norm = max(0.0, float(alphas * y @ scores))
    for lengths in ((1,), LENGTHS[1:]):  # any other takes an α a little past C
        length, bias, objective = best_multiple(task, c, scores, squared_norm, lengths)
        # The dual bounds the optimum only where Σ α·y = 0. What is left of that sum could be worth this much.
        if objective <= (alphas.sum() - squared_norm / 2 - abs(bias * (alphas @ y))) * (1 + tolerance):
            return np.append(bias, length * alphas * y) + 0.0, y * (length * scores + bias)
    return None


def _whole_kernel(X: Floats, _fit_intercept: bool, kernel: Kernel) -> Floats:
    return np.ascontiguousarray(kernel_matrix(X, False, kernel)[:, 1:])


def _by_libsvm(task: Task, c: float, **options: Any) -> Floats:
    """All zeros where it can't help: it always learns a bias."""
    alphas = np.zeros(len(task.y))
    if task.fit_intercept:
        with suppress(ValueError):  # the kernel's values are past single precision
            model = fit_libsvm(task.examples, 50_000 + 30 * len(task.y), C=c, tol=1e-6, **options)
            alphas[model.support_] = np.abs(model.dual_coef_[0])
    return alphas


def _past_the_margin(task: Task, K: Floats, alphas: Floats) -> Floats:
    """y·s − 1 of each example, with the best bias."""
    scores = K @ (alphas * task.y)
    return task.y * (scores + best_multiple(task, 1.0, scores, 0.0, (1,))[1]) - 1


def _working_set(task: Task, K: Floats, c: float, alphas: Floats, size: int) -> Integers:
    """At the optimum α is 0 outside the margin and C inside. Half are the furthest from that, half on the margin."""
    past = _past_the_margin(task, K, alphas)
    is_zero, is_c = alphas <= 1e-9 * alphas.max(), alphas > c * task.costs * (1 - 1e-9)
    violations = np.select([is_zero, is_c], [-past, past], np.abs(past))
    worst = np.argsort(-violations, kind="stable")[: size // 2]
    nearest = np.lexsort([np.abs(past), is_zero | is_c])
    return np.append(worst, nearest[~np.isin(nearest, worst)][: size - len(worst)])


def _by_clarabel(task: Task, K: Floats, c: float, alphas: Floats, rows: Integers) -> Floats:
    """The best α for these rows, while the others stay. Each is measured in units that give K a diagonal of 1."""
    alphas, y, n, equalities = alphas.copy(), task.y[rows], len(rows), int(task.fit_intercept)
    alphas[rows] = 0
    others, diagonal, most = alphas * task.y, K.diagonal()[rows], c * task.costs[rows]
    units = 1 / np.sqrt(np.where(diagonal > 0, diagonal, 1.0))
    quadratic = sparse.csc_array(np.triu(K[np.ix_(rows, rows)] * np.outer(y * units, y * units)))
    linear = units * (y * (K @ others)[rows] - 1)
    balance = sparse.csc_array((y * units / units.max())[np.newaxis][:equalities])
    constraints = sparse.vstack([balance, -sparse.eye_array(n), sparse.diags_array(units / most)], format="csc")
    limits = np.repeat([-others.sum() / units.max(), 0, 1], [equalities, n, n])
    solution = solve_quadratic_program(quadratic, linear, constraints, limits, aim=1e-13, equalities=equalities)
    alphas[rows] = np.clip(np.nan_to_num(solution.x) * units, 0, most)
    return alphas


def _with_exact_zeros(task: Task, K: Floats, c: float, alphas: Floats) -> Iterator[Floats]:
    """An interior-point method leaves no α at exactly 0, which would make every example a support vector."""
    past = _past_the_margin(task, K, alphas)
    for share, width in _NEGLIGIBLE:
        kept = np.where((past > width) | (alphas < share * alphas.max()), 0.0, alphas)
        yield _on_the_margin(task, K, c, kept)
        yield kept


def _on_the_margin(task: Task, K: Floats, c: float, alphas: Floats) -> Floats:
    """The examples with an α between 0 and C lie exactly on the margin, which is a linear system in those α.

    With a large C, or on the unscaled credit data, α's that were rounded to 0 fail the check without this.
    """
    y, most = task.y, c * task.costs
    alphas = np.where(alphas > most * (1 - 1e-6), most, alphas)
    free = np.flatnonzero((alphas > 0) & (alphas < most))
    system = np.pad(K[np.ix_(free, free)], (1, 0), constant_values=task.fit_intercept)
    system[0, 0] = 0
    residuals = np.append(-(alphas @ y) * task.fit_intercept, y[free] - K[free] @ (alphas * y))
    units = 1 / np.sqrt(np.where(system.diagonal() > 0, system.diagonal(), 1.0))
    alphas[free] += y[free] * (units * np.linalg.lstsq(system * np.outer(units, units), units * residuals)[0])[1:]
    return np.clip(alphas, 0, most)
