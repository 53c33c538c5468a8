"""The compiled perceptron's run. Its trace holds the examples that caused the updates, and any weights follow.

So millions of updates take megabytes. Importing this loads the compiler: compiled/speed.py says when that pays.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from plaviz.errors import Progress, no_progress
from plaviz.learn.arithmetic import MAX_DENSE_CELLS, TIE_CLASS, Examples, Floats, Integers, Tie
from plaviz.learn.compiled import kernels
from plaviz.learn.kernel import Kernel, kernel_matrix
from plaviz.learn.learners.averaged import averaged
from plaviz.learn.learners.pocket import pocket
from plaviz.learn.recording.trace import Trace
from plaviz.learn.task import Task
from plaviz.learn.visits import draw_epochs

_BATCH_VISITS = 2**20
_BATCH_OPERATIONS = 2**28
_REFRESH_UPDATES = 2_048
_SHORTCUT_CELLS = 4_000**2  # 128 MB


def _rule_of(task: Task) -> kernels.PerceptronRule:
    is_joint, only_mistakes = task.multiclass == "joint", task.order == "random-mistake"
    return kernels.PerceptronRule(
        float(task.eta), float(task.fit_intercept), TIE_CLASS[task.tie], is_joint, only_mistakes
    )


def _in_columns(weights: Floats) -> Floats:
    return (weights[0] if len(weights) == 1 else weights.T).copy()


def mistaken_visits(task: Task) -> list[tuple[int, int]]:
    """The kernel perceptron's. It changes nothing at the others, which take nearly all its time."""
    K = task.once_for_all_classes(kernel_matrix, Kernel.of(task.options))[:, 1:]
    trace = train_perceptron(replace(task, examples=replace(task.examples, matrix=K)), is_dual=True)
    return list(zip(trace.times[1:].tolist(), trace.rows[1:].tolist(), strict=True))


def train_perceptron(task: Task, is_dual: bool = False) -> "ReplayedTrace":
    """In growing batches of epochs, so that long work can report and be abandoned."""
    X, y, n, rule = (
        kernels.table(task.examples.matrix),
        task.y,
        len(task.examples),
        _rule_of(task)._replace(is_dual=is_dual),
    )
    weights, max_updates = _in_columns(task.start), task.max_updates or task.epochs * n
    scratch = np.empty(len(task.start)), np.arange(n), np.empty(n, np.int64)  # numba is slow to compile allocations
    epoch_operations = (n + task.examples.matrix.size) * len(task.start) * (n if rule.only_mistakes else 1)
    largest_batch = max(1, min(_BATCH_VISITS // n, _BATCH_OPERATIONS // epoch_operations))
    first_batch = 32 if task.order == "cyclic" else 1 + 4_096 // n  # the draws for epochs after convergence are wasted
    all_rows, all_times = [np.array([-1], np.int32)], [np.array([0], np.int64)]
    epochs, updates, converged = 0, 0, False
    while epochs < task.epochs and updates < max_updates and not converged:
        batch = min(epochs // 8 + first_batch, largest_batch, task.epochs - epochs)
        room = min(batch * n, max_updates - updates, _BATCH_OPERATIONS)
        rows, times = np.empty(room, np.int32), np.empty(room, np.int64)
        made, converged = kernels.run_epochs(
            X, y, task.costs, weights, rule, *scratch, draw_epochs(task, batch), batch, rows, times
        )
        all_rows.append(rows[:made].copy())
        all_times.append(times[:made] + epochs * n)
        epochs, updates = epochs + batch, updates + made
        task.progress("Training", max(epochs / task.epochs, updates / max_updates))
    times, ends = np.concatenate(all_times), np.array([task.start, np.atleast_2d(weights.T)])
    return ReplayedTrace(times, np.concatenate(all_rows), int(times[-1]), ends, replace(task, progress=no_progress))


def has_converged(task: Task, weights: Floats) -> bool:
    X, n, moves = kernels.table(task.examples.matrix), len(task.examples), np.empty(len(weights))
    return kernels.next_mistake(X, task.y, _in_columns(weights), _rule_of(task), moves, np.arange(n), 0) == n


@dataclass(frozen=True, eq=False)
class ReplayedTrace(Trace):
    """It stores only the first and the last weights of the perceptron."""

    task: Task
    causes: Integers | None = None  # if set, these are the perceptron's rows, and the states are its means
    # Those of every state, once they have been counted. The pocket needs them, and then the trend does again.
    training_errors: list[Integers] = field(default_factory=list)

    def walk(self, states: Integers, batch: int) -> Iterator[Floats]:
        if self.causes is None and states.tolist() == [len(self) - 1]:
            yield self.stored[-1:]
            return
        rows, untils = (self.rows, self.times[:0]) if self.causes is None else (self.causes, self.untils)
        X, y, rule, done = kernels.table(self.task.examples.matrix), self.task.y, _rule_of(self.task), 0
        weights, moves = _in_columns(self.stored[0]), np.empty(len(self.stored[0]))
        total = untils[:1].sum() * weights.ravel()
        for first in range(0, len(states), batch):
            wanted = states[first : first + batch].astype(np.int64)
            found = np.empty((len(wanted), weights.size))
            kernels.replay(X, y, self.task.costs, weights, rule, moves, rows, untils, total, done, wanted, found)
            yield np.ascontiguousarray(found.reshape(len(wanted), -1, len(moves)).transpose(0, 2, 1))
            done = int(wanted[-1])

    @cached_property
    def final(self) -> Floats:
        return self.stored[-1] if self.causes is None else super().final

    def errors_at(self, states: Integers, examples: Examples, tie: Tie, progress: Progress = no_progress) -> Integers:
        n = len(self.task.examples)
        has_shortcut = examples.classes == 2 and self.causes is None and 0 < n * len(examples) <= _SHORTCUT_CELLS
        has_shortcut &= max(examples.cells, self.task.examples.cells) <= MAX_DENSE_CELLS
        is_training = has_shortcut and (examples, tie) == (self.task.examples, self.task.tie)
        if is_training and self.training_errors:
            return self.training_errors[0][states]
        if has_shortcut and len(states) > n and len(states) * examples.width >= len(self):
            errors = _errors_after_every_update(self, examples, tie, progress)
            if is_training:
                self.training_errors.append(errors)
            return errors[states]
        return super().errors_at(states, examples, tie, progress)


def _errors_after_every_update(trace: ReplayedTrace, examples: Examples, tie: Tie, progress: Progress) -> Integers:
    """An update on a given example always changes each margin y·s by the same amount, so look that up."""
    task, X, y = trace.task, examples.X, examples.y
    is_cause = np.bincount(trace.rows[1:], minlength=len(task.examples)) > 0
    causes, cause_of_row = np.flatnonzero(is_cause), np.cumsum(is_cause) - 1
    moves = np.column_stack([np.full(len(causes), float(task.fit_intercept)), task.examples.X[causes]])
    moves *= (task.costs * task.eta * task.y)[causes, np.newaxis]
    signed_columns = np.ascontiguousarray(np.vstack([y, X.T * y]))
    changes = np.zeros((len(moves), len(X)))
    kernels.add_product(moves, signed_columns, changes)
    largest_values, largest_move = np.abs(signed_columns).max(axis=1), np.abs(moves).max(axis=0)

    weights, errors = trace.stored[0, 0].copy(), np.empty(len(trace), np.int32)
    errors[0] = kernels.count_errors(examples, trace.stored[:1], tie)[0]
    for first in range(1, len(trace), _REFRESH_UPDATES):
        progress("Counting errors", first / len(trace))
        updates = cause_of_row[trace.rows[first : first + _REFRESH_UPDATES]]
        # No rounding in this batch can move a margin further than this from what arithmetic.py gives.
        largest_score = largest_values @ (np.abs(weights) + len(updates) * largest_move)
        tolerance = 4 * (len(updates) + len(weights)) * np.finfo(float).eps * largest_score + np.finfo(float).tiny
        kernels.follow_margins(X, y, TIE_CLASS[tie], weights, moves, changes, updates, tolerance, errors[first:])
    return errors


# The learners that wrap the perceptron.


def _pocket(task: Task, wrapped: ReplayedTrace) -> Trace:
    check, checked = task.options["check"], np.arange(len(wrapped))
    if check == "epoch":
        checked = np.union1d(wrapped.state_at(np.arange(0, wrapped.end, len(task.examples))), checked[-1:])
    errors = wrapped.weighted_errors_at(checked, task.examples, task.tie, task.class_costs, task.progress)
    if check == "ratchet":
        streaks, found = np.append((wrapped.untils - wrapped.times)[:-1], np.inf), [0]
        while (is_swap := (errors[found[-1] :] < errors[found[-1]]) & (streaks[found[-1] :] >= len(found))).any():
            found.append(found[-1] + int(is_swap.argmax()))
        swaps = checked[found]
    else:
        swaps = checked[np.append(True, errors[1:] < np.minimum.accumulate(errors)[:-1])]
    return Trace(wrapped.times[swaps], np.full(len(swaps), -1, np.int32), wrapped.end, wrapped.weights_at(swaps))


def _averaged(_task: Task, wrapped: ReplayedTrace) -> Trace:
    return replace(wrapped, rows=np.full(len(wrapped), -1, np.int32), causes=wrapped.rows)


WRAPPERS: dict[object, Callable[[Task, ReplayedTrace], Trace]] = {pocket: _pocket, averaged: _averaged}
