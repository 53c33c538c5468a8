"""The minimum of a smooth loss with any penalty. This chooses the solver."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from plaviz.learn.arithmetic import Floats
from plaviz.learn.penalty import Penalty
from plaviz.learn.solvers.fast_path import fast_path
from plaviz.learn.solvers.l1 import minimise_l1
from plaviz.learn.solvers.losses import MarginLoss, SmoothLoss
from plaviz.learn.solvers.smooth import minimise_smooth
from plaviz.learn.task import Task


def minimise(task: Task, loss: SmoothLoss, penalty: Penalty) -> Floats:
    """The rows of weights."""
    if penalty.has_bias and penalty.strength and task.fit_intercept:
        # A bias that is penalised is one more weight, on a feature that is always 1.
        ones = np.ones((len(task.y), 1))
        matrix = sparse.hstack([ones, task.examples.matrix], format="csr") if task.examples.is_sparse else task.X
        examples = replace(task.examples, matrix=matrix)
        plain = replace(task, examples=examples, fit_intercept=False, shared=task.shared.setdefault("with a 1", {}))
        return minimise(plain, loss, penalty)[:, 1:]
    is_l1 = penalty.kind == "l1" and penalty.strength > 0
    weights = fast_path(task, loss, penalty.strength) if penalty.strength and not is_l1 else None
    if weights is None:
        method, parts = minimise_l1 if is_l1 else minimise_smooth, [task]
        if isinstance(loss, MarginLoss):
            parts = task.two_class_tasks()
        weights = np.vstack([method(part, loss, penalty.strength) for part in parts])
    if not isinstance(loss, MarginLoss):  # adding the same to every class's bias changes nothing
        weights[:, 0] -= np.mean(weights[:, 0])
    return weights + 0.0
