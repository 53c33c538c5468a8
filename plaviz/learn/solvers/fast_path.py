"""The fast path for an L2 penalty. It works unless the features are badly scaled, and checks its answer."""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import Ridge

from plaviz.learn.arithmetic import Floats
from plaviz.learn.solvers.checking import TOLERANCE, without_noise
from plaviz.learn.solvers.libraries import fit_quietly
from plaviz.learn.solvers.losses import SmoothLoss
from plaviz.learn.solvers.newton_cg import NewtonCG
from plaviz.learn.task import Task

_SMALL_WORK = 10**5  # multiplications in a factorisation
_LARGE_TABLE = 10**6  # stored cells. On a smaller one, further digits cost little
_MAX_STEPS = 100
_SAMPLED_PER_WEIGHT = 300


def fast_path(task: Task, loss: SmoothLoss, strength: float) -> Floats | None:
    """The rows of weights, if they pass the check."""
    examples = task.examples
    if loss.is_quadratic and task.class_costs is None and not examples.is_sparse:
        newton = NewtonCG(task, loss, strength, _by_ridge(task, strength))
    elif examples.cells * min(examples.matrix.shape) * examples.rows_of_weights >= _SMALL_WORK:
        newton = NewtonCG(task, loss, strength, _from_a_sample(task, loss, strength))
        _descend(newton, loss, TOLERANCE if examples.matrix.size >= _LARGE_TABLE else TOLERANCE**2)
    else:
        return None
    return newton.weights if _is_within(newton, loss, TOLERANCE) else None


def _by_ridge(task: Task, strength: float) -> Floats:
    X, targets = task.examples.X, task.examples.targets
    w = np.atleast_2d(fit_quietly(Ridge(strength, fit_intercept=task.fit_intercept), X, targets).coef_)
    w = np.where(without_noise(w * np.maximum(X.max(axis=0), -X.min(axis=0)), 1e-2), w, 0.0)
    return np.column_stack([(targets.mean(axis=0) - w @ X.mean(axis=0)) * task.fit_intercept, w])


def _from_a_sample(task: Task, loss: SmoothLoss, strength: float) -> Floats:
    """A sample of a tall table leads most of the way, at little cost."""
    examples = task.examples
    zeros = np.zeros((examples.rows_of_weights, 1 + examples.width))
    if (stride := len(examples) // (_SAMPLED_PER_WEIGHT * zeros.size)) < 5:
        return zeros
    rows = np.arange(0, len(examples), stride)
    sample = replace(examples.take(rows), unequal_costs=examples.costs[rows] * stride)
    if len(np.unique(sample.y)) < examples.classes:
        return zeros
    newton = NewtonCG(replace(task, examples=sample, shared={}), loss, strength, zeros)
    _descend(newton, loss, 1.0)
    return newton.weights


def _descend(newton: NewtonCG, loss: SmoothLoss, aim: float) -> None:
    ceiling = _objective(newton, loss)  # it only falls, and costs as much to compute as a step's search
    for _ in range(_MAX_STEPS):
        is_near = np.sum(newton.gradient**2) / (2 * newton.strength) <= aim * ceiling
        if (is_near and _is_within(newton, loss, aim)) or not newton.step():
            return


def _objective(newton: NewtonCG, loss: SmoothLoss) -> float:
    return loss.total(newton.task.examples, newton.scores) + newton.strength * float(np.sum(newton.v[:, 1:] ** 2)) / 2


def _is_within(newton: NewtonCG, loss: SmoothLoss, aim: float) -> bool:
    """Whether no more than the share `aim` of the objective is left to gain.

    The penalty curves by λ in every direction of w, so that is at most ‖gradient‖² / 2λ. The bias may curve by less.
    """
    curvatures = np.full(newton.v.shape, float(newton.strength))
    curvatures[:, 0] = loss.curvature(newton.task.examples, newton.scores).diagonal.sum(axis=0)
    left_to_gain = np.sum(newton.gradient**2 / curvatures.clip(1e-100, newton.strength)) / 2
    return bool(left_to_gain <= aim * _objective(newton, loss))
