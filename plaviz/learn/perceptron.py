"""The perceptron: visit the examples, and move the weights towards each one that they misclassify.

This is the definition. Change it, and the app, the command and the estimators all follow.
"""

from collections.abc import Iterator

import numpy as np

from plaviz.learn.arithmetic import is_misclassified, score
from plaviz.learn.task import Learner, Loss, Step, Task
from plaviz.learn.visits import visits


def perceptron(task: Task) -> Iterator[Step]:
    X, y, weights = task.X, task.y, task.start

    def is_mistake(row: int) -> bool:
        return is_misclassified(score(X[row], weights), y[row], task.tie)

    for time, row in visits(task, is_mistake):
        if is_mistake(row):
            weights = weights + task.eta * y[row] * X[row]
            yield Step(time, weights, row)


LEARNER = Learner(
    perceptron,
    r"Visit the examples one by one. If one is misclassified, "
    r"$\;w \leftarrow w + \eta\,y\,x\;$ and $\;b \leftarrow b + \eta\,y$. It ends with its last weights.",
    "perceptron",
    Loss("perceptron", lambda margin: np.maximum(0, -margin)),
    settings=("eta", "epochs", "order", "start", "start_weights", "tie", "max_updates"),
)
