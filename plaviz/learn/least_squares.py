"""Linear regression on the labels, used as a classifier."""

from collections.abc import Iterator

import numpy as np

from plaviz.learn.adaline import SQUARED
from plaviz.learn.arithmetic import Floats
from plaviz.learn.task import Learner, Step, Task


def least_squares(task: Task) -> Iterator[Step]:
    weights: Floats = np.linalg.lstsq(task.X, task.y)[0].astype(float)  # of equal fits, the one of least norm
    weights[0] *= task.fit_intercept
    yield Step(0, weights)


LEARNER = Learner(
    least_squares,
    r"Fit the scores to the labels $\pm 1$ in one go: $\;w = X^{+} y\;$ minimises "
    r"$\;\text{mean}\big(\tfrac12 (y - s)^2\big)$. An example that is far on its own side costs as well.",
    "solver",
    SQUARED,
    settings=("tie",),
)
