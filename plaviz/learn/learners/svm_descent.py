"""The SVM by gradient descent on the hinge loss. With batches of 1 and a falling η it is Pegasos."""

from collections.abc import Iterator

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.descent import DESCENT_OPTIONS, batches, has_exploded, stopped
from plaviz.learn.learner import Batch
from plaviz.learn.learners import svm
from plaviz.learn.penalty import Penalty, penalty_options
from plaviz.learn.task import Step, Task


def svm_descent(task: Task) -> Iterator[Step]:
    weights, penalty = task.start, Penalty.of(task.options)
    for time, rows, eta in batches(task):
        X, y = task.X[rows], task.y[rows]
        factors = task.costs[rows] * factor(y, X @ weights)
        stepped = weights + eta * factors @ X / len(X)
        weights = penalty.after_step(weights, stepped, eta / len(task.y))
        if penalty.strength and has_exploded(X @ weights):  # only a penalty's steps can grow with the weights
            task.notes.append(stopped("SVM descent", task, time))
            return
        yield Step(time, weights, factors=factors)


def factor(y: Floats, scores: Floats) -> Floats:
    """Only an example on or inside the margin moves the weights."""
    return np.where(y * scores <= 1, y, 0.0)


LEARNER = Batch(
    name="svm-descent",
    title="SVM descent",
    phrase="SVM descent",
    summary="steps down the hinge loss, as Pegasos does",
    colour="#3050c0",
    rule=r"For each batch of examples, $\;w \leftarrow w + \eta \cdot \text{mean}(f\,x)$, where the factor $f$ is $y$ "
    r"if $\;y\,s \le 1$, and otherwise 0. That is descent on the hinge loss $\;\text{mean}\big(\max(0,\, 1 - y\,s)"
    r"\big)$. With a falling $\eta$ it nears the SVM whose $C$ is $1 / \lambda$.",
    learn=svm_descent,
    loss=svm.LEARNER.loss,
    factor=factor,
    formula="[{y} if {y} × {s} ≤ 1, else 0]",
    curvature=0,
    shows=("margin",),
    options=DESCENT_OPTIONS | penalty_options(unset=1.0),
)
