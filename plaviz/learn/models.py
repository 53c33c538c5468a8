"""The one list of models. Settings, Compare, Evaluate, prediction, the command and the exports all read it."""

from collections.abc import Container, Iterable, Mapping
from importlib import import_module
from typing import Any

from plaviz.learn.learner import Batch, Learner, Online

_FILES = (
    "perceptron",
    "pocket",
    "averaged",
    "adaline",
    "logistic_descent",
    "svm_descent",
    "least_squares",
    "svm",
    "kernel_perceptron",
    "kernel_svm",
    "sklearn_perceptron",
    "logistic",
    "softmax",
    "lda",
    "qda",
    "naive_bayes",
    "majority",
)
_LEARNERS: list[Learner] = [import_module(f"plaviz.learn.learners.{file}").LEARNER for file in _FILES]

MODELS = {learner.name: learner for learner in _LEARNERS}
OPTIONS = {name: option for learner in _LEARNERS for name, option in learner.options.items()}
WORKABLE_MODELS = [name for name, learner in MODELS.items() if isinstance(learner, Online | Batch)]

FIRST_MODELS = ("perceptron", "pocket")
BASELINES = (*FIRST_MODELS, "averaged", "sklearn", "logistic", "majority")


def require_free_names(settings: Container[str]) -> None:
    """An option becomes a setting of its name. Learners may share one, if they mean the same by it."""
    if len(MODELS) < len(_LEARNERS):
        raise ValueError("Two learners have the same name.")
    for learner in _LEARNERS:
        for name, option in learner.options.items():
            if name in settings or (option.label, option.default) != (OPTIONS[name].label, OPTIONS[name].default):
                raise ValueError(f"The option “{name}” of {learner.phrase} has the name of another setting. Rename it.")


def settings_read_by(models: Iterable[str], values: Mapping[str, Any]) -> set[str]:
    """The settings that act on these models, given the `values` of all settings."""
    return {name for model in models for name in MODELS[model].settings_that_act(values)}


def first_online(models: Iterable[str]) -> str | None:
    """The first online learner that one of these models is, or wraps."""
    step_axes = (MODELS[name].step_axis for name in models)
    return next((step_axis for step_axis in step_axes if step_axis and isinstance(MODELS.get(step_axis), Online)), None)
