"""Running a student's generator, function, class or object."""

import inspect
from collections.abc import Callable, Generator, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from plaviz.errors import InputError
from plaviz.homework.calls import Call, documented_call, method_of
from plaviz.homework.guard import CALL_FILE, Guard
from plaviz.learn.arithmetic import Floats
from plaviz.words import count_of

OwnLearner = Any
GIVEN_GAMMA = 0.5
SPARE_LINES_ON_SMALL_TABLES = 300_000  # there a loop without an end needn't run for long
_ENDED = object()


class CallFailed(InputError):
    """The program raised, or gave no weights. It may be right under another convention."""


def given_kernel(A: Any, B: Any) -> Any:
    """The RBF kernel, of two examples or of all pairs from two tables."""
    A, B = np.asarray(A, float), np.asarray(B, float)
    squares = ((np.atleast_2d(A)[:, np.newaxis] - np.atleast_2d(B)) ** 2).sum(axis=2)
    return np.exp(-GIVEN_GAMMA * squares).reshape(A.shape[:-1] + B.shape[:-1])[()]


@dataclass(frozen=True)
class Fitted:
    model: Any
    returned: Any  # by its `fit`


class Program:
    def __init__(self, mine: OwnLearner, name: str, spare_lines: int = 1_000_000, call: Call | None = None) -> None:
        self.mine, self.name, self.spare_lines, self.guard = mine, name, spare_lines, Guard(name)
        if not (method_of(mine) or callable(mine)):
            raise InputError(f"“{name}” is a {type(mine).__name__}. Give the function itself, without calling it.")
        own_name = getattr(mine, "__name__", "")
        self.variable = own_name if own_name.isidentifier() and own_name not in ("model", "kernel") else "mine"
        self.call = call or documented_call(mine, self.variable)
        self.is_model = self.call.lines[-1].partition(".")[0] == "model"
        self.form = "a class" if inspect.isclass(mine) else "an object" if self.is_model else "a function"
        self.counter, self.takes_kernel = self.call.counter, self.call.mentions("kernel")
        *first, last = self.call.lines
        self._code = compile("\n".join([*first, f"result = {last}"]), CALL_FILE, "exec")

    def outputs(self, X: Floats, y: Floats, epochs: int, watch: Callable[[Any], None] | None = None) -> Iterator[Any]:
        """Each yield, or what it returns, or itself once it is `Fitted`. It gets copies, so it may change them."""
        try:
            yield from self._outputs(X, y, epochs, watch)
        except InputError as error:
            labels = "−1 and +1" if y.min() < 0 else "0 and 1"
            given = (
                f"X has the shape {X.shape} and no column of ones, y has the shape {y.shape} and the labels {labels}"
            )
            call = "".join(f"\n    {line}" for line in self.call.lines)
            raise CallFailed(f"{error}\nThis was the call, where {given}, and epochs is {epochs}:{call}") from error

    def _outputs(self, X: Floats, y: Floats, epochs: int, watch: Callable[[Any], None] | None) -> Iterator[Any]:
        visits = max(epochs, 1) * len(X)
        # Between two yields there is room for all the epochs in plain Python, and for a pocket's counting.
        most_lines = self.spare_lines + visits * (20 + 4 * X.shape[1]) + min(10 * visits * len(X), 20_000_000)
        names = {
            **self.names,
            "X": X.copy(),
            "y": y.copy(),
            "epochs": epochs,
            "updates": epochs,
            "kernel": given_kernel,
        }
        self.guard.run(lambda: exec(self._code, names), 1, most_lines)
        if not isinstance(result := names["result"], Generator):
            yield from (
                [Fitted(names["model"], result)] if self.is_model else result if _is_history(result) else [result]
            )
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

    @property
    def names(self) -> dict[str, Any]:
        """The names that a call may use."""
        return {"np": np, "pd": pd, "deepcopy": deepcopy, self.variable: self.mine}

    def predictions(self, fitted: Fitted, X: Floats) -> Floats:
        """Its `predict` may take a table, or one example."""
        try:
            answers = np.ravel(self.guard.run(lambda: fitted.model.predict(X.copy()), 1, 10**7))
            if len(answers) == len(X):
                return answers
        except InputError:
            pass
        try:
            return np.ravel(self.guard.run(lambda: [fitted.model.predict(x) for x in X.copy()], 1, 10**7))
        except InputError as error:
            raise CallFailed(f"{error}\nThat was in `predict`, on a table of the shape {X.shape} or a row.") from error


def _is_history(result: object) -> bool:
    """A list of all the weights on the way, as opposed to one list of weights, or the pair [weights, bias]."""
    if isinstance(result, np.ndarray):
        return result.ndim == 2 and min(result.shape) > 1
    if not isinstance(result, list) or not all(isinstance(each, list | tuple | np.ndarray) for each in result):
        return False
    lengths = {len(each) for each in result}
    return len(lengths) < 2 and 1 not in lengths
