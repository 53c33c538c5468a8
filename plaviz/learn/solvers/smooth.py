"""The minimum of Σ loss(y·s) + ½·strength·‖w‖² for a smooth loss, by SciPy's trust-region Newton methods."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import minimize

from plaviz.learn.arithmetic import Floats
from plaviz.learn.budget import SOLVING_BUDGET
from plaviz.learn.solvers.basis import Basis, penalised_basis
from plaviz.learn.solvers.checking import OUT_OF_PRECISION, OUT_OF_WORK, TOLERANCE, margins, require_optimal
from plaviz.learn.task import NoAnswer, Task

OfMargin = Callable[[Floats], Floats]

_AIM = 1e-10
_MOST_ITERATIONS = 500
_MOST_UNKNOWNS_FOR_A_HESSIAN = 200


class _Objective:
    """In the basis's coordinates."""

    def __init__(self, task: Task, basis: Basis, strength: float, *loss_slope_curvature: OfMargin) -> None:
        self.task, self.features, self.penalty = task, basis.features, strength * basis.norm.T @ basis.norm
        self.norm, self.strength = basis.norm, strength
        self.loss, self.slope, self.curvature = loss_slope_curvature
        self.operations, self._at, self._margins = 0, np.empty(0), np.empty(0)

    def margins(self, v: Floats) -> Floats:
        self.operations += 2 * self.features.size
        if self.operations > SOLVING_BUDGET:
            raise NoAnswer(OUT_OF_WORK)
        self.task.progress("Solving", 0.0)
        if not np.array_equal(v, self._at):
            self._at, self._margins = v.copy(), self.task.y * (self.features @ v)
        return self._margins

    def with_gradient(self, v: Floats) -> tuple[float, Floats]:
        found, w = self.margins(v), self.norm @ v
        gradient = self.features.T @ (self.task.y * self.slope(found)) + self.strength * (w @ self.norm)
        return self.loss(found).sum() + self.strength * w @ w / 2, gradient

    def hessian(self, v: Floats) -> Floats:
        return (self.features.T * self.curvature(self.margins(v))) @ self.features + self.penalty

    def hessian_times(self, v: Floats, step: Floats) -> Floats:
        return self.features.T @ (self.curvature(self.margins(v)) * (self.features @ step)) + self.penalty @ step

    def excess(self, v: Floats) -> float:
        """The share that could be gained by a step as long as v itself. It is convex, so it falls no faster."""
        value, gradient = self.with_gradient(v)
        return float(np.linalg.norm(gradient) * max(1.0, np.linalg.norm(v)) / value)


def minimise_smooth(task: Task, strength: float, loss: OfMargin, slope: OfMargin, curvature: OfMargin) -> Floats:
    basis = task.once_for_all_classes(penalised_basis, strength)
    objective, v = _Objective(task, basis, strength, loss, slope, curvature), np.zeros(basis.features.shape[1])

    def stop_at_the_optimum(v: Floats) -> None:
        if objective.excess(v) < _AIM:
            raise StopIteration

    method: dict[str, Any] = {"method": "trust-ncg", "hessp": objective.hessian_times}
    if len(v) <= _MOST_UNKNOWNS_FOR_A_HESSIAN:
        method = {"method": "trust-exact", "hess": objective.hessian}
    if objective.excess(v) >= _AIM:
        radii = {"initial_trust_radius": 4 * np.sqrt(len(task.y)), "max_trust_radius": np.inf}
        options = {"gtol": 0, "maxiter": _MOST_ITERATIONS} | radii
        v = minimize(objective.with_gradient, v, jac=True, callback=stop_at_the_optimum, options=options, **method).x
    if not objective.excess(v) <= TOLERANCE:
        raise NoAnswer(OUT_OF_PRECISION)
    weights = basis.weights_of(v)
    reached = loss(margins(task, weights)).sum() + strength * weights[1:] @ weights[1:] / 2
    require_optimal(reached, objective.with_gradient(v)[0])
    return weights
