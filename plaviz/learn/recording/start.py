"""The start weights."""

import numpy as np

from plaviz.errors import InputError, NoAnswer
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.solvers.squares import fit_least_squares
from plaviz.learn.task import Start, Task


def start_weights(
    start: Start | tuple[float, ...], examples: Examples, fit_intercept: bool, random: np.random.RandomState
) -> Floats:
    weights: Floats = np.zeros((examples.rows_of_weights, examples.width + 1))
    if isinstance(start, tuple):
        weights = _with_bias(start, fit_intercept, *weights.shape)
    elif start == "random":
        weights = random.uniform(-0.5, 0.5, weights.shape)
    elif start == "least-squares":
        tasks = Task(examples, weights, random, fit_intercept=fit_intercept).two_class_tasks()
        try:
            weights = np.array([fit_least_squares(task) for task in tasks])
        except NoAnswer as reason:
            raise NoAnswer(f"It starts from the least-squares fit. {reason}") from None
    if not fit_intercept:
        weights[:, 0] = 0.0
    return weights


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
    return np.array(typed, float).reshape(rows, width)
