"""The minimum of ½‖w‖² + C·Σ max(0, 1 − y·s), by Clarabel's interior-point method."""

import clarabel
import numpy as np
from scipy import sparse

from plaviz.learn.arithmetic import Floats
from plaviz.learn.solvers.basis import Basis, penalised_basis
from plaviz.learn.solvers.checking import OUT_OF_PRECISION, TOLERANCE, margins
from plaviz.learn.task import NoAnswer, Task

_ROUNDS = 6
_AIM = 1e-10
_ANSWERS = (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved)


def minimise_hinge(task: Task, c: float) -> Floats:
    """The answer is checked by its duality gap.

    The solver's tolerances are absolute for a small objective, and large features make it 10⁻¹⁵. So each round
    measures it in what the round before has reached.
    """
    basis, unit = task.once_for_all_classes(penalised_basis, 1.0), c

    def objective(weights: Floats) -> float:
        return float(weights[1:] @ weights[1:] / 2 + c * np.maximum(0, 1 - margins(task, weights)).sum())

    best = np.append(np.sign(task.y.sum()) * task.fit_intercept, np.zeros(task.examples.X.shape[1]))
    for _ in range(_ROUNDS):
        # No multiplier exceeds twice the objective, so a C above that changes nothing but the solver's accuracy.
        v, lower_bound = _solve(task, basis, min(c, 4 * objective(best)), unit)
        weights = basis.weights_of(v)
        # Slightly longer weights clear a margin that rounding has left at 0.999999.
        best = min([best, *(weights * (1 + more) for more in (0, 1e-9, 1e-7, 1e-5))], key=objective)
        if objective(best) > _AIM / TOLERANCE * unit and objective(best) <= lower_bound * (1 + TOLERANCE):
            return best
        unit = min(c, objective(best))
    raise NoAnswer(OUT_OF_PRECISION)


def _solve(task: Task, basis: Basis, c: float, unit: float) -> tuple[Floats, float]:
    """The coordinates, and the dual's objective. The unknowns are those, and each example's hinge loss."""
    (n, unknowns), each = basis.features.shape, sparse.eye_array(len(task.y))
    quadratic = sparse.block_diag([np.triu(basis.norm.T @ basis.norm / unit), sparse.csc_array((n, n))], format="csc")
    constraints = -sparse.block_array([[task.y[:, np.newaxis] * basis.features, each], [None, each]], format="csc")
    options = clarabel.DefaultSettings()
    options.verbose, options.max_threads = False, 1
    options.tol_gap_abs = options.tol_gap_rel = options.tol_feas = _AIM
    linear, limits = np.repeat([0.0, c / unit], [unknowns, n]), np.repeat([-1.0, 0.0], n)
    solver = clarabel.DefaultSolver(quadratic, linear, constraints, limits, [clarabel.NonnegativeConeT(2 * n)], options)
    task.progress("Solving", 0.0)
    solution = solver.solve()
    return np.array(solution.x[:unknowns]), unit * solution.obj_val_dual if solution.status in _ANSWERS else 0.0
