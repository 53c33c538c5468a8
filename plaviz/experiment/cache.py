"""A runner's cache: each stage's last value, so that a change redoes only the stages after it."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from plaviz.errors import InputError

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Attempt(Generic[_Value]):
    """A value, or why there is none. Finding that a file can't be read may take as long as reading it."""

    value: Any = None
    fault: InputError | None = None

    @staticmethod
    def at(compute: Callable[[], _Value]) -> "Attempt[_Value]":
        try:
            return Attempt(compute())
        except InputError as error:
            return Attempt(fault=copy(error))  # without its traceback, which would keep all the work's data

    def result(self) -> _Value:
        if self.fault:
            raise copy(self.fault)
        return self.value


Stages = dict[str, tuple[Hashable, Attempt[Any]]]  # by name: the inputs, and what came of them
Delegate = Callable[["Cache", str, Hashable, Callable[[], Any]], Attempt[Any]]

# The app sets it, to have a stage computed in a worker process unless it is surely small.
delegate: ContextVar[Delegate | None] = ContextVar("delegate", default=None)


class Cache:
    """It has one value for each stage, so it is bounded. Nobody may change a value that a stage has returned."""

    def __init__(self, stages: Stages | None = None) -> None:
        self.stages = dict(stages or {})

    def get(self, stage: str, inputs: Hashable, compute: Callable[[], _Value]) -> _Value:
        last = self.stages.get(stage)
        if last is None or last[0] != inputs:
            other = delegate.get()
            attempt = other(self, stage, inputs, compute) if other else Attempt.at(compute)
            last = self.stages[stage] = (inputs, attempt)
        return last[1].result()

    def remember(self, name: str, inputs: Hashable, compute: Callable[[], _Value]) -> _Value:
        """Cache a value that is only assembled from stages. It is never sent to a worker, and errors aren't cached."""
        last = self.stages.get(name)
        if last is None or last[0] != inputs:
            last = self.stages[name] = (inputs, Attempt(compute()))
        return last[1].result()

    def call(self, function: Callable[..., _Value], *arguments: Hashable) -> _Value:
        return self.get(function.__qualname__, arguments, partial(function, *arguments))

    def forget(self, stage: str) -> None:
        self.stages.pop(stage, None)

    def values(self) -> list[object]:
        return list(self.stages.values())

    def clear(self) -> None:
        self.stages = {}
