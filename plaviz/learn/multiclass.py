"""The perceptron for more than two classes. Each class has a row of weights, and the highest score wins."""

from collections.abc import Iterator

import numpy as np

from plaviz.learn.arithmetic import Floats, is_misclassified, score
from plaviz.learn.task import Step, Task
from plaviz.learn.visits import visits


def joint(task: Task) -> Iterator[Step]:
    """On a mistake the true class gains x, and the predicted class loses it."""
    X, y, weights = task.X, task.examples.class_indexes, task.start

    def predict(row: int) -> int:
        return int(np.argmax([score(X[row], each) for each in weights]))

    for time, row in visits(task, lambda row: predict(row) != y[row]):
        if (predicted := predict(row)) != y[row]:
            weights = weights.copy()
            weights[y[row]] += task.eta * X[row]
            weights[predicted] -= task.eta * X[row]
            yield Step(time, weights, row)


def one_vs_rest(task: Task) -> Iterator[Step]:
    """Each class has a perceptron of its own, and all meet the same examples."""
    X, targets, weights = task.X, task.examples.targets, task.start

    def mistakes(row: int) -> Floats:
        return is_misclassified(np.array([score(X[row], each) for each in weights]), targets[row], task.tie)

    for time, row in visits(task, lambda row: bool(mistakes(row).any())):
        if (is_wrong := mistakes(row)).any():
            weights = weights + np.outer(task.eta * targets[row] * is_wrong, X[row])
            yield Step(time, weights, row)
