"""The start weights, and the unit in which the perceptron counts."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm

import numpy as np

from plaviz.errors import InputError
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.least_squares import least_squares
from plaviz.learn.task import Start, Task

_LARGEST_STEP = 10**6


@dataclass(frozen=True, eq=False)
class Origin:
    """The perceptron's weights are multiples of `unit`, and its learning rate is `eta` units.

    The unit is normally the learning rate itself. Adding 0.1 ten times doesn't give 1 in floating point, so steps
    of that size would make the learning rate seem to matter from a zero start, where it can't.
    """

    weights: Floats
    unit: float
    eta: float = 1.0


def choose_origin(
    start: Start | tuple[float, ...], examples: Examples, eta: float, fit_intercept: bool, random: np.random.RandomState
) -> Origin:
    zeros = np.zeros((examples.targets.shape[1], examples.X.shape[1] + 1))
    if isinstance(start, tuple):
        origin = _typed_origin(_with_bias(start, fit_intercept, *zeros.shape), eta)
    elif start == "random":
        origin = Origin(np.asarray(random.uniform(-0.5, 0.5, zeros.shape)) / eta, eta)
    elif start == "least-squares":
        tasks = two_class_tasks(Task(examples, zeros, random, fit_intercept=fit_intercept))
        origin = Origin(np.array([next(least_squares(task)).weights for task in tasks]) / eta, eta)
    else:
        origin = Origin(zeros, eta)
    if not fit_intercept:
        origin.weights[:, 0] = 0.0
    return origin


def two_class_tasks(task: Task) -> list[Task]:
    """One for each row of weights: its class against the rest."""
    return [
        replace(task, examples=Examples(task.examples.X, np.ascontiguousarray(y)), start=start)
        for y, start in zip(task.examples.targets.T, task.start, strict=True)
    ]


def _with_bias(typed: tuple[float, ...], learns_bias: bool, rows: int, width: int) -> Floats:
    if not learns_bias and len(typed) == rows * (width - 1):
        return np.column_stack([np.zeros(rows), np.reshape(typed, (rows, -1))])
    if len(typed) != rows * width:
        raise InputError(
            f"There are {len(typed)} start weights, but {rows * width} are needed: the bias, then one for each "
            f"feature{', class by class' if rows > 1 else ''}. Change or clear the start weights."
        )
    if any(typed[::width]) and not learns_bias:
        raise InputError("The first start weight is the bias, but no bias is learned. Make it 0, or learn a bias.")
    return np.reshape(typed, (rows, width))


def _typed_origin(typed: Floats, eta: float) -> Origin:
    """Pick a unit in which the typed decimals and eta are whole numbers, so that a tie on paper is a tie."""
    exact_eta = Fraction(str(eta))
    in_etas = [Fraction(str(weight)) / exact_eta for weight in typed.ravel().tolist()]
    step = lcm(*(weight.denominator for weight in in_etas))
    if step > _LARGEST_STEP:
        step = 1
    weights = np.reshape([float(weight * step) for weight in in_etas], typed.shape)
    return Origin(weights, float(exact_eta / step), float(step))
