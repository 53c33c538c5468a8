"""A solver's answer is checked as it will be used: as weights on the features as they are."""

import numpy as np

from plaviz.errors import NoAnswer
from plaviz.learn.arithmetic import Floats
from plaviz.learn.task import Task

TOLERANCE = 1e-4  # the share by which an answer's objective may exceed the optimum
_NEGLIGIBLE_SHARE = 1e-11


class OutOfPrecision(NoAnswer):
    """What would help depends on the settings, so the run adds that."""

    def __str__(self) -> str:
        return "Its optimum is beyond the computer's 16 digits on these features."


def margins(task: Task, weights: Floats) -> Floats:
    return task.y * (task.examples.matrix @ weights[1:] + weights[0])


def require_optimal(objective: float, optimum: float) -> None:
    if not objective <= optimum + TOLERANCE * abs(optimum):
        raise OutOfPrecision


def without_noise(coordinates: Floats, scale: float) -> Floats:
    """On XOR the optimum is 0. What rounding leaves of it would be drawn as a boundary."""
    return np.where(np.abs(coordinates) > _NEGLIGIBLE_SHARE * scale, coordinates, 0.0)
