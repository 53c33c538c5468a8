"""A kernel model's run. It has a weight for every training example, but a step changes few, and most stay 0."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.kernel import Kernel, Remembered
from plaviz.learn.recording.trace import Trace
from plaviz.learn.task import Step

Change = tuple[Integers, Integers, Floats]  # the rows and the columns of the weights that change, and their new values


@dataclass(frozen=True, eq=False)
class ChangesTrace(Trace):
    """It stores the first state, and each step's changes."""

    changes: list[Change]

    def walk(self, states: Integers, batch: int) -> Iterator[Floats]:
        weights, reached = self.stored[0].copy(), 0
        for first in range(0, len(states), batch):
            found = []
            for state in states[first : first + batch]:
                for rows, columns, values in self.changes[reached:state]:
                    weights[rows, columns] = values
                found.append(weights.copy())
                reached = state
            yield np.array(found)


def record_changes(start: Floats, steps: Iterable[Step]) -> ChangesTrace:
    times, causes, changes, last = [0], [-1], [], start
    for step in steps:
        weights = np.array(step.weights).reshape(start.shape)
        if step.time:
            rows, columns = np.nonzero(weights != last)
            changes.append((rows, columns, weights[rows, columns]))
            times.append(step.time)
            causes.append(step.row)
        else:  # a solver's answer
            start = weights
        last = weights
    return ChangesTrace(np.array(times, np.int64), np.array(causes, np.int32), times[-1], start[np.newaxis], changes)


def without_unused_examples(trace: Trace, kernel: Kernel, X: Floats) -> tuple[Trace, Remembered]:
    """The scores stay the same to the last bit, since those examples only ever add 0."""
    assert isinstance(trace, ChangesTrace)
    is_used = trace.stored[0].any(axis=0)
    is_used[np.concatenate([[0], *(columns for _, columns, _ in trace.changes)])] = True
    is_used[1] |= not is_used[1:].any()  # a model needs a feature, even one with the weight 0
    places, rows = np.cumsum(is_used) - 1, np.flatnonzero(is_used[1:])
    changes = [(of_classes, places[columns], values) for of_classes, columns, values in trace.changes]
    return replace(trace, stored=trace.stored[..., is_used], changes=changes), Remembered(kernel, rows, X[rows])
