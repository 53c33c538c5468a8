"""Adaline: gradient descent on the squared error."""

from collections.abc import Iterator

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.task import Gradient, Learner, Loss, Step, Task
from plaviz.words import rounded

SQUARED = Loss("squared", lambda margin: (1 - margin) ** 2 / 2)
_LARGEST_RESIDUAL = 1e15  # a run that diverges stops here, long before its numbers overflow


def adaline(task: Task) -> Iterator[Step]:
    X, y, weights = task.X, task.y, task.start
    if task.eta >= (limit := largest_learning_rate(X)):
        task.notes.append(
            "Adaline diverges: each step overshoots, and in the end the loss grows. On these features it converges "
            f"only with η below {rounded(limit, 5 if limit >= 1 else 3)} (2 / λmax)."
        )
    residuals = y - X @ weights
    for epoch in range(1, task.epochs + 1):
        weights = weights + task.eta * residuals @ X / len(X)
        residuals = y - X @ weights
        if np.abs(residuals).max() > _LARGEST_RESIDUAL:
            task.notes.append(f"Adaline was stopped in epoch {epoch:,}, when a score passed 10¹⁵.")
            return
        yield Step(epoch * len(X), weights)


def largest_learning_rate(X: Floats) -> float:
    """2 / λmax, where λmax is the largest eigenvalue of XᵀX / n: the loss's sharpest curvature."""
    curvature = np.linalg.eigvalsh(X.T @ X if len(X) > X.shape[1] else X @ X.T)[-1] / len(X)
    return 2 / curvature if curvature else np.inf


LEARNER = Learner(
    adaline,
    r"Once an epoch, $\;w \leftarrow w + \eta \cdot \text{mean}\big((y - s)\,x\big)$. That is gradient descent on the "
    r"squared loss $\;\text{mean}\big(\tfrac12 (y - s)^2\big)$.",
    "gradient",
    SQUARED,
    Gradient(lambda y, s: y - s, "{y} − {s}"),
    settings=("eta", "epochs", "start", "start_weights", "tie", "max_updates"),
)
