"""scikit-learn's perceptron, which differs from the textbook's: it shuffles, stops early and may shrink its weights."""

from functools import partial
from typing import Literal

import numpy as np
from sklearn.linear_model import Perceptron

from plaviz.errors import NoAnswer
from plaviz.learn.arithmetic import MAX_DENSE_CELLS, Floats
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.learner import Option, Solver
from plaviz.learn.learners import perceptron
from plaviz.learn.solvers.libraries import fit_quietly
from plaviz.learn.task import Note, Task

_option = partial(Option, is_prominent=False)
# fmt: off
_OPTIONS = {
    "sklearn_penalty": _option("none", "Penalty", "How scikit-learn's perceptron shrinks its weights.",
        values=Literal["none", "l2", "l1", "elasticnet"], titles={"elasticnet": "Elastic net"}),
    "sklearn_alpha": _option(0.0001, "Regularisation strength",
        "The strength of the penalty, which scikit-learn calls alpha.", step=0.0001, least=0, most=1000),
    "sklearn_l1_ratio": _option(0.15, "L1 ratio", "The share of l1 in the elasticnet penalty.",
        step=0.05, least=0, most=1),
    "sklearn_tol": _option(0.001, "Tolerance",
        "scikit-learn stops when five epochs improve its loss by less than this; unset, it never does.",
        values=float | None, least=0, most=1000),
    "sklearn_shuffle": _option(True, "Shuffle", "Whether scikit-learn shuffles the examples in each epoch."),
    "sklearn_class_weight": _option("none", "Its own class weights",
        "Balanced makes scikit-learn's updates on the rarer class larger.", values=Literal["none", "balanced"]),
    "sklearn_early_stopping": _option(False, "Early stopping",
        "scikit-learn holds back a tenth of the training examples, and stops when its score on them stalls."),
}
# fmt: on


def sklearn_perceptron(task: Task) -> Floats:
    if not task.epochs:
        raise NoAnswer("It needs at least one epoch.")
    chosen = {name.removeprefix("sklearn_"): task.options[name] for name in _OPTIONS}
    if task.class_costs is not None:
        chosen["class_weight"] = "balanced"
    model = Perceptron(
        eta0=task.eta,
        max_iter=task.epochs,
        fit_intercept=task.fit_intercept,
        random_state=task.options["seed"],
        **{name: None if value == "none" else value for name, value in chosen.items()},
    )
    if is_too_wide := task.examples.is_sparse and task.examples.cells > MAX_DENSE_CELLS:
        headline = "On sparse features, scikit-learn's perceptron moves its bias a hundredth as far."
        task.notes.append(Note(headline, is_warning=False))
    try:
        fit_quietly(model, task.examples.matrix if is_too_wide else task.examples.X, task.y)
    except ValueError as error:
        advice = "Switch off early stopping" if model.early_stopping else "Scale the features or lower η"
        raise NoAnswer(f"It can't train on these examples. {advice}. It says: {error}") from None
    return np.column_stack([model.intercept_, model.coef_])


LEARNER = Solver(
    name="sklearn",
    title="scikit-learn's perceptron",
    phrase="scikit-learn's perceptron",
    summary="shuffles, and stops early",
    own_family="For comparison",
    colour="#e88098",
    rule=r"The perceptron's update, $\;w \leftarrow w + \eta\,y\,x$, as scikit-learn runs it: by default it shuffles, "
    r"and stops when the loss stalls. Only its final weights are known. Its options are under Training options.",
    solve=sklearn_perceptron,
    solve_each_class=sklearn_perceptron,  # each class has its own shuffling
    loss=perceptron.LEARNER.loss,
    tie="negative",
    reads=("eta", "epochs", "seed"),
    options=_OPTIONS | CLASS_WEIGHT,
)
