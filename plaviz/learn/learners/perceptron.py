"""The perceptron: visit the examples, and move the weights towards each one that they misclassify.

This is the definition. Change it, and the app, the command and the estimators all follow.
"""

from collections.abc import Iterator

import numpy as np

from plaviz.learn.arithmetic import is_misclassified, score
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.learner import Loss, Online
from plaviz.learn.task import Step, Task
from plaviz.learn.visits import visits


def perceptron(task: Task) -> Iterator[Step]:
    X, y, weights = task.X, task.y, task.start
    cost = task.costs  # 1 for every example, unless the classes are weighted

    def is_mistake(row: int) -> bool:
        return is_misclassified(score(X[row], weights), y[row], task.tie)

    for time, row in visits(task, is_mistake):
        if is_mistake(row):
            weights = weights + cost[row] * task.eta * y[row] * X[row]
            yield Step(time, weights, row)


def joint_perceptron(task: Task) -> Iterator[Step]:
    """Many classes, each with a row of weights. On a mistake the actual class gains x, and the predicted loses it."""
    X, actual, weights = task.X, task.examples.class_indexes, task.start

    def predict(row: int) -> int:
        return int(np.argmax([score(X[row], each) for each in weights]))

    for time, row in visits(task, lambda row: predict(row) != actual[row]):
        if (predicted := predict(row)) != actual[row]:
            weights = weights.copy()
            weights[actual[row]] += task.costs[row] * task.eta * X[row]
            weights[predicted] -= task.costs[row] * task.eta * X[row]
            yield Step(time, weights, row)


LEARNER = Online(
    name="perceptron",
    title="Perceptron",
    phrase="the perceptron",
    summary="moves the boundary at every mistake",
    colour="#c9409f",
    rule=r"Visit the examples one by one. If one is misclassified, "
    r"$\;w \leftarrow w + \eta\,y\,x\;$ and $\;b \leftarrow b + \eta\,y$. It ends with its last weights.",
    learn=perceptron,
    learn_jointly=joint_perceptron,
    eta_only_scales=True,
    loss=Loss("perceptron", lambda margin: np.maximum(0, -margin)),
    options=CLASS_WEIGHT,
)
