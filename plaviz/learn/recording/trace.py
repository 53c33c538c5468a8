"""A learner's steps, recorded."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plaviz.errors import Progress, no_progress
from plaviz.learn.arithmetic import Examples, Floats, Integers, Tie
from plaviz.learn.class_weight import weighted_count
from plaviz.learn.compiled import speed
from plaviz.learn.task import State, Step

_BATCH_OPERATIONS = 2**29
_BATCH_CELLS = 2**20
_MAX_KEPT_STEPS = 100_000
_MAX_KEPT_CELLS = 10**7


@dataclass(frozen=True, eq=False)
class Trace:
    """State k began at `times[k]`, caused by example `rows[k]` or by none (−1). State 0 is the start."""

    times: Integers
    rows: Integers
    end: int  # the time at which training ended
    stored: Floats  # every state's rows of weights; a subclass may store less, and work out the rest

    def __len__(self) -> int:
        return len(self.times)

    def walk(self, states: Integers, batch: int) -> Iterator[Floats]:
        """The weights of `states`, which must ascend, in batches that bound the memory."""
        for first in range(0, len(states), batch):
            yield self.stored[states[first : first + batch]]

    def weights_at(self, states: Integers) -> Floats:
        return next(self.walk(states, len(states)))

    @cached_property
    def final(self) -> Floats:
        return self.weights_at(np.array([len(self) - 1]))[0]

    def state_at(self, times: Integers) -> Integers:
        return np.searchsorted(self.times, times, side="right") - 1

    @property
    def untils(self) -> Integers:
        """For each state, the last visit after which its weights were still in force."""
        return np.append(self.times[1:] - 1, self.end)

    def states(self) -> Iterator[State]:
        every = (weights for batch in self.walk(np.arange(len(self)), 1024) for weights in batch)
        for k, (time, until, weights) in enumerate(zip(self.times, self.untils, every, strict=True)):
            yield State(int(time), int(until), weights, k == len(self) - 1)

    def errors_at(self, states: Integers, examples: Examples, tie: Tie, progress: Progress = no_progress) -> Integers:
        """How many of the examples each of `states` misclassifies."""
        cells = self.stored[0].size
        batch = max(1, min(_BATCH_OPERATIONS // (cells * max(1, len(examples))), _BATCH_CELLS // cells))
        counts: list[Integers] = []
        for weights in self.walk(states, batch):
            progress("Counting errors", len(counts) * batch / len(states))
            counts.append(speed.count_errors(examples, weights, tie))
        return np.concatenate(counts)

    def weighted_errors_at(
        self, states: Integers, examples: Examples, tie: Tie, costs: Floats | None, progress: Progress = no_progress
    ) -> Floats | Integers:
        """Each error counts its class's cost."""
        if costs is None:
            return self.errors_at(states, examples, tie, progress)
        by_class = [self.errors_at(states, examples.of_class(k), tie, progress) for k in range(examples.classes)]
        return weighted_count(np.column_stack(by_class), costs)


def record(start: Floats, steps: Iterable[Step]) -> Trace:
    """The weights are copied, so a learner may go on changing its own."""
    times, rows, weights = array("q", [0]), array("i", [-1]), bytearray(start.astype(float).tobytes())
    for step in steps:
        if not step.time:  # a solver's answer takes the start's place
            del times[:], rows[:], weights[:]
        times.append(step.time)
        rows.append(step.row)
        weights += np.asarray(step.weights, float).reshape(start.shape).tobytes()
    return Trace(np.asarray(times), np.asarray(rows), times[-1], np.frombuffer(weights).reshape(-1, *start.shape))


def record_thinned(start: Floats, steps: Iterable[Step]) -> tuple[Trace, Integers]:
    """The trace, and the number of each of its states. Whenever it is full, every second state is dropped.

    The last state stays, and so do the first ones, which Step by step shows.
    """
    most, kept, stride = most_kept_steps(start), {0: Step(0, start)}, 1
    for number, step in enumerate(steps, 1):
        if len(kept) > most:
            stride *= 2
            kept = {each: state for each, state in kept.items() if _is_kept(each, most, stride)}
        elif not _is_kept(number - 1, most, stride):
            del kept[number - 1]
        kept[number] = Step(step.time, np.array(step.weights), step.row)
    return record(start, kept.values()), np.array(list(kept))


def most_kept_steps(start: Floats) -> int:
    return max(8, min(_MAX_KEPT_STEPS, _MAX_KEPT_CELLS // start.size))


def _is_kept(number: int, most: int, stride: int) -> bool:
    return number <= most // 20 or number % stride == 0
