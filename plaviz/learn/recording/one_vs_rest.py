"""Many classes from a learner for two: each class against the rest, with their steps merged by time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from heapq import merge
from itertools import groupby

import numpy as np

from plaviz.errors import NoAnswer
from plaviz.learn.arithmetic import Floats
from plaviz.learn.task import IsMistake, Step, Task, Visits
from plaviz.learn.visits import visits

Learn = Callable[[Task], Iterable[Step]]


def each_class(learn: Learn, task: Task) -> Iterable[Step]:
    return learn(*task.two_class_tasks()) if task.examples.classes == 2 else _merged_by_time(learn, task)


def _merged_by_time(learn: Learn, task: Task) -> Iterator[Step]:
    def steps_of(k: int, own_task: Task) -> Iterator[tuple[int, int, Floats, int]]:
        return ((step.time, k, np.array(step.weights), step.row) for step in learn(own_task))

    merged = merge(*(steps_of(k, each) for k, each in enumerate(task.two_class_tasks())), key=lambda step: step[0])
    weights = task.start
    for time, steps in groupby(merged, key=lambda step: step[0]):
        weights, rows = weights.copy(), set()
        for _, k, own_weights, row in steps:
            weights[k] = own_weights
            rows.add(row)
        yield Step(time, weights, rows.pop() if len(rows) == 1 else -1)


def each_class_among_mistakes(learn: Learn, task: Task) -> Iterator[Step]:
    """The next example is one that any class gets wrong, so the classes must go through the visits together."""
    classes = [_ClassRun(learn, each) for each in task.two_class_tasks()]
    for time, row in visits(task, lambda row: any(row in each.mistakes for each in classes)):
        for each in classes:
            if row in each.mistakes:
                each.visit(time, row)
        yield Step(time, np.array([each.weights for each in classes]), row)


class _ClassRun:
    """One class's run, which is handed its visits one at a time."""

    def __init__(self, learn: Learn, task: Task) -> None:
        self.weights, self._rows = task.start, range(len(task.examples))
        self._visits: list[tuple[int, int]] = []
        self._tests: list[IsMistake] = []
        own = replace(task, choose_visits=self._next_visits, mistake_tests=self._tests)
        for _ in learn(own):  # with no visit to make, it only shows its test
            raise NoAnswer("It doesn't use `visits`, so its classes can't pick their mistakes together.")
        self._find_mistakes()
        self._steps = iter(learn(own))

    def _next_visits(self, _is_mistake: IsMistake) -> Visits:
        while self._visits:
            yield self._visits.pop()

    def visit(self, time: int, row: int) -> None:
        self._visits.append((time, row))
        if step := next(self._steps, None):
            self.weights = np.array(step.weights)
        self._find_mistakes()

    def _find_mistakes(self) -> None:
        self.mistakes = set(filter(self._tests[-1], self._rows)) if self._tests else set()
