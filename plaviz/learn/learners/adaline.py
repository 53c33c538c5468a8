"""Adaline: gradient descent on the squared error."""

from collections.abc import Iterator

import numpy as np

from plaviz.learn.descent import stable_limit, too_large
from plaviz.learn.learner import Batch, Loss
from plaviz.learn.task import Note, Step, Task

_LARGEST_RESIDUAL = 1e15  # a run that diverges stops here, long before its numbers overflow


def adaline(task: Task) -> Iterator[Step]:
    X, y, weights = task.X, task.y, task.start
    if task.eta >= (limit := stable_limit(task, LEARNER.curvature)):
        gist = "Adaline diverges: each step overshoots, and in the end the loss grows."
        task.notes.append(too_large(gist, limit, "2 / λmax"))
    residuals = y - X @ weights
    for epoch in range(1, task.epochs + 1):
        weights = weights + task.eta * residuals @ X / len(X)
        residuals = y - X @ weights
        if np.abs(residuals).max() > _LARGEST_RESIDUAL:
            task.notes.append(Note("Adaline was stopped when a score passed 10¹⁵.", f"That was in epoch {epoch:,}."))
            return
        yield Step(epoch * len(X), weights)


LEARNER: Batch = Batch(
    name="adaline",
    title="Adaline",
    phrase="Adaline",
    colour="#8160e8",
    rule=r"Once an epoch, $\;w \leftarrow w + \eta \cdot \text{mean}\big((y - s)\,x\big)$. That is gradient descent on "
    r"the squared loss $\;\text{mean}\big(\tfrac12 (y - s)^2\big)$.",
    learn=adaline,
    loss=Loss("squared", lambda margin: (1 - margin) ** 2 / 2),
    factor=lambda y, s: y - s,
    formula="{y} − {s}",
    curvature=1,
)
