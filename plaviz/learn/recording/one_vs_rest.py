"""Many classes from a learner for two: each class against the rest, with their steps merged by time."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from heapq import merge
from itertools import groupby

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.task import IsMistake, Step, Task, Visits
from plaviz.learn.visits import visits

Learn = Callable[[Task], Iterable[Step]]


def two_class_tasks(task: Task) -> list[Task]:
    """One for each row of weights. Their random states are alike, so all meet the examples in the same order."""
    if task.examples.classes == 2:
        return [replace(task, start=task.start[0])]
    return [
        replace(task, examples=Examples(task.examples.X, y.copy()), start=start, random=deepcopy(task.random))
        for y, start in zip(task.examples.targets.T, task.start, strict=True)
    ]


def each_class(learn: Learn, task: Task) -> Iterable[Step]:
    return learn(*two_class_tasks(task)) if task.examples.classes == 2 else _merged_by_time(learn, task)


def _merged_by_time(learn: Learn, task: Task) -> Iterator[Step]:
    def steps_of(k: int, own_task: Task) -> Iterator[tuple[int, int, Floats, int]]:
        return ((step.time, k, np.array(step.weights), step.row) for step in learn(own_task))

    merged = merge(*(steps_of(k, each) for k, each in enumerate(two_class_tasks(task))), key=lambda step: step[0])
    weights = task.start
    for time, steps in groupby(merged, key=lambda step: step[0]):
        weights, rows = weights.copy(), set()
        for _, k, own_weights, row in steps:
            weights[k] = own_weights
            rows.add(row)
        yield Step(time, weights, rows.pop() if len(rows) == 1 else -1)


def each_class_among_mistakes(learn: Learn, task: Task) -> Iterator[Step]:
    """The next example is one that any class gets wrong, so the classes must go through the visits together."""
    tasks = two_class_tasks(task)
    wrong = [mistakes(learn, each) for each in tasks]
    for time, row in visits(task, lambda row: any(row in each for each in wrong)):
        for k in [k for k, each in enumerate(wrong) if row in each]:
            for step in learn(replace(tasks[k], route=_one_visit(time, row))):
                tasks[k] = replace(tasks[k], start=step.weights)
            wrong[k] = mistakes(learn, tasks[k])
        yield Step(time, np.array([each.start for each in tasks]), row)


def _one_visit(time: int, row: int) -> Callable[[IsMistake], Visits]:
    return lambda _is_mistake: [(time, row)]


def mistakes(learn: Learn, task: Task) -> set[int]:
    """The examples that would cause an update of the start weights, by the learner's own test."""
    found: set[int] = set()

    def test_all_and_visit_none(is_mistake: IsMistake) -> Visits:
        found.update(filter(is_mistake, range(len(task.examples))))
        return []

    step = next(iter(learn(replace(task, route=test_all_and_visit_none))), None)
    return found if step is None else {step.row}  # a learner that goes its own way shows it by updating
