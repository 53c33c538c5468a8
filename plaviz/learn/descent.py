"""How large a learning rate gradient descent can bear."""

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.task import Note, Task
from plaviz.words import rounded


def stable_limit(task: Task, curvature: float) -> float:
    """Below this η every step lowers the loss. For the squared loss it is 2 / λmax."""
    sharpest = curvature * task.once_for_all_classes(_largest_eigenvalue)
    return 2 / sharpest if sharpest else np.inf


def _largest_eigenvalue(X: Floats, fit_intercept: bool) -> float:
    """λmax of XᵀX / n, where each example has a 1 for the bias if one is learned."""
    if len(X) <= X.shape[1]:
        products = X @ X.T + fit_intercept
    else:
        sums = X.sum(axis=0, keepdims=True) * fit_intercept
        products = np.block([[np.full((1, 1), len(X) * fit_intercept), sums], [sums.T, X.T @ X]])
    return float(np.linalg.eigvalsh(products)[-1]) / len(X)


def too_large(gist: str, limit: float, formula: str) -> Note:
    details = f"On these features every step lowers the loss only with η below {rounded(limit, 5 if limit >= 1 else 3)}"
    return Note(gist, f"{details} ({formula}).", working_eta=float(f"{limit / 2:.2g}"))
