"""The baseline: always answer with the commonest class of the training examples."""

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Solver
from plaviz.learn.task import Task


def majority(task: Task) -> Floats:
    means = task.examples.targets.mean(axis=0)
    return np.column_stack([means, np.zeros((len(means), task.examples.width))])


LEARNER = Solver(
    name="majority",
    title="Majority class",
    phrase="the majority class",
    summary="always says the commonest class",
    own_family="For comparison",
    colour="#848a94",
    rule=r"Ignore the features: $\;w = 0\;$ and $\;b = \text{mean}(y)$, so the answer is always the commonest class. "
    "As the baseline, it keeps that bias even where the others learn none.",
    solve=majority,
    solve_jointly=majority,
    tie="negative",
)
