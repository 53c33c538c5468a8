"""The order in which an online learner meets the examples, and when it stops."""

import numpy as np

from plaviz.learn.arithmetic import Integers
from plaviz.learn.task import IsMistake, Task, Visits

DRAW_RANGE = 2**31


def visits(task: Task, is_mistake: IsMistake) -> Visits:
    """The time and the example of each visit, until the epochs are over or no example would cause an update."""
    task.mistake_tests.append(is_mistake)
    return task.choose_visits(is_mistake) if task.choose_visits else _in_order(task, is_mistake)


def _in_order(task: Task, is_mistake: IsMistake) -> Visits:
    n = len(task.examples)
    for epoch in range(task.epochs):
        task.progress("Training", epoch / task.epochs)
        if not any(map(is_mistake, range(n))):
            return
        for turn, draw in enumerate(draw_epochs(task, 1)[0].tolist()):
            row = draw
            if task.order == "random-mistake":
                if not (mistakes := list(filter(is_mistake, range(n)))):
                    return
                row = mistakes[draw * len(mistakes) // DRAW_RANGE]
            yield epoch * n + turn + 1, row


def draw_epochs(task: Task, epochs: int) -> Integers:
    """The examples to visit, one line for each epoch; `cyclic` has a single line for all of them.

    Which examples are mistakes isn't known yet, so `random-mistake` gets numbers below DRAW_RANGE instead.
    """
    n = len(task.examples)
    if task.order == "cyclic":
        return np.arange(n, dtype=np.int64)[np.newaxis]
    if task.order == "shuffle":
        return np.array([task.random.permutation(n) for _ in range(epochs)], dtype=np.int64)
    return task.random.randint(n if task.order == "random" else DRAW_RANGE, size=(epochs, n), dtype=np.int64)


def end_of_training(task: Task, updates: int, last_update: int, has_converged: bool) -> int:
    """The time at which a run ends whose last update came at `last_update`. An epoch confirms convergence."""
    n = len(task.examples)
    if updates == task.max_updates or task.order == "random-mistake":
        return last_update
    return n * (min(task.epochs, -(-last_update // n) + 1) if has_converged else task.epochs)
