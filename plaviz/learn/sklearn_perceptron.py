"""scikit-learn's perceptron, which differs from the textbook's: it shuffles, stops early and may shrink its weights."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import Perceptron

from plaviz.errors import InputError
from plaviz.learn import perceptron
from plaviz.learn.task import Learner, Step, Task

_PARAMETERS = ("penalty", "alpha", "l1_ratio", "tol", "shuffle", "class_weight", "early_stopping")


def sklearn_perceptron(task: Task) -> Iterator[Step]:
    chosen = {name: task.options[f"sklearn_{name}"] for name in _PARAMETERS}
    model = Perceptron(
        max_iter=task.epochs,
        eta0=task.eta,
        fit_intercept=task.fit_intercept,
        random_state=task.options["seed"],
        **{name: None if value == "none" else value for name, value in chosen.items()},
    )
    try:
        model.fit(task.examples.X, task.y)
    except ValueError as error:
        advice = "Switch off early stopping" if model.early_stopping else "Scale the features or lower η"
        raise InputError(
            f"scikit-learn's perceptron can't train on these examples. {advice}. It says: {error}"
        ) from None
    yield Step(0, np.append(model.intercept_, model.coef_))


LEARNER = Learner(
    sklearn_perceptron,
    r"The perceptron's update, $\;w \leftarrow w + \eta\,y\,x$, as scikit-learn runs it: by default it shuffles, and "
    r"stops when the loss stalls. Only its final weights are known. Its options are on Evaluate.",
    "solver",
    perceptron.LEARNER.loss,
    tie="negative",
    settings=("eta", "epochs"),
)
