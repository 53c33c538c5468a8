"""The models that an evaluation compares, each fitted on one fold's training rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression, Perceptron

from plaviz.errors import InputError
from plaviz.experiment.prepared import Prepared, Rows
from plaviz.experiment.training import Training, affordable_epochs
from plaviz.learn.arithmetic import Floats, wrong_rows
from plaviz.settings import Settings

MODEL_TITLES = {
    "perceptron": "Perceptron",
    "pocket": "Pocket",
    "averaged": "Averaged perceptron",
    "sklearn": "scikit-learn's perceptron",
    "logistic": "Logistic regression",
    "majority": "Majority class",
}
_LOGISTIC_ITERATIONS = 1_000

FindWrong = Callable[[Rows], NDArray[np.bool_]]


@dataclass(frozen=True)
class Score:
    """The accuracies are on the test rows, or on the training rows if there are none."""

    train_errors: int
    test_errors: int | None
    accuracy: float
    balanced_accuracy: float


def score_model(find_wrong: FindWrong, prepared: Prepared) -> Score:
    train_wrong = find_wrong(prepared.train)
    rows = prepared.test or prepared.train
    wrong = find_wrong(rows) if prepared.test else train_wrong
    recalls = [1 - wrong[rows.y == label].mean() for label in np.unique(rows.y)]
    test_errors = int(wrong.sum()) if prepared.test else None
    return Score(int(train_wrong.sum()), test_errors, float(1 - wrong.mean()), float(np.mean(recalls)))


def readings_of_the_trace(training: Training) -> dict[str, FindWrong]:
    def with_weights(weights: Floats) -> FindWrong:
        return lambda rows: wrong_rows(rows.X, rows.y, weights, training.trace.rule.tie)

    return {
        "perceptron": with_weights(training.trace.final),
        "pocket": with_weights(training.watch.weights),
        "averaged": with_weights(training.trace.averaged()),
    }


def fit_yardsticks(prepared: Prepared, settings: Settings) -> tuple[dict[str, FindWrong], list[str]]:
    """The models from elsewhere, and notes on how their fitting went."""
    train = prepared.train
    perceptron = Perceptron(
        max_iter=min(settings.epochs, affordable_epochs(train)),
        eta0=settings.eta,
        fit_intercept=settings.fit_intercept,
        random_state=settings.seed,
        penalty=None if settings.sklearn_penalty == "none" else settings.sklearn_penalty,
        alpha=settings.sklearn_alpha,
        l1_ratio=settings.sklearn_l1_ratio,
        tol=settings.sklearn_tol,
        shuffle=settings.sklearn_shuffle,
        class_weight=None if settings.sklearn_class_weight == "none" else settings.sklearn_class_weight,
        early_stopping=settings.sklearn_early_stopping,
    )
    try:
        perceptron.fit(train.X, train.y)
    except ValueError as error:
        advice = "Switch off early stopping" if settings.sklearn_early_stopping else "Scale the features or lower eta"
        raise InputError(f"scikit-learn's perceptron can't train on these rows. {advice}. It says: {error}") from None
    logistic = LogisticRegression(max_iter=_LOGISTIC_ITERATIONS, fit_intercept=settings.fit_intercept)
    logistic.fit(train.X, train.y)
    unfinished = logistic.n_iter_[0] >= _LOGISTIC_ITERATIONS
    models: dict[str, FindWrong] = {
        "sklearn": lambda rows: perceptron.predict(rows.X) != rows.y,
        "logistic": lambda rows: logistic.predict(rows.X) != rows.y,
        "majority": lambda rows: rows.y != prepared.majority,
    }
    return models, ["Logistic regression didn't reach its optimum. Scaling the features helps."] * int(unfinished)
