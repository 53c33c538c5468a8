"""The minimum of a convex loss + ½·strength·‖w‖² on a large table, dense or sparse, by the Newton-CG method.

Conjugate gradients find each of Newton's steps from products with the table alone. scikit-learn's `newton-cg` has no
preconditioner, takes no other loss, and can't stop at our checks.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from plaviz.learn.arithmetic import Examples, Floats, Matrix
from plaviz.learn.solvers.losses import Curvature
from plaviz.learn.solvers.preconditioner import DAMPING, Columns, Preconditioner, preconditioner
from plaviz.learn.task import Task

_STALE_AFTER = 20  # products; then a new preconditioner pays
_MAX_LENGTHS = 50


class ConvexLoss(Protocol):
    def gradient(self, examples: Examples, scores: Floats) -> Floats: ...

    def curvature(self, examples: Examples, scores: Floats) -> Curvature: ...


class NewtonCG:
    """`v` has the rows of weights. Its bias is the score at the examples' centre, which hardly depends on w."""

    def __init__(self, task: Task, loss: ConvexLoss, strength: float, weights: Floats, damps: bool = True) -> None:
        self.task, self.strength = task, strength
        if Columns not in task.shared:
            task.shared[Columns] = Columns(task.examples.matrix, task.fit_intercept)
        self.columns: Columns = task.shared[Columns]
        self.v = np.column_stack([weights[:, 0] + weights[:, 1:] @ self.columns.centre, weights[:, 1:]])
        self.scores = self._scores(task.examples.matrix, self.v)
        self._preconditioner: Preconditioner | None = None
        self._damps, self._damping, self._steps = damps, 0.0, 0
        self.use(loss)

    @property
    def weights(self) -> Floats:
        return np.column_stack([self.v[:, 0] - self.v[:, 1:] @ self.columns.centre, self.v[:, 1:]])

    def use(self, loss: ConvexLoss) -> None:
        self.loss, self.slopes = loss, loss.gradient(self.task.examples, self.scores)
        self._find_gradient()

    def step(self) -> bool:
        """False if rounding leaves no way down."""
        self.task.progress("Solving", 0)
        self._steps += 1
        X = self.task.examples.matrix
        direction = self._direction(self.loss.curvature(self.task.examples, self.scores))
        if not (slope := float(np.vdot(self.gradient, direction))) < 0:
            return False
        length = self._search(direction, self._scores(X, direction), slope)
        self.v = self.v + length * direction
        if self._damps:
            self._adapt_damping(direction, slope, length)
        self._find_gradient()
        return True

    def _adapt_damping(self, direction: Floats, slope: float, length: float) -> None:
        """Levenberg-Marquardt damping. Without it, a feature that few examples have, such as a pixel at the edge, gets
        a step that ruins those, and no weight can go far."""
        if length < 0.5:
            missing = -slope * (1 / length - 1) / np.vdot(direction * self.columns.reaches, direction)
            self._damping, self._preconditioner = max(4 * self._damping, float(missing)), None
        elif length >= 1:
            self._damping /= 4

    def _find_gradient(self) -> None:
        self.gradient = self._gradient_by_weights(self.task.examples.matrix, self.slopes)
        self.gradient[:, 1:] += self.strength * self.v[:, 1:]

    def _scores(self, X: Matrix, v: Floats) -> Floats:
        """Each class's lie together in memory, which makes sums over the classes quick."""
        scores = np.asfortranarray(X @ v[:, 1:].T)
        scores += v[:, 0] - v[:, 1:] @ self.columns.centre
        return scores

    def _gradient_by_weights(self, X: Matrix, by_scores: Floats) -> Floats:
        """The chain rule."""
        found = np.empty(self.v.shape)
        found[:, 0] = by_scores.sum(axis=0) * self.task.fit_intercept
        found[:, 1:] = by_scores.T @ X - found[:, :1] * self.columns.centre
        return found

    def _direction(self, curvature: Curvature) -> Floats:
        X, shape = self.task.examples.matrix, self.v.shape
        if 2 * np.count_nonzero(curvature.own) < curvature.own.size:  # as with the hinge, where most examples are flat
            rows = np.flatnonzero(curvature.own.any(axis=1))
            X, curvature = X[rows], Curvature(curvature.own[rows], curvature.shared[rows])
        penalties = np.append(DAMPING, np.ones(shape[1] - 1)) * self.strength
        if self._damping:
            penalties += self._damping * self.columns.reaches
        if (inverse := self._preconditioner) is None:
            inverse = preconditioner(X, self.columns, curvature, penalties)
        if inverse.is_exact:
            return inverse.times(-self.gradient)

        def hessian_times(v: Floats) -> Floats:
            self.task.progress("Solving", 0)
            inverse.uses += 1
            return self._gradient_by_weights(X, curvature.times(self._scores(X, v))) + penalties * v

        def operator(function: Callable[[Floats], Floats]) -> LinearOperator:
            return LinearOperator((self.v.size,) * 2, lambda flat: function(flat.reshape(shape)).ravel(), dtype=float)

        downhill, roughly = -self.gradient.ravel(), operator(inverse.times)
        # Far from the minimum, an exact step isn't worth its products.
        direction, _ = cg(operator(hessian_times), downhill, rtol=0.2, maxiter=20 + 3 * self._steps, M=roughly)
        self._preconditioner = inverse if inverse.uses <= _STALE_AFTER and self.columns.can_be_factorised else None
        return direction.reshape(shape)

    def _search(self, direction: Floats, changes: Floats, first_slope: float) -> float:
        """Go to where the objective is nearly level along the direction, by the secant method. Returns the length."""
        w, along, start = self.v[:, 1:], direction[:, 1:], self.scores
        by_penalty, growth = self.strength * np.vdot(w, along), self.strength * np.vdot(along, along)
        short, short_slope, long, long_slope, length = 0.0, first_slope, np.inf, 0.0, 1.0
        for _ in range(_MAX_LENGTHS):
            self.scores, reached = start + length * changes, length
            self.slopes = self.loss.gradient(self.task.examples, self.scores)
            slope = np.vdot(self.slopes.T, changes.T) + by_penalty + length * growth
            if 0.3 * first_slope <= slope <= -0.05 * first_slope:
                break
            if slope < 0:
                short, short_slope = length, slope
            else:
                long, long_slope = length, slope
            if long == np.inf:
                length *= 2
            else:
                length = short + (long - short) * min(0.9, max(0.1, short_slope / (short_slope - long_slope)))
        return reached
