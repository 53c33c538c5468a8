"""Logistic regression at its optimum, with the penalty that is scikit-learn's default."""

from scipy.special import expit

from plaviz.learn.arithmetic import Floats
from plaviz.learn.budget import factorising_operations
from plaviz.learn.learner import Solver
from plaviz.learn.learners import logistic_descent
from plaviz.learn.solvers.smooth import SmoothLoss, minimise_smooth
from plaviz.learn.task import Task

_LOSS = SmoothLoss(
    logistic_descent.loss,
    slope=lambda margins: -expit(-margins),
    curvature=lambda margins: expit(margins) * expit(-margins),
)


def logistic(task: Task) -> Floats:
    return minimise_smooth(task, _LOSS, strength=1.0)


LEARNER = Solver(
    name="logistic",
    title="Logistic regression (λ = 1)",
    phrase="logistic regression",
    colour="#b5651d",
    rule=r"Minimise $\;\sum \log(1 + e^{-y s}) + \tfrac12 \lambda \lVert w \rVert^2\;$ with λ = 1. The penalty keeps "
    r"the weights small, so descent, which has none, can reach a lower loss. It gives class $+1$ the probability "
    r"$1 / (1 + e^{-s})$.",
    solve=logistic,
    operations=factorising_operations,
    loss=logistic_descent.LEARNER.loss,
    shows=("loss", "probability"),
    tie="negative",
)
