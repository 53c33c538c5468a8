"""The one list of models. Settings, Compare, Evaluate, prediction, the command and the exports all read it."""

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
