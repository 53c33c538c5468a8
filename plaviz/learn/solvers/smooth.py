"""The minimum of a smooth loss + ½·strength·‖w‖², by Newton's method.

scikit-learn's solvers stop short on large features: with `newton-cholesky`, the unscaled wines at degree 2 end at 2.2
times the optimum. On separable examples that may be 10⁹ away, in a direction that is nearly flat. Newton's method
gets there, since its steps grow where the objective is flat.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve
from scipy.sparse.linalg import LinearOperator, cg

from plaviz.errors import NoAnswer
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.solvers.basis import Basis, penalised_basis, triangular_root
from plaviz.learn.solvers.checking import TOLERANCE, OutOfPrecision, require_optimal, without_noise
from plaviz.learn.solvers.losses import Curvature, SmoothLoss
from plaviz.learn.solvers.squares import unpenalised_basis
from plaviz.learn.task import Note, Task

_TARGET_GAP = 1e-13  # the share of the objective that is left to gain
_ROUGH_AIM = 1e-2
_MAX_STEPS = 300
_LARGEST_FACTORISATION = 5 * 10**8  # multiplications, for each class
_RUNAWAY_SCORE = 0.1  # near a minimum, a further step changes no score by this much
_DAMPING = 1e-14


def minimise_smooth(task: Task, loss: SmoothLoss, strength: float) -> Floats:
    """The rows of weights. They are checked by their gradient: by what a further step would gain."""
    examples, X = task.examples, task.examples.X
    if strength:
        basis = task.once_for_all_classes(penalised_basis, strength)
    else:
        basis = task.once_for_all_classes(unpenalised_basis)
    newton = _Newton(task, loss, basis, np.zeros((basis.features.shape[1], examples.rows_of_weights)))
    # Large features make the penalty as good as none, and the way long. Stronger penalties lead along it in stages.
    if strength:
        for stage in range(int(np.log10(max(1.0, X.max(), -X.min()))), 0, -1):
            newton.descend(strength * 100.0**stage, _ROUGH_AIM)
    left_to_gain, step = newton.descend(strength, _TARGET_GAP)
    if not left_to_gain <= TOLERANCE**2:
        raise OutOfPrecision
    if not strength and np.ptp(np.append(basis.features @ step, 0)) > _RUNAWAY_SCORE:
        details = "Here some of the examples are separable from the rest, so the size of some weights means nothing."
        task.notes.append(Note(loss.no_minimum, details))
    weights = np.array([basis.weights_of(v) for v in without_noise(newton.v, 1e-2).T])
    reached = loss.total(examples, X @ weights[:, 1:].T + weights[:, 0]) + strength * np.sum(weights[:, 1:] ** 2) / 2
    require_optimal(reached, newton.objective(newton.v, strength))
    return weights


def _separates(examples: Examples, scores: Floats) -> bool:
    if examples.classes == 2:
        return bool((examples.targets * scores > 0).all())
    return bool((scores[examples.targets > 0] > np.where(examples.targets > 0, -np.inf, scores).max(axis=1)).all())


@dataclass
class _Newton:
    task: Task
    loss: SmoothLoss
    basis: Basis
    v: Floats  # a column for each row of weights

    def objective(self, v: Floats, strength: float) -> float:
        losses = self.loss.total(self.task.examples, self.basis.features @ v)
        return losses + strength * float(np.sum((self.basis.norm @ v) ** 2)) / 2

    def descend(self, strength: float, aim: float) -> tuple[float, Floats]:
        """Returns the share of the objective that is left to gain, and the step that would gain it."""
        examples, features, norm = self.task.examples, self.basis.features, self.basis.norm
        value = self.objective(self.v, strength)
        for _ in range(_MAX_STEPS):
            self.task.progress("Solving", 0)
            scores = features @ self.v
            if not strength and _separates(examples, scores):
                raise NoAnswer(f"{self.loss.no_minimum} Set λ above 0.")
            gradient = features.T @ self.loss.gradient(examples, scores) + strength * norm.T @ (norm @ self.v)
            step = self._solve(self.loss.curvature(examples, scores), strength, -gradient)
            gain = -float(np.sum(gradient * step)) / 2
            for length in 0.5 ** np.arange(60) if gain > aim * value else ():  # a whole step may overshoot
                if (lower := self.objective(self.v + length * step, strength)) < value - length * gain / 10:
                    self.v, value = self.v + length * step, lower
                    break
            else:
                break
        return gain / value, step

    def _solve(self, curvature: Curvature, strength: float, downhill: Floats) -> Floats:
        features, norm, (unknowns, rows) = self.basis.features, self.basis.norm, downhill.shape
        if (len(features) + len(norm)) * unknowns**2 * rows > _LARGEST_FACTORISATION:
            return self._solve_roughly(curvature, strength, downhill)
        if rows == 1:
            root = np.vstack([np.sqrt(curvature.own) * features, np.sqrt(strength) * norm])
            return cho_solve((triangular_root(root), False), downhill, check_finite=False)
        hessian = curvature.hessian(features, *np.divmod(np.arange(rows * unknowns), unknowns))
        hessian += np.kron(np.eye(rows), strength * norm.T @ norm)
        # The same change of every class's weights leaves the loss as it is. This term keeps their sum at 0.
        hessian += np.kron(np.ones((rows, rows)), np.diag(hessian.diagonal().reshape(rows, -1).mean(axis=0)))
        hessian += _DAMPING * np.diag(hessian.diagonal())
        return np.asarray(np.linalg.solve(hessian, downhill.T.ravel()), float).reshape(rows, unknowns).T

    def _solve_roughly(self, curvature: Curvature, strength: float, downhill: Floats) -> Floats:
        """Where the Hessian is too large to factorise in every step, as for softmax on the digits at degree 2."""
        features, norm = self.basis.features, self.basis.norm

        def hessian_times(flat: Floats) -> Floats:
            v = flat.reshape(downhill.shape)
            return (features.T @ curvature.times(features @ v) + strength * norm.T @ (norm @ v)).ravel()

        hessian = LinearOperator((downhill.size, downhill.size), hessian_times, dtype=float)
        return cg(hessian, downhill.ravel(), rtol=0.1)[0].reshape(downhill.shape)
