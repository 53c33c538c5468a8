"""The minimum of a smooth loss with any penalty: the choice of the method."""

from dataclasses import replace

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.penalty import Penalty
from plaviz.learn.solvers.large import minimise_large
from plaviz.learn.solvers.losses import SmoothLoss
from plaviz.learn.solvers.smooth import minimise_smooth
from plaviz.learn.solvers.sparse import minimise_sparse
from plaviz.learn.task import Task


def minimise(task: Task, loss: SmoothLoss, penalty: Penalty) -> Floats:
    """The rows of weights."""
    if penalty.has_bias and penalty.strength and task.fit_intercept:
        # A bias that is penalised is one more weight, on a feature that is always 1.
        examples = Examples(task.X, task.y, task.examples.classes)
        plain = replace(task, examples=examples, fit_intercept=False, shared=task.shared.setdefault("with a 1", {}))
        return minimise(plain, loss, penalty)[:, 1:]
    if penalty.kind == "l1" and penalty.strength:
        weights = minimise_sparse(task, loss, penalty.strength)
    elif (found := minimise_large(task, loss, penalty.strength)) is not None:
        weights = found
    else:
        weights = minimise_smooth(task, loss, penalty.strength)
    if len(weights) > 1:  # adding the same to every class's bias changes nothing
        weights[:, 0] -= np.mean(weights[:, 0])
    return weights + 0.0
