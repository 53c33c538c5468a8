"""The minimum of a smooth loss + strength·‖w‖₁, with weights that are exactly 0.

L-BFGS-B finds roughly which weights are 0 and the others' signs. With those fixed the objective is smooth, and Newton's
steps finish it. The answer is checked by a duality gap.

scikit-learn can't stand in: `liblinear` penalises the bias, `saga` crawls on unscaled features, and `Lasso` stops 50%
above the optimum on the unscaled irises at degree 6.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, minimize

from plaviz.learn.arithmetic import Floats
from plaviz.learn.solvers.checking import TOLERANCE, OutOfPrecision, without_noise
from plaviz.learn.solvers.losses import SmoothLoss
from plaviz.learn.task import Task

_TARGET_GAP = 1e-10  # the gap, as a share of the objective
_ROUGH_STEPS = 300
_MAX_STEPS = 1_000
_DAMPING = 1e-12


def minimise_l1(task: Task, loss: SmoothLoss, strength: float) -> Floats:
    """The rows of weights. It works on standardised columns, each with its own cost."""
    features, centre, spreads = task.once_for_all_classes(_standardised)
    problem = _Problem(task, loss, features, np.append(0.0, strength / spreads))
    v = problem.roughly()
    for _ in range(_MAX_STEPS):
        value, gradient = problem.value_and_gradient(v)
        if (
            problem.gap(v, value, gradient) <= _TARGET_GAP * value
            or (better := problem.stepped(v, value, gradient)) is None
        ):
            break
        v = better
    value, gradient = problem.value_and_gradient(v)
    if not problem.gap(v, value, gradient) <= TOLERANCE * value:
        raise OutOfPrecision
    v = without_noise(v, 1e-2)
    return np.column_stack([v[:, 0] - v[:, 1:] / spreads @ centre, v[:, 1:] / spreads])


def _standardised(X: Floats, fit_intercept: bool) -> tuple[Floats, Floats, Floats]:
    centre = X.mean(axis=0) if fit_intercept else np.zeros(X.shape[1])
    spreads = np.sqrt(np.mean((X - centre) ** 2, axis=0))
    spreads[spreads == 0] = 1.0
    return np.column_stack([np.full(len(X), float(fit_intercept)), (X - centre) / spreads]), centre, spreads


@dataclass
class _Problem:
    task: Task
    loss: SmoothLoss
    features: Floats
    costs: Floats  # of a unit of each column's weight

    def value_and_gradient(self, v: Floats) -> tuple[float, Floats]:
        """The gradient is the loss's alone."""
        self.task.progress("Solving", 0)
        examples, scores = self.task.examples, self.features @ v.T
        value = self.loss.total(examples, scores) + float(np.sum(self.costs * np.abs(v)))
        return value, self.loss.gradient(examples, scores).T @ self.features

    def gap(self, v: Floats, value: float, gradient: Floats) -> float:
        """The loss lies above its tangent, and the optimum's penalty is less than this objective."""
        excess = max(0.0, float(np.max(np.abs(gradient[:, 1:]) / self.costs[1:])) - 1)
        by_bias = np.abs(gradient[:, 0]) @ (1 + np.abs(v[:, 0]))
        return float(np.sum(gradient * v + self.costs * np.abs(v))) + value * excess + 2 * by_bias

    def roughly(self) -> Floats:
        """Each weight is the difference of two parts that are at least 0."""
        shape = (2, self.task.examples.rows_of_weights, len(self.costs))

        def objective(flat: Floats) -> tuple[float, Floats]:
            plus, minus = flat.reshape(shape)
            value, gradient = self.value_and_gradient(plus - minus)
            overlap = 2 * np.sum(self.costs * np.minimum(plus, minus))
            return value + overlap, np.ravel([self.costs + gradient, self.costs - gradient])

        start, options = np.zeros(shape).ravel(), {"maxfun": _ROUGH_STEPS}
        plus, minus = minimize(objective, start, jac=True, bounds=Bounds(0), options=options).x.reshape(shape)
        return plus - minus

    def stepped(self, v: Floats, value: float, gradient: Floats) -> Floats | None:
        """A step of Newton's that changes no sign. A weight that it takes to 0 stops there."""
        signs = np.where(v != 0, np.sign(v), -np.sign(gradient))
        slopes = gradient + self.costs * signs
        is_free = (v != 0) | (np.abs(gradient) > self.costs)
        curvature = self.loss.curvature(self.task.examples, self.features @ v.T)
        step = np.zeros_like(v)
        while is_free.any():
            hessian = curvature.hessian(self.features, *np.nonzero(is_free))
            step[:] = 0
            step[is_free] = np.linalg.solve(hessian + _DAMPING * hessian.max() * np.eye(len(hessian)), -slopes[is_free])
            if not (is_backwards := (v == 0) & (step * signs < 0) & (self.costs > 0)).any():
                break
            is_free &= ~is_backwards
        with np.errstate(divide="ignore", invalid="ignore"):
            to_zero = np.where((v * step < 0) & (self.costs > 0), -v / step, np.inf)
        # Tried in turn: as far as the first weight that reaches 0, if that is on the way, and then ever shorter steps.
        for length in (1.0, *(min(1.0, to_zero.min()) * 0.5 ** np.arange(40))):
            moved = np.where(to_zero <= length, 0.0, v + length * step)
            lower, flatter = self.value_and_gradient(moved)
            is_nearer = (
                lower <= value * (1 + 1e-15) and self.gap(moved, lower, flatter) < self.gap(v, value, gradient) / 2
            )
            if lower < value or is_nearer:
                return moved
        return None
