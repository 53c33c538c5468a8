"""The SVM on a large table, dense or sparse, by the augmented Lagrangian method.

It rounds off the hinge's corner, so that Newton's method applies. Each round then moves every example's corner by its
multiplier α, and makes it sharper. liblinear would penalise the bias, and libsvm takes the square of the examples.
"""

from dataclasses import dataclass

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.solvers.losses import Curvature
from plaviz.learn.solvers.newton_cg import NewtonCG
from plaviz.learn.task import Task

_MAX_ROUNDS = 40
_MAX_STEPS = 50  # in a round
_ON_THE_MARGIN = 1e-6


@dataclass(frozen=True, eq=False)
class _RoundedHinge:
    alphas: Floats
    most: Floats  # C · cost
    sharpness: float

    def multipliers(self, examples: Examples, scores: Floats) -> Floats:
        wanted = self.alphas + self.sharpness * (1 - examples.targets * scores)
        return np.minimum(np.maximum(wanted, 0, out=wanted), self.most, out=wanted)

    def gradient(self, examples: Examples, scores: Floats) -> Floats:
        return -examples.targets * self.multipliers(examples, scores)

    def curvature(self, examples: Examples, scores: Floats) -> Curvature:
        alphas = self.multipliers(examples, scores)
        return Curvature(np.where((alphas > 0) & (alphas < self.most), self.sharpness, 0.0), np.zeros(scores.shape))


def by_augmented_lagrangian(task: Task, c: float) -> tuple[Floats, float]:
    """The weights, and the dual's objective, which the optimum can't be below."""
    most = c * task.costs[:, np.newaxis]
    loss = _RoundedHinge(np.zeros(most.shape), most, min(c / 2, 0.1))
    newton = NewtonCG(task, loss, 1.0, np.zeros((1, 1 + task.examples.width)), damps=False)
    for _ in range(_MAX_ROUNDS):
        for _ in range(_MAX_STEPS):
            has_moved, alphas = newton.step(), np.abs(newton.slopes)
            change = alphas - loss.alphas
            # A round needs to be only as exact as its change of α is small.
            if not has_moved or np.vdot(newton.gradient, newton.gradient) <= np.vdot(change, change) / loss.sharpness:
                break
        if np.abs(change).max() <= _ON_THE_MARGIN * loss.sharpness or not has_moved:
            break
        loss = _RoundedHinge(alphas, most, loss.sharpness * 4)
        newton.use(loss)
    return newton.weights[0], _dual_objective(task, alphas[:, 0])


def _dual_objective(task: Task, alphas: Floats) -> float:
    """With a bias it is a bound only if both classes' α have the same sum, so the larger is scaled down."""
    sums = np.bincount(task.examples.class_indexes, alphas, minlength=2)
    if task.fit_intercept:
        alphas = alphas * (sums.min() / sums.clip(1e-300))[task.examples.class_indexes]
    w = (alphas * task.y) @ task.examples.matrix
    return float(alphas.sum() - w @ w / 2)
