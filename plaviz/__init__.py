"""The perceptron and the pocket algorithm side by side. The names here are public; all modules are internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plaviz.api.plotting import plot
    from plaviz.api.running import evaluate, run, tune
    from plaviz.data.reader import read_table
    from plaviz.errors import InputError
    from plaviz.homework.check import check_learner
    from plaviz.learn.estimators import Perceptron, Pocket
    from plaviz.learn.separability import fewest_errors, separability
    from plaviz.settings import Settings

__all__ = [
    "InputError",
    "Perceptron",
    "Pocket",
    "Settings",
    "check_learner",
    "evaluate",
    "fewest_errors",
    "plot",
    "read_table",
    "run",
    "separability",
    "tune",
]

# Imported on first use, so that the app's server can start before scikit-learn and numba have loaded.
_HOMES = {
    "InputError": "errors",
    "Perceptron": "learn.estimators",
    "Pocket": "learn.estimators",
    "Settings": "settings",
    "check_learner": "homework.check",
    "evaluate": "api.running",
    "fewest_errors": "learn.separability",
    "plot": "api.plotting",
    "read_table": "data.reader",
    "run": "api.running",
    "separability": "learn.separability",
    "tune": "api.running",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'plaviz' has no attribute {name!r}")
    return getattr(import_module(f"plaviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
