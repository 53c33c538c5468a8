"""Both models' true errors along a run, on the training and the test rows."""

from dataclasses import dataclass

import numpy as np

from plaviz.experiment.prepared import Prepared, Rows
from plaviz.experiment.training import CHECKING_BUDGET, Progress, Training, no_progress
from plaviz.learn.arithmetic import Integers
from plaviz.learn.counting import errors_at, operations_per_update

_MOST_SAMPLES = 1_000
_FEWEST_SAMPLES = 20


@dataclass(frozen=True, eq=False)
class Trend:
    """`train` and `test` are the perceptron's errors after each of `updates`, which include every swap."""

    updates: Integers
    train: Integers
    test: Integers
    swaps: Integers

    @property
    def is_complete(self) -> bool:
        return len(self.updates) == int(self.updates[-1]) + 1

    def index_of(self, updates: Integers) -> Integers:
        return np.searchsorted(self.updates, updates.astype(self.updates.dtype))


def spread(count: int, most: int) -> Integers:
    """Up to `most` evenly spaced numbers from 0 to count − 1, both ends included."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(np.int64))


def count_trend(prepared: Prepared, training: Training, progress: Progress = no_progress) -> Trend:
    """After every update if the budget allows, and otherwise after an even sample of them."""
    trace, train, test = training.trace, prepared.train, prepared.test
    per_update = operations_per_update(len(train), test.X)
    if training.check != "update":
        per_update += operations_per_update(len(train), train.X)
    if trace.updates * per_update <= CHECKING_BUDGET:
        updates: Integers = np.arange(trace.updates + 1, dtype=np.int32)
    else:
        samples = int(np.clip(CHECKING_BUDGET // (train.X.size + test.X.size) // 2, _FEWEST_SAMPLES, _MOST_SAMPLES))
        epoch_ends = trace.epoch_ends()[spread(trace.epochs + 1, samples)]
        updates = np.union1d(spread(trace.updates + 1, samples), epoch_ends)
    return trend_at(updates, prepared, training, progress)


def trend_at(updates: Integers, prepared: Prepared, training: Training, progress: Progress = no_progress) -> Trend:
    trace, watch = training.trace, training.watch
    if len(updates) <= trace.updates:
        updates = np.union1d(updates, watch.swaps)

    def count(rows: Rows) -> Integers:
        return errors_at(trace, updates, rows.X, rows.y, lambda done: progress("Counting errors", done))

    train = watch.errors[updates] if training.check == "update" else count(prepared.train)
    return Trend(updates, train, count(prepared.test), watch.swaps)
