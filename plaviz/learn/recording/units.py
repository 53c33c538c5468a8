"""Recording a run in units of η, where η only scales the weights.

Adding 0.1 ten times doesn't give 1 in floating point, so steps of that size would make the learning rate seem to
matter from a zero start, where it can't.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import ceil, lcm, log2

import numpy as np

from plaviz.learn.recording.trace import Trace
from plaviz.learn.task import Task

_LARGEST_STEP = 10**6


def in_units_of_eta(task: Task) -> tuple[Task, float]:
    """The task with its weights measured in units of η, and that unit.

    With typed start weights, the unit is one in which they and η are whole numbers, so that a tie on paper is a tie.
    """
    if not task.is_start_typed:
        return replace(task, start=task.start / task.eta, eta=1.0), task.eta
    exact_eta = Fraction(str(task.eta))
    in_etas = [Fraction(str(weight)) / exact_eta for weight in task.start.ravel().tolist()]
    step = lcm(*(weight.denominator for weight in in_etas))
    if step > _LARGEST_STEP:
        step = 1
    start = np.reshape([float(weight * step) for weight in in_etas], task.start.shape)
    return replace(task, start=start, eta=float(step)), float(exact_eta / step)


def is_only_scaled(run_at: Callable[[float], Trace], in_units: Trace, unit: float) -> bool:
    """Whether the learner makes the same updates at a scale above `unit`, and at one below it.

    A power of two changes no digit of a float, so a rule that η only scales passes exactly.
    """
    above = 2.0 ** ceil(log2(unit))
    return all(
        np.array_equal((trace := run_at(scale)).times, in_units.times)
        and np.array_equal(trace.final, in_units.final * scale)
        for scale in (above, above / 1024)
    )
