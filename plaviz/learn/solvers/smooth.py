"""The minimum of Σ loss(y·s) + ½·strength·‖w‖² for a smooth loss, by Newton's method.

SciPy's and scikit-learn's minimisers measure a step by its length. On separable examples with large features the
optimum is 10⁹ away in a direction that is nearly flat, and they give up. Newton's steps know no length.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve, qr
from scipy.sparse.linalg import LinearOperator, cg

from plaviz.learn.arithmetic import Floats
from plaviz.learn.budget import SOLVING_BUDGET
from plaviz.learn.solvers.basis import Basis, penalised_basis
from plaviz.learn.solvers.checking import OUT_OF_PRECISION, OUT_OF_WORK, TOLERANCE, margins, require_optimal
from plaviz.learn.task import NoAnswer, Task

_AIM = 1e-13  # the share of the objective that is left to gain
_ROUGH_AIM = 1e-2
_MOST_STEPS = 300
_LARGEST_FACTORISATION = 5 * 10**8


@dataclass(frozen=True)
class SmoothLoss:
    """Each is a function of y·s."""

    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    curvature: Callable[[Floats], Floats]


def minimise_smooth(task: Task, loss: SmoothLoss, strength: float) -> Floats:
    """The answer is checked by its gradient: by what a further step would gain."""
    basis, X = task.once_for_all_classes(penalised_basis, strength), task.examples.X
    newton = _Newton(task, loss, basis, np.zeros(basis.features.shape[1]))
    # Large features make the penalty as good as none, and the way long. Stronger penalties lead along it in stages.
    for stage in range(int(np.log10(max(1.0, X.max(), -X.min()))), 0, -1):
        newton.descend(strength * 100.0**stage, _ROUGH_AIM)
    if not newton.descend(strength, _AIM) <= TOLERANCE**2:
        raise NoAnswer(OUT_OF_PRECISION)
    weights = basis.weights_of(newton.v)
    reached = loss.value(margins(task, weights)).sum() + strength * weights[1:] @ weights[1:] / 2
    require_optimal(reached, newton.objective(newton.v, strength))
    return weights


@dataclass
class _Newton:
    task: Task
    loss: SmoothLoss
    basis: Basis
    v: Floats
    operations: int = 0

    def objective(self, v: Floats, strength: float) -> float:
        losses = self.loss.value(self.task.y * (self.basis.features @ v))
        return float(losses.sum() + strength * np.sum((self.basis.norm @ v) ** 2) / 2)

    def descend(self, strength: float, aim: float) -> float:
        """Returns the share of the objective that is left to gain."""
        y, features, norm = self.task.y, self.basis.features, self.basis.norm
        for _ in range(_MOST_STEPS):
            found, value = y * (features @ self.v), self.objective(self.v, strength)
            gradient = features.T @ (y * self.loss.slope(found)) + strength * (norm @ self.v) @ norm
            step = self._solve(self.loss.curvature(found), strength, -gradient)
            gain = -gradient @ step / 2
            for length in 0.5 ** np.arange(60) if gain > aim * value else ():  # a whole step may overshoot
                if self.objective(self.v + length * step, strength) < value - length * gain / 10:
                    self.v = self.v + length * step
                    break
            else:
                break
        return float(gain / value)

    def _solve(self, curvatures: Floats, strength: float, downhill: Floats) -> Floats:
        """The Hessian is never formed: that would lose half the digits."""
        features, norm, unknowns = self.basis.features, self.basis.norm, len(downhill)
        if (cost := (features.size + norm.size) * unknowns) <= _LARGEST_FACTORISATION:
            self._spend(cost)
            root = np.vstack([np.sqrt(curvatures)[:, np.newaxis] * features, np.sqrt(strength) * norm])
            return cho_solve((qr(root, mode="raw", overwrite_a=True)[1], False), downhill)

        def hessian_times(v: Floats) -> Floats:
            self._spend(2 * (features.size + norm.size))
            return features.T @ (curvatures * (features @ v)) + strength * (norm @ v) @ norm

        return cg(LinearOperator((unknowns, unknowns), hessian_times, dtype=float), downhill, rtol=0.1)[0]

    def _spend(self, operations: int) -> None:
        self.operations += operations
        if self.operations > SOLVING_BUDGET:
            raise NoAnswer(OUT_OF_WORK)
        self.task.progress("Solving", self.operations / SOLVING_BUDGET)
