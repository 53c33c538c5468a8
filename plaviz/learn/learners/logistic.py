"""Logistic regression at its optimum. Its usual penalty is scikit-learn's default."""

from scipy.special import expit

from plaviz.learn.arithmetic import Floats
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.learner import Solver
from plaviz.learn.learners import logistic_descent
from plaviz.learn.penalty import Penalty, penalty_options
from plaviz.learn.solvers.losses import MarginLoss
from plaviz.learn.solvers.penalised import minimise
from plaviz.learn.task import Task

_LOSS = MarginLoss(
    logistic_descent.loss,
    slope=lambda margins: -expit(-margins),
    second_derivative=lambda margins: expit(margins) * expit(-margins),
    no_minimum=logistic_descent.NO_MINIMUM,
)


def logistic(task: Task) -> Floats:
    return minimise(task, _LOSS, Penalty.of(task.options))[0]


LEARNER = Solver(
    name="logistic",
    title="Logistic regression",
    phrase="logistic regression",
    summary="gives probabilities",
    colour="#7842f5",
    rule=r"Minimise $\;\sum \log(1 + e^{-y s})\;$ plus the penalty. It gives class $+1$ the probability "
    r"$1 / (1 + e^{-s})$.",
    solve=logistic,
    loss=logistic_descent.LEARNER.loss,
    shows=("loss", "probability"),
    tie="negative",
    options=penalty_options(unset=1.0) | CLASS_WEIGHT,
)
