"""Gradient descent in many small batches, through the one compiled loop that serves every gradient learner."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from plaviz.errors import no_progress
from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.compiled.fingerprints import is_unedited
from plaviz.learn.descent import has_exploded, objective, out_of_epochs, scheduled_eta, stable_limit
from plaviz.learn.learner import Batch
from plaviz.learn.penalty import Penalty
from plaviz.learn.recording.trace import Trace, most_kept_steps
from plaviz.learn.task import Note, Task
from plaviz.learn.visits import draw_epochs

_MIN_STEPS = 10_000  # the size alone decides, so the same settings always give the same digits
_MAX_CELLS = 2 * 10**7  # of one epoch's weights
_SAFETY = 1e3  # the plain learner looks at the scores after each step, and the compiled loop before it
_LOSSES = ("squared", "logistic", "hinge")  # in the compiled code's order


class _Overshoots(Exception):
    """The run overshoots. The plain learner must run it, since that writes the warning."""


class _Epoch(NamedTuple):
    done: int  # steps, up to its end
    weights: Floats  # after each of its steps, or after the last alone
    largest_score: float
    has_settled: bool


def is_long(learner: Batch, task: Task) -> bool:
    steps = -(-len(task.y) // size) if (size := task.options.get("batch_size")) else 0
    is_large = steps > 1 and min(steps * task.epochs, task.max_updates or np.inf) >= _MIN_STEPS
    is_as_tested = is_unedited(learner.learn, scheduled_eta, Penalty, draw_epochs)
    return is_large and steps * task.start.size <= _MAX_CELLS and is_as_tested


def record_long(learner: Batch, task: Task) -> tuple[Trace, Integers] | None:
    """Record the run as `record_thinned` does. Returns None if the plain learner has to do it."""
    n, size, most = len(task.y), task.options["batch_size"], most_kept_steps(task.start)
    count, last, notes = 0, task.start, list[Note]()
    try:
        for count, weights in _all_classes(partial(_watched, learner), replace(task, notes=notes)):
            task.progress("Training", count * size / (n * task.epochs))
            last = weights[-1]
    except _Overshoots:
        return None
    task.notes.extend(notes)
    stride = 1
    while most // 20 + count // stride > most:
        stride *= 2
    first = min(most // 20, count - 1)
    updates = np.concatenate([np.arange(first + 1), np.arange(first - first % stride + stride, count, stride), [count]])
    epochs, steps = np.divmod(updates, -(-n // size))
    times, ends = epochs * n + steps * size, np.array([task.start, last])
    again = replace(task, progress=no_progress, notes=[], shared={})
    return DescentTrace(
        times, np.full(len(times), -1), int(times[-1]), ends, _loss_of(learner), again, updates
    ), updates


@dataclass(frozen=True, eq=False)
class DescentTrace(Trace):
    """It stores the first and the last weights. The others come from a second run, once someone looks at them."""

    loss: int
    task: Task
    updates: Integers

    def walk(self, states: Integers, batch: int) -> Iterator[Floats]:
        if states.tolist() == [len(self) - 1]:
            yield self.stored[-1:]
        else:
            yield from Trace(self.times, self.rows, self.end, self._every_state).walk(states, batch)

    @cached_property
    def _every_state(self) -> Floats:
        epochs_of, kept = partial(_epochs, self.loss, keeps_steps=True), [self.stored[:1]]
        for count, weights in _all_classes(epochs_of, replace(self.task, shared={})):
            first, last = np.searchsorted(self.updates, [count - len(weights), count], side="right")
            kept.append(weights[self.updates[first:last] - count - 1])
        return np.concatenate(kept)


def _all_classes(epochs_of: Callable[[Task], Iterator[_Epoch]], task: Task) -> Iterator[tuple[int, Floats]]:
    """Yield for each epoch the number of steps so far, and its weights with a row for each class."""
    parts, last = replace(task, random=deepcopy(task.random)).two_class_tasks(), task.start
    for epochs in zip_longest(*map(epochs_of, parts)):
        going = {k: each for k, each in enumerate(epochs) if each}  # the other classes have settled
        first = next(iter(going.values()))
        weights = np.tile(last, (len(first.weights), 1, 1))
        for k, epoch in going.items():
            weights[:, k] = epoch.weights
        last = weights[-1]
        yield first.done, weights


def _loss_of(learner: Batch) -> int:
    assert learner.loss
    return _LOSSES.index(learner.loss.name)


def _watched(learner: Batch, task: Task) -> Iterator[_Epoch]:
    """The epochs, and the notes that the learner would add."""
    assert learner.loss
    objective_of = partial(objective, task, learner.loss.of_margin)
    may_overshoot = learner.curvature and task.eta >= stable_limit(task, learner.curvature)
    at_start = objective_of(task.start) if may_overshoot else np.inf
    for epoch in _epochs(_loss_of(learner), task, keeps_steps=False):
        [weights] = epoch.weights
        if not np.isfinite(weights).all() or has_exploded(np.append(weights, epoch.largest_score) * _SAFETY):
            raise _Overshoots
        if may_overshoot and objective_of(weights) > at_start:
            raise _Overshoots
        yield epoch
    if task.options["tolerance"] and not epoch.has_settled and epoch.done != task.max_updates:
        task.notes.append(out_of_epochs(learner))
    next(learner.learn(replace(task, start=weights, epochs=0)), None)  # for what it says of its last weights


def _epochs(loss: int, task: Task, keeps_steps: bool) -> Iterator[_Epoch]:
    from plaviz.learn.compiled import kernels

    n, size, penalty = len(task.y), task.options["batch_size"], Penalty.of(task.options)
    rule = kernels.Descent(loss, size, penalty.strength / n, penalty.kind == "l1", penalty.has_bias)
    visiting = replace(task, order="random") if task.order == "random-mistake" else task
    weights, done = task.start, 0
    for _ in range(task.epochs):
        count = int(min(-(-n // size), (task.max_updates or np.inf) - done))
        etas = np.full(count, 1.0) * scheduled_eta(task, done + 1 + np.arange(count))
        steps = np.empty((1 + count * keeps_steps, len(weights)))
        steps[0] = weights
        largest = kernels.descend(task.X, task.y, task.costs, draw_epochs(visiting, 1)[0], etas, rule, steps)
        has_settled = bool(np.linalg.norm(steps[-1] - weights) < (task.options["tolerance"] or 0))
        weights, done = steps[-1], done + count
        yield _Epoch(done, steps[-count:], largest, has_settled)
        if has_settled or done == task.max_updates:
            return
