"""The averaged perceptron: the mean of the perceptron's weights after every visit."""

from collections.abc import Iterator

import numpy as np

from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.learner import Wrapper
from plaviz.learn.learners import perceptron
from plaviz.learn.task import State, Step, Task


def averaged(task: Task, states: Iterator[State]) -> Iterator[Step]:
    total, visits = np.zeros_like(task.start), 0
    for state in states:
        total, visits = total + (state.until - visits) * state.weights, state.until
        yield Step(state.time, total / visits if visits else state.weights)


LEARNER = Wrapper(
    name="averaged",
    title="Averaged perceptron",
    phrase="the averaged perceptron",
    summary="the mean of all the perceptron's weights",
    colour="#905000",
    rule=r"Run the perceptron, and answer with $\;\bar w = \frac{1}{T} \sum_{t=1}^{T} w_t$, the mean of its weights "
    r"after every visit. Weights that last long count for more.",
    learn=averaged,
    wraps=perceptron.LEARNER,
    eta_only_scales=True,
    loss=perceptron.LEARNER.loss,
    options=CLASS_WEIGHT,
)
