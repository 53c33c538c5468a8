"""Each model's run on one shared clock, with its errors. Of a long run it has some of the states."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plaviz.errors import Progress, no_progress
from plaviz.learn.arithmetic import Examples, Floats, Integers, Tie
from plaviz.learn.class_weight import weighted
from plaviz.learn.learner import Loss
from plaviz.learn.recording.fit import Fit
from plaviz.learn.recording.trace import Trace

_SHORT_RUN_STATES = 120
_LOSS_BATCH_CELLS = 2**22


@dataclass(frozen=True, eq=False)
class History:
    """The states of one model that are kept. Each array has an entry for every one."""

    updates: Integers
    times: Integers
    rows: Integers  # the training example that caused the state, or −1
    weights: Floats  # in multiples of `unit`: a row for two classes, and one per class for more
    train_errors: Integers
    test_errors: Integers
    unit: float
    tie: Tie
    train: Examples
    fit: Fit
    loss: Loss | None

    def __len__(self) -> int:
        return len(self.times)

    @property
    def final(self) -> Floats:
        return self.weights[-1]

    @property
    def epochs(self) -> Integers:
        """The epoch, counted from 1, in which each state began; 0 for the start."""
        return -(-self.times // len(self.train))

    @cached_property
    def losses(self) -> Floats:
        """The mean loss on the training examples."""
        if self.loss is None:
            return np.full(len(self), np.nan)
        train, means = weighted(self.fit.in_own_features(self.train), self.fit.class_costs), []
        for weights in np.array_split(self.weights, 1 + len(self) * train.targets.size // _LOSS_BATCH_CELLS):
            sums = (weights.reshape(-1, weights.shape[-1])[:, 1:] @ train.matrix.T).reshape(*weights.shape[:-1], -1)
            means.append(self.loss.mean(train, (sums + weights[..., :1]) * self.unit))
        return np.concatenate(means)


def spread(count: int, most: int) -> Integers:
    """Up to `most` evenly spaced numbers from 0 to count − 1, both ends included."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(np.int64))


def thinned_clock(traces: Iterable[Trace], most: int) -> Integers:
    """Evenly spaced states of each long run, and every state of a short one, such as the pocket's swaps."""
    kept = [
        trace.times if len(trace) <= _SHORT_RUN_STATES else trace.times[spread(len(trace), most)] for trace in traces
    ]
    return np.unique(np.concatenate(kept))


def make_history(
    fit: Fit,
    loss: Loss | None,
    train: Examples,
    test: Examples,
    clock: Integers | None,
    progress: Progress = no_progress,
) -> History:
    """The states that are in force at the clock's times; without a clock, all.

    A state that began between two of those times counts from the later one, since the other models' states are known
    only there.
    """
    trace = fit.trace
    clock = trace.times if clock is None else clock
    states, first_seen = np.unique(trace.state_at(clock), return_index=True)
    return History(
        updates=fit.updates[states],
        times=clock[first_seen],
        rows=trace.rows[states],
        weights=trace.weights_at(states),
        train_errors=trace.errors_at(states, fit.in_own_features(train), fit.tie, progress),
        test_errors=trace.errors_at(states, fit.in_own_features(test), fit.tie, progress),
        unit=fit.unit,
        tie=fit.tie,
        train=train,
        fit=fit,
        loss=loss,
    )
