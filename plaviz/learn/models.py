"""The one list of models. Settings, Compare, Evaluate, prediction, the command and the exports all read it."""

from collections.abc import Iterable
from importlib import import_module

from plaviz.learn.learner import Batch, Learner, Online

_FILES = (
    "perceptron",
    "pocket",
    "averaged",
    "adaline",
    "logistic_descent",
    "least_squares",
    "svm",
    "sklearn_perceptron",
    "logistic",
    "majority",
)
_LEARNERS: list[Learner] = [import_module(f"plaviz.learn.learners.{file}").LEARNER for file in _FILES]

MODELS = {learner.name: learner for learner in _LEARNERS}
OPTIONS = {name: option for learner in _LEARNERS for name, option in learner.options.items()}
WORKABLE_MODELS = [name for name, learner in MODELS.items() if isinstance(learner, Online | Batch)]

FIRST_MODELS = ("perceptron", "pocket")
BASELINES = (*FIRST_MODELS, "averaged", "sklearn", "logistic", "majority")


def settings_read_by(models: Iterable[str]) -> set[str]:
    return {name for model in models for name in MODELS[model].settings}


def first_online(models: Iterable[str]) -> str | None:
    """The first online learner that one of these models is, or wraps."""
    paces = (MODELS[name].pace for name in models)
    return next((pace for pace in paces if pace and isinstance(MODELS.get(pace), Online)), None)
