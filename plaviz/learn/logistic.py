"""scikit-learn's logistic regression, with its default L2 penalty."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression

from plaviz.learn.logistic_descent import LOGISTIC
from plaviz.learn.task import Learner, Step, Task

_ITERATIONS = 1_000


def logistic(task: Task) -> Iterator[Step]:
    model = LogisticRegression(max_iter=_ITERATIONS, fit_intercept=task.fit_intercept).fit(task.examples.X, task.y)
    if model.n_iter_[0] >= _ITERATIONS:
        task.notes.append("Logistic regression didn't reach its optimum. Scaling the features helps.")
    yield Step(0, np.append(model.intercept_, model.coef_))


LEARNER = Learner(
    logistic,
    r"scikit-learn's solver minimises $\;\tfrac12 \lVert w \rVert^2 + \sum \log(1 + e^{-y s})$. It gives class $+1$ "
    r"the probability $1 / (1 + e^{-s})$.",
    "solver",
    LOGISTIC,
    shows="probability",
    tie="negative",
)
