"""Multinomial logistic regression: all classes at once, with probabilities that add up to 1."""

from dataclasses import replace

from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Loss
from plaviz.learn.learners import logistic, logistic_descent
from plaviz.learn.penalty import Penalty
from plaviz.learn.solvers.losses import CrossEntropy, cross_entropies
from plaviz.learn.solvers.penalised import minimise
from plaviz.learn.task import Task


def softmax(task: Task) -> Floats:
    return minimise(task, CrossEntropy(logistic_descent.NO_MINIMUM), Penalty.of(task.options))


LEARNER = replace(
    logistic.LEARNER,
    name="softmax",
    title="Softmax",
    phrase="softmax regression",
    summary="gives probabilities for many classes",
    colour="#b088f8",
    rule=r"Class $k$ has the probability $\;p_k = e^{s_k} / \sum_j e^{s_j}$. Minimise $\;\sum -\log p_y\;$ plus the "
    "penalty. With two classes this is logistic regression.",
    solve_jointly=softmax,
    loss=Loss("logistic", logistic_descent.loss, of_all_scores=cross_entropies),
)
