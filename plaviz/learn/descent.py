"""What the gradient learners share: their batches, their learning rates, and when they stop."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.learner import Batch, Option
from plaviz.learn.penalty import Penalty, penalty_options
from plaviz.learn.task import Note, Step, Task
from plaviz.learn.visits import draw_epochs
from plaviz.words import capitalised, rounded

_LARGEST_SCORE = 1e15  # a run that diverges stops here, long before its numbers overflow
_LARGEST_FOR_ALL_EIGENVALUES = 1_000

_SCHEDULES = {"constant": "Constant", "inverse-sqrt": "η/√t", "inverse": "η/t"}


def _schedule_remark(options: Mapping[str, Any]) -> str:
    return "" if options["eta_schedule"] == "constant" else _SCHEDULES[options["eta_schedule"]]


DESCENT_OPTIONS = penalty_options(unset=0.0) | {
    "batch_size": Option(
        None,
        "Batch size",
        "How many examples each gradient step takes; 1 is stochastic gradient descent. Unset, it takes all.",
        values=int | None,
        least=1,
        most=1_000_000,
        step="factor",
        slider=(1, 1_000, "factor"),
        remark=lambda options: f"batches of {options['batch_size']:,}" if options["batch_size"] else "",
    ),
    "eta_schedule": Option(
        "constant",
        "Schedule of η",
        "Whether gradient step number t takes η, η/√t or η/t.",
        values=Literal["constant", "inverse-sqrt", "inverse"],
        titles=_SCHEDULES,
        remark=_schedule_remark,
        is_prominent=False,
    ),
    "tolerance": Option(
        None,
        "Stopping tolerance",
        "Gradient descent stops after the first epoch that moves the weights by less than this; unset, it never does.",
        values=float | None,
        least=1e-15,
        most=1e9,
        is_prominent=False,
    ),
    **CLASS_WEIGHT,
}


def batches(task: Task) -> Iterator[tuple[int, Integers | slice, float]]:
    """For each step: the time at which it ends, its examples, and its learning rate."""
    for step, (time, rows) in enumerate(_batches(task), 1):
        yield time, rows, scheduled_eta(task, step)


def scheduled_eta(task: Task, step: Any) -> Any:
    """The learning rate at this step. `step` may be an array."""
    return task.eta / {"constant": 1, "inverse-sqrt": step**0.5, "inverse": step}[task.options["eta_schedule"]]


def _batches(task: Task) -> Iterator[tuple[int, Integers | slice]]:
    """An epoch's last batch may be shorter."""
    n, size = len(task.examples), task.options["batch_size"]
    if size and task.order == "random-mistake":
        task.notes.append(Note("A gradient needs the correct examples too, so batches are picked among all."))
        task = replace(task, order="random")
    for epoch in range(task.epochs):
        if not size:
            yield (epoch + 1) * n, slice(None)
            continue
        [visited] = draw_epochs(task, 1)
        for first in range(0, n, size):
            yield epoch * n + min(n, first + size), visited[first : first + size]


def until_converged(learner: Batch, task: Task) -> Iterator[Step]:
    """The learner's steps, up to the first epoch that moves the weights by less than the tolerance."""
    before, tolerance, n = task.start, task.options.get("tolerance"), len(task.y)
    for step in learner.learn(task):
        yield step
        if tolerance and step.time % n == 0:
            if np.linalg.norm(step.weights - before) < tolerance:
                return
            before = np.array(step.weights)
            if step.time == task.epochs * n:
                task.notes.append(out_of_epochs(learner))


def out_of_epochs(learner: Batch) -> Note:
    return Note(f"{capitalised(learner.phrase)} ran out of epochs before it met the tolerance.", "Raise the epochs.")


def has_exploded(scores: Floats) -> bool:
    return bool(np.abs(scores).max() > _LARGEST_SCORE)


def stopped(title: str, task: Task, time: int) -> Note:
    return Note(f"{title} was stopped when a score passed 10¹⁵.", f"That was in epoch {-(-time // len(task.y)):,}.")


def objective(task: Task, loss: Callable[[Floats], Floats], weights: Floats) -> float:
    return float(np.sum(task.costs * loss(task.y * (task.X @ weights)))) + Penalty.of(task.options).value(weights)


def stable_limit(task: Task, curvature: float) -> float:
    """Below this η every step lowers its own batch's loss. For the squared loss and all examples it is 2 / λmax."""
    n, size, penalty = len(task.y), task.options["batch_size"], Penalty.of(task.options)
    if task.class_costs is None:
        sharpest = task.once_for_all_classes(_largest_eigenvalue)
    else:
        sharpest = _largest_eigenvalue(task.X * np.sqrt(task.costs)[:, np.newaxis], fit_intercept=False)
    if size:  # no batch curves more than its examples' mean ‖x‖², or than all the examples together
        lengths, smallest = np.sort(task.costs * np.einsum("ij,ij->i", task.X, task.X)), n % size or size
        has_repeats = task.order in ("random", "random-mistake")
        sharpest = lengths[-1] if has_repeats else min(lengths[-smallest:].mean(), sharpest * n / smallest)
    sharpest = curvature * sharpest + (penalty.strength / n if penalty.kind == "l2" else 0)
    return 2 / sharpest if sharpest else np.inf


def _largest_eigenvalue(X: Floats, fit_intercept: bool) -> float:
    """λmax of XᵀX / n, where each example has a 1 for the bias if one is learned."""
    if min(X.shape) > _LARGEST_FOR_ALL_EIGENVALUES:
        return _by_lanczos(X, fit_intercept) / len(X)
    if len(X) <= X.shape[1]:
        products = X @ X.T + fit_intercept
    else:
        sums = X.sum(axis=0, keepdims=True) * fit_intercept
        products = np.block([[np.full((1, 1), len(X) * fit_intercept), sums], [sums.T, X.T @ X]])
    return float(np.linalg.eigvalsh(products)[-1]) / len(X)


def _by_lanczos(X: Floats, fit_intercept: bool) -> float:
    """The largest eigenvalue alone takes a few dozen passes over the examples, and comes out to about six digits."""

    def times(v: Floats) -> Floats:
        return X @ (v @ X) + fit_intercept * v.sum()

    if not X.any():
        return len(X) * fit_intercept
    products, start = LinearOperator((len(X), len(X)), times, dtype=float), np.random.RandomState(0).normal(size=len(X))
    return float(eigsh(products, k=1, v0=start, tol=1e-4, return_eigenvectors=False)[0])


def too_large(headline: str, task: Task, limit: float, formula: str) -> Note:
    details = f"On these features every step lowers the loss only with η below {rounded(limit, 5 if limit >= 1 else 3)}"
    is_plain = not (task.options["batch_size"] or task.options["reg_lambda"]) and task.class_costs is None
    return Note(
        headline, f"{details} ({formula})." if is_plain else f"{details}.", working_eta=float(f"{limit / 2:.2g}")
    )
