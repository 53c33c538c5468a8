"""Logistic regression by plain gradient descent."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from plaviz.learn.arithmetic import Floats
from plaviz.learn.descent import DESCENT_OPTIONS, batches, has_exploded, objective, stable_limit, stopped, too_large
from plaviz.learn.learner import Batch, Loss
from plaviz.learn.penalty import Penalty
from plaviz.learn.task import Note, Step, Task

NO_MINIMUM = "With λ = 0 the logistic loss has no minimum on separable examples: longer weights always lower it."


def logistic_descent(task: Task) -> Iterator[Step]:
    weights, penalty, limit = task.start, Penalty.of(task.options), stable_limit(task, LEARNER.curvature)
    may_overshoot = task.eta >= limit  # unlike Adaline, it often does well even so
    for time, rows, eta in batches(task):
        X, y, before = task.X[rows], task.y[rows], weights
        factors = task.costs[rows] * factor(y, X @ weights)
        stepped = weights + eta * factors @ X / len(X)
        weights = penalty.after_step(weights, stepped, eta / len(task.y))
        if may_overshoot and _has_overshot(task, time, before, weights):
            headline = "η is too large for logistic descent: steps overshoot."
            task.notes.append(too_large(headline, task, limit, "8 / λmax"))
            may_overshoot = False
        if penalty.strength and has_exploded(X @ weights):  # only a penalty's steps can grow with the weights
            task.notes.append(stopped("Logistic descent", task, time))
            return
        yield Step(time, weights, factors=factors)
    if not penalty.strength and (task.y * (task.X @ weights) > 0).all():
        task.notes.append(Note(NO_MINIMUM, "So logistic descent's weights would grow for ever.", is_warning=False))


def loss(margins: Floats) -> Floats:
    return np.logaddexp(0, -margins)


def factor(y: Floats, scores: Floats) -> Floats:
    """y / (1 + exp(y·s)), without overflow."""
    return y * expit(-y * scores)


def _has_overshot(task: Task, time: int, before: Floats, weights: Floats) -> bool:
    """Small batches make the loss jitter anyway, so they are judged after each epoch, and against the start."""
    if time % len(task.y):
        return False
    earlier = task.start if task.options["batch_size"] else before
    return objective(task, loss, weights) > objective(task, loss, earlier) * (1 + 1e-9)


LEARNER: Batch = Batch(
    name="logistic-descent",
    title="Logistic descent",
    phrase="logistic descent",
    summary="steps down the logistic loss",
    colour="#f04a14",
    rule=r"For each batch of examples, $\;w \leftarrow w + \eta \cdot \text{mean}\big(y\,x \,/\, (1 + e^{y s})\big)$. "
    r"That is gradient descent on the logistic loss $\;\text{mean}\big(\log(1 + e^{-y s})\big)$. It gives class $+1$ "
    r"the probability $1 / (1 + e^{-s})$.",
    learn=logistic_descent,
    loss=Loss("logistic", loss),
    factor=factor,
    formula="{y} / (1 + exp({y} × {s}))",
    curvature=1 / 4,
    shows=("probability",),
    options=DESCENT_OPTIONS,
)
