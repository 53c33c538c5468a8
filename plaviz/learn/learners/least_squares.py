"""Linear regression on the labels, used as a classifier."""

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.learner import Solver
from plaviz.learn.learners import adaline
from plaviz.learn.penalty import Penalty, penalty_options
from plaviz.learn.solvers.losses import MarginLoss
from plaviz.learn.solvers.penalised import minimise
from plaviz.learn.solvers.squares import fit_least_squares
from plaviz.learn.task import Task

_LOSS = MarginLoss(adaline.loss, slope=lambda margins: margins - 1, second_derivative=np.ones_like, is_quadratic=True)


def least_squares(task: Task) -> Floats:
    penalty = Penalty.of(task.options)
    if penalty.strength:
        return minimise(task, _LOSS, penalty)
    return np.array([fit_least_squares(each) for each in task.two_class_tasks()])


LEARNER = Solver(
    name="least-squares",
    title="Least squares",
    phrase="least squares",
    summary="the lowest squared loss",
    colour="#888000",
    rule=r"Fit the scores to the labels $\pm 1$ in one go: minimise $\;\sum \tfrac12 (y - s)^2$. Without a penalty "
    r"that is $\;w = X^{+} y$. An example that is far on its own side costs as well.",
    solve=least_squares,
    solve_each_class=least_squares,  # Ridge takes all classes at once
    loss=adaline.LEARNER.loss,
    shows=("loss",),
    reads=("tie",),
    options=penalty_options(unset=0.0) | CLASS_WEIGHT,
)
