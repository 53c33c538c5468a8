"""Calling a student's generator, function, class or object, whatever it has named its parameters."""

import inspect
import re
from collections.abc import Callable, Generator, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from numbers import Real
from typing import Any

import numpy as np

from plaviz.errors import InputError
from plaviz.homework.guard import Guard
from plaviz.learn.arithmetic import Floats
from plaviz.words import count_of

OwnLearner = Any
GIVEN_GAMMA = 0.5
_GIVEN_ETA = 0.25
_ENDED = object()
# What a parameter is for. The first that fits its name counts.
_ROLES = {
    "eta": r"eta\d?|lr|alpha|mu|r|(learn\w*_?)?rate|l_rate|step(_?size)?",
    "gram": r"K|gram\w*|kernel_matrix",
    "kernel": r"k|kern\w*",
    "width": r"d|(n|num|no)_?(of_)?(feat|input|dim)\w*|dims?|(input|in)_?(size|dim|features)",
    "start": r"w_?0?|weights|theta|(w|weights?|theta)_init\w*|init\w*",
    "bias": r"b_?0?|bias",
    "seed": r"seed|random_state",
    "generator": r"rng",
    "batch": r"batch\w*",
    "epochs": r"(?!n_iter_no)(\w*(epoch|iter|passes|steps|updates|rounds)\w*|T)",
}


def role_of(name: str) -> str | None:
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, name)), None)


def given_kernel(A: Any, B: Any) -> Any:
    """The RBF kernel, of two examples or of all pairs from two tables."""
    A, B = np.asarray(A, float), np.asarray(B, float)
    squares = ((np.atleast_2d(A)[:, np.newaxis] - np.atleast_2d(B)) ** 2).sum(axis=2)
    return np.exp(-GIVEN_GAMMA * squares).reshape(A.shape[:-1] + B.shape[:-1])[()]


@dataclass(frozen=True)
class Fitted:
    model: Any


class Program:
    def __init__(self, mine: OwnLearner, name: str, spare_lines: int = 1_000_000) -> None:
        self.mine, self.name, self.spare_lines, self.guard = mine, name, spare_lines, Guard(name)
        self.method = next((each for each in ("fit", "train") if callable(getattr(mine, each, None))), None)
        if inspect.isclass(mine) and not self.method:
            raise InputError(f"The class “{name}” has no method fit(X, y).")
        if not (self.method or callable(mine)):
            raise InputError(f"“{name}” is a {type(mine).__name__}. Give the function itself, without calling it.")
        # Known after a run:
        self.form = "a function"
        self.counter: str | None = None  # its name for the epochs
        self.takes_kernel = False

    def outputs(self, X: Floats, y: Floats, epochs: int, watch: Callable[[Any], None] | None = None) -> Iterator[Any]:
        """Each yield, or what it returns, or itself once it is `Fitted`. It gets copies, so it may change them."""
        visits = max(epochs, 1) * len(X)
        # Between two yields there is room for all the epochs in plain Python, and for a pocket's counting.
        most_lines = self.spare_lines + visits * (20 + 4 * X.shape[1]) + min(10 * visits * len(X), 20_000_000)
        result = self.guard.run(lambda: self._call(X.copy(), y.copy(), epochs), 1, most_lines)
        if not isinstance(result, Generator):
            yield from result if _is_history(result) else [result]
            return
        self.form = "a generator"
        for step in count(1):
            if (yielded := self.guard.run(lambda: next(result, _ENDED), step, most_lines)) is _ENDED:
                return
            if step > 1_000 + 2 * visits:
                raise InputError(
                    f"“{self.name}” never ends: it is at step {step:,}, though {count_of(epochs, 'epoch')} of "
                    f"{count_of(len(X), 'example')} allow {visits:,} updates. Stop after `epochs`."
                )
            if watch:
                watch(result)
            yield yielded

    def predictions(self, fitted: Fitted, X: Floats) -> Floats:
        """Its `predict` may take a table, or one example."""
        try:
            answers = np.ravel(self.guard.run(lambda: fitted.model.predict(X.copy()), 1, 10**7))
            if len(answers) == len(X):
                return answers
        except InputError:
            pass
        return np.ravel(self.guard.run(lambda: [fitted.model.predict(x) for x in X.copy()], 1, 10**7))

    def _call(self, X: Floats, y: Floats, epochs: int) -> Any:
        if not self.method:
            return self._with_arguments(self.mine, [X, y], X, epochs)
        if inspect.isclass(self.mine):
            self.form, model = "a class", self._with_arguments(self.mine, [], X, epochs)
        else:
            self.form, model = "an object", deepcopy(self.mine)
            for name, value in getattr(model, "__dict__", {}).items():
                if role_of(name) == "epochs" and isinstance(value, int) and value and not name.endswith("_"):
                    self.counter = name
                    setattr(model, name, epochs)
        result = self._with_arguments(getattr(model, self.method), [X, y], X, epochs)
        return result if isinstance(result, Generator) else Fitted(model)

    def _with_arguments(self, function: Callable[..., Any], first: list[Any], X: Floats, epochs: int) -> Any:
        """Parameters with defaults keep them, but for the epochs and a kernel."""
        parameters = list(inspect.signature(function).parameters.values())
        if any(each.kind == each.VAR_POSITIONAL for each in parameters[:3]):
            self.counter = "epochs" if first and not self.method else self.counter
            return function(*first, epochs) if first and not self.method else function(*first)
        others = [each for each in parameters[len(first) :] if each.kind != each.VAR_KEYWORD]
        roles = {each.name: role_of(each.name) for each in others}
        if first and others and "epochs" not in roles.values() and roles[others[0].name] is None:
            is_count = others[0].default is others[0].empty or type(others[0].default) is int
            roles[others[0].name] = "epochs" if is_count else None
        if first and parameters and role_of(parameters[0].name) == "gram":
            self.takes_kernel, first = True, [given_kernel(X, X), *first[1:]]
        given: dict[str | None, Callable[[], object]] = {
            "epochs": lambda: epochs,
            "eta": lambda: _GIVEN_ETA,
            "kernel": lambda: given_kernel,
            "gram": lambda: given_kernel(X, X),
            "width": lambda: X.shape[1],
            "start": lambda: np.zeros(X.shape[1] + ("bias" not in roles.values())),
            "bias": lambda: 0.0,
            "seed": lambda: 0,
            "generator": lambda: np.random.default_rng(0),
            "batch": lambda: 2,
        }
        arguments = {}
        for each in others:
            role, is_required = roles[each.name], each.default is each.empty
            is_counter = role == "epochs" and (is_required or (isinstance(each.default, Real | None)))
            if is_counter or (is_required and role) or (role == "kernel" and callable(each.default)):
                arguments[each.name] = given[role]()
                self.counter = each.name if is_counter else self.counter
                self.takes_kernel |= role in ("kernel", "gram")
            elif is_required and each.name in ("gamma", "sigma", "degree"):
                arguments[each.name] = {"gamma": GIVEN_GAMMA, "sigma": 1.0, "degree": 2}[each.name]
        by_place = [arguments.pop(each.name) for each in others if each.kind == each.POSITIONAL_ONLY]
        return function(*first, *by_place, **arguments)


def _is_history(result: object) -> bool:
    """A list of all the weights on the way, as opposed to one list of weights, or the pair [weights, bias]."""
    if isinstance(result, np.ndarray):
        return result.ndim == 2 and min(result.shape) > 1
    if not isinstance(result, list) or not all(isinstance(each, list | tuple | np.ndarray) for each in result):
        return False
    lengths = {len(each) for each in result}
    return len(lengths) < 2 and 1 not in lengths
