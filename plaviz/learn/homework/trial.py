"""Small tables, and a student's steps on one of them beside the rule's."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats, Tie, misclassified
from plaviz.learn.learners import perceptron, pocket
from plaviz.learn.recording.trace import record
from plaviz.learn.task import Step, Task

EPOCHS = 4

# Each row is an example's features, then its class. Only the zero start gives any of them a score of 0, so the first
# updates show the tie rule, and the rounding that a learning rate brings can't change a run. The first update beats
# the start however its errors are counted. The first table isn't separable, and has worse and equally good weights.
_ROWS = (
    [(-3, 2, 1), (4, -1, -1), (4, 2, -1), (1, -4, 1), (-3, -1, 1), (-3, 1, -1), (4, 1, -1), (-3, -2, 1)],
    [(-1, -3, -1), (-1, 4, 1), (-1, 3, 1), (3, -1, -1), (-3, 3, 1), (4, 4, -1)],
    [(-3, 4, -3, 1), (-4, -3, 2, -1), (-2, 1, 1, 1), (-2, -3, -2, -1), (4, -1, -4, 1), (-3, -4, -1, -1)],
)
TABLES = [Examples(np.array(rows, float)[:, :-1], np.array(rows, float)[:, -1]) for rows in _ROWS]


@dataclass(frozen=True, eq=False)
class Trial:
    """All weights here are in multiples of the student's learning rate."""

    examples: Examples
    tie: Tie
    is_pocket: bool
    actual: list[Floats]  # the zero start, and then each change

    def task(self, fit_intercept: bool = True) -> Task:
        random = np.random.RandomState(0)
        task = Task(self.examples, self.actual[0], random, epochs=EPOCHS, tie=self.tie, fit_intercept=fit_intercept)
        return replace(task, options={"check": "update"})

    @cached_property
    def updates(self) -> list[Step]:
        """The start, and the perceptron's updates."""
        return [Step(0, self.actual[0]), *perceptron.perceptron(self.task())]

    @cached_property
    def expected(self) -> list[Step]:
        if not self.is_pocket:
            return self.updates
        watched = record(self.actual[0][np.newaxis], self.updates)
        swaps = {step.time for step in pocket.pocket(self.task(), watched.states())}
        return [step for step in self.updates if step.time in {0, *swaps}]

    @cached_property
    def parting(self) -> int | None:
        """The first change that differs from the rule's, or that only one of the two makes."""
        for k, (step, weights) in enumerate(zip(self.expected, self.actual, strict=False)):
            if not np.allclose(step.weights, weights):
                return k
        return None if len(self.expected) == len(self.actual) else min(len(self.expected), len(self.actual))

    def update_with(self, weights: Floats) -> int | None:
        """The number of the perceptron's first update that arrives at these weights."""
        return next((k for k, step in enumerate(self.updates) if np.allclose(step.weights, weights)), None)

    def errors(self, weights: Floats) -> int:
        return int(misclassified(self.examples, weights[np.newaxis], self.tie).sum())


def changes(yields: Iterable[Floats], examples: Examples) -> list[Floats]:
    """The zero start, and each yield that differs from the one before it."""
    kept = [np.zeros(examples.X.shape[1] + 1)]
    for weights in yields:
        if (weights != kept[-1]).any():
            kept.append(weights)
    return kept


def multiple_of(vector: Floats, x: Floats) -> float:
    """The factor that makes `x` into `vector`, or 0 if there is none."""
    factor = float(vector @ x / (x @ x))
    return factor if np.allclose(vector, factor * x, atol=0) else 0.0
