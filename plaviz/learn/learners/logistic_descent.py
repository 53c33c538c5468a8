"""Logistic regression by plain gradient descent."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from plaviz.learn.arithmetic import Floats
from plaviz.learn.descent import stable_limit, too_large
from plaviz.learn.learner import Batch, Loss
from plaviz.learn.task import Step, Task


def logistic_descent(task: Task) -> Iterator[Step]:
    X, y, weights = task.X, task.y, task.start
    scores, limit = X @ weights, stable_limit(task, LEARNER.curvature)
    may_overshoot = task.eta >= limit  # unlike Adaline, it often does well even so
    for epoch in range(1, task.epochs + 1):
        weights = weights + task.eta * factor(y, scores) @ X / len(X)
        before, scores = scores, X @ weights
        if may_overshoot and loss(y * scores).mean() > loss(y * before).mean() * (1 + 1e-9):
            task.notes.append(too_large("η is too large for logistic descent: steps overshoot.", limit, "8 / λmax"))
            may_overshoot = False
        yield Step(epoch * len(X), weights)


def loss(margins: Floats) -> Floats:
    return np.logaddexp(0, -margins)


def factor(y: Floats, scores: Floats) -> Floats:
    """y / (1 + exp(y·s)), without overflow."""
    return y * expit(-y * scores)


LEARNER: Batch = Batch(
    name="logistic-descent",
    title="Logistic descent",
    phrase="logistic descent",
    colour="#e0532f",
    rule=r"Once an epoch, $\;w \leftarrow w + \eta \cdot \text{mean}\big(y\,x \,/\, (1 + e^{y s})\big)$. That is "
    r"gradient descent on the logistic loss $\;\text{mean}\big(\log(1 + e^{-y s})\big)$, with no penalty. It gives "
    r"class $+1$ the probability $1 / (1 + e^{-s})$.",
    learn=logistic_descent,
    loss=Loss("logistic", loss),
    factor=factor,
    formula="{y} / (1 + exp({y} × {s}))",
    curvature=1 / 4,
    shows=("probability",),
)
