"""Gradient descent in many small batches, through the one compiled loop that serves every gradient learner."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.compiled.fingerprints import is_unedited
from plaviz.learn.descent import has_exploded, objective, out_of_epochs, scheduled_eta, stable_limit
from plaviz.learn.learner import Batch
from plaviz.learn.penalty import Penalty
from plaviz.learn.recording.trace import Trace, is_kept, most_kept_steps
from plaviz.learn.task import Note, Task
from plaviz.learn.visits import draw_epochs

_LEAST_STEPS = 10_000  # the size alone decides, so the same settings always give the same digits
_MOST_CELLS = 2 * 10**7  # of one epoch's weights
_LOSSES = ("squared", "logistic", "hinge")  # in the compiled code's order


class _Eventful(Exception):
    """The run overshoots, which only the learner itself can tell of."""


def is_long(learner: Batch, task: Task) -> bool:
    steps = -(-len(task.y) // size) if (size := task.options.get("batch_size")) else 0
    is_large = steps > 1 and min(steps * task.epochs, task.max_updates or np.inf) >= _LEAST_STEPS
    is_as_tested = is_unedited(learner.learn, scheduled_eta, Penalty, draw_epochs)
    return is_large and steps * task.start.size <= _MOST_CELLS and is_as_tested


def record_long(learner: Batch, task: Task) -> tuple[Trace, Integers] | None:
    """As `record_thinned` does; or None, if the plain learner has to do it."""
    n, size, most = len(task.y), task.options["batch_size"], most_kept_steps(task.start)
    parts = task.two_class_tasks()
    if task.examples.classes == 2:  # the plain learner may yet need the random state
        parts = [replace(parts[0], random=deepcopy(task.random))]
    numbers, kept, stride, count = [np.zeros(1, np.int64)], [task.start[np.newaxis]], 1, 0
    last, notes = task.start, list[Note]()
    try:
        for blocks in zip_longest(*(_epochs(learner, replace(part, notes=notes)) for part in parts)):
            task.progress("Training", count * size / (n * task.epochs))
            weights = np.tile(last, (max(len(block) for block in blocks if block is not None), 1, 1))
            for k, block in enumerate(blocks):
                if block is not None:  # or else this class has settled
                    weights[:, k] = block
            own = count + 1 + np.arange(len(weights))
            count, last = own[-1], weights[-1]
            numbers.append(own[stays := is_kept(own, most, stride)])
            kept.append(weights[stays])
            while most // 20 + count // stride > most:
                stride *= 2
                stays = is_kept(every := np.concatenate(numbers), most, stride)
                numbers, kept = [every[stays]], [np.concatenate(kept)[stays]]
    except _Eventful:
        return None
    task.notes.extend(notes)
    updates, stored = np.concatenate(numbers), np.concatenate(kept)
    if updates[-1] != count:
        updates, stored = np.append(updates, count), np.concatenate([stored, last[np.newaxis]])
    epochs, steps = np.divmod(updates, -(-n // size))
    times = epochs * n + steps * size
    return Trace(times, np.full(len(times), -1), int(times[-1]), stored), updates


def _epochs(learner: Batch, task: Task) -> Iterator[Floats]:
    """For each epoch, the weights after each of its steps."""
    from plaviz.learn.compiled import kernels

    assert learner.loss
    n, size, penalty = len(task.y), task.options["batch_size"], Penalty.of(task.options)
    loss, tolerance = _LOSSES.index(learner.loss.name), task.options["tolerance"]
    rule = kernels.Descent(loss, size, penalty.strength / n, penalty.kind == "l1", int(not penalty.has_bias))
    may_overshoot = learner.curvature and task.eta >= stable_limit(task, learner.curvature)
    visiting = replace(task, order="random") if task.order == "random-mistake" else task
    weights, done, largest = task.start, 0, np.abs(task.X).max(axis=0)
    for epoch in range(task.epochs):
        count = int(min(-(-n // size), (task.max_updates or np.inf) - done))
        etas = np.full(count, 1.0) * scheduled_eta(task, done + 1 + np.arange(count))
        steps = np.empty((count + 1, len(weights)))
        steps[0] = weights
        kernels.descend(task.X, task.y, task.costs, draw_epochs(visiting, 1)[0], etas, rule, steps)
        weights, done = steps[-1], done + count
        if not np.isfinite(weights).all() or has_exploded(max(steps.max(), -steps.min()) * largest.sum()):
            raise _Eventful
        if may_overshoot and objective(task, learner.loss.of_margin, weights) > objective(
            task, learner.loss.of_margin, task.start
        ):
            raise _Eventful
        yield steps[1:]
        if done == task.max_updates or (tolerance and np.linalg.norm(weights - steps[0]) < tolerance):
            break
        if tolerance and epoch + 1 == task.epochs:
            task.notes.append(out_of_epochs(learner))
    next(learner.learn(replace(task, start=weights, epochs=0)), None)  # for what it says of its last weights
