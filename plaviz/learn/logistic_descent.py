"""Logistic regression by plain gradient descent."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from plaviz.learn.arithmetic import Floats
from plaviz.learn.task import Gradient, Learner, Loss, Step, Task

LOGISTIC = Loss("logistic", lambda margin: np.logaddexp(0, -margin))


def logistic_descent(task: Task) -> Iterator[Step]:
    X, y, weights = task.X, task.y, task.start
    for epoch in range(1, task.epochs + 1):
        weights = weights + task.eta * factor(y, X @ weights) @ X / len(X)
        yield Step(epoch * len(X), weights)


def factor(y: Floats, scores: Floats) -> Floats:
    """y / (1 + exp(y·s)), without overflow."""
    return y * expit(-y * scores)


LEARNER = Learner(
    logistic_descent,
    r"Once an epoch, $\;w \leftarrow w + \eta \cdot \text{mean}\big(y\,x \,/\, (1 + e^{y s})\big)$. That is gradient "
    r"descent on the logistic loss $\;\text{mean}\big(\log(1 + e^{-y s})\big)$. It gives class $+1$ the probability "
    r"$1 / (1 + e^{-s})$.",
    "gradient",
    LOGISTIC,
    Gradient(factor, "{y} / (1 + exp({y} × {s}))"),
    shows="probability",
    settings=("eta", "epochs", "start", "start_weights", "tie", "max_updates"),
)
