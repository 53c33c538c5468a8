"""Adaline: gradient descent on the squared error."""

from collections.abc import Iterator

from plaviz.learn.arithmetic import Floats
from plaviz.learn.descent import DESCENT_OPTIONS, batches, has_exploded, objective, stable_limit, stopped, too_large
from plaviz.learn.learner import Batch, Loss
from plaviz.learn.penalty import Penalty
from plaviz.learn.task import Step, Task


def adaline(task: Task) -> Iterator[Step]:
    weights, penalty = task.start, Penalty.of(task.options)
    for time, rows, eta in batches(task):
        X, y = task.X[rows], task.y[rows]
        factors = task.costs[rows] * (y - X @ weights)
        stepped = weights + eta * factors @ X / len(X)
        weights = penalty.after_step(weights, stepped, eta / len(task.y))
        if has_exploded(X @ weights):
            _warn_of_divergence(task, weights)
            task.notes.append(stopped("Adaline", task, time))
            return
        yield Step(time, weights, factors=factors)
    _warn_of_divergence(task, weights)


def loss(margins: Floats) -> Floats:
    return (1 - margins) ** 2 / 2


def _warn_of_divergence(task: Task, weights: Floats) -> None:
    """A constant η past the limit is sure to diverge, if each step takes all examples."""
    is_plain = not task.options["batch_size"] and task.options["eta_schedule"] == "constant"
    is_sure = is_plain or objective(task, loss, weights) > objective(task, loss, task.start)
    if task.epochs and task.eta >= (limit := stable_limit(task, LEARNER.curvature)) and is_sure:
        headline = "Adaline diverges: each step overshoots, and in the end the loss grows."
        task.notes.append(too_large(headline, task, limit, "2 / λmax"))


LEARNER: Batch = Batch(
    name="adaline",
    title="Adaline",
    phrase="Adaline",
    summary="steps down the squared loss",
    colour="#1d7480",
    rule=r"For each batch of examples, $\;w \leftarrow w + \eta \cdot \text{mean}\big((y - s)\,x\big)$. That is "
    r"gradient descent on the squared loss $\;\text{mean}\big(\tfrac12 (y - s)^2\big)$.",
    learn=adaline,
    loss=Loss("squared", loss, own_title="half squared error"),
    factor=lambda y, s: y - s,
    formula="{y} − {s}",
    curvature=1,
    options=DESCENT_OPTIONS,
)
