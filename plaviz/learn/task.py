"""What a learner is given, and what it gives back."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from plaviz.errors import Progress, no_progress
from plaviz.learn.arithmetic import Examples, Floats, Tie

Order = Literal["cyclic", "shuffle", "random", "random-mistake"]
Start = Literal["zeros", "random", "least-squares"]
Multiclass = Literal["joint", "one-vs-rest"]
IsMistake = Callable[[int], bool]  # whether this example would cause an update
Visits = Iterable[tuple[int, int]]  # the time and the example of each

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Note:
    """What a model's user should know. It goes wherever the model's results go."""

    headline: str  # a sentence that is the same in every fold
    details: str = ""
    is_warning: bool = True  # whether the picture could mislead without this note
    working_eta: float | None = None  # a learning rate that would work, which a button offers

    def __str__(self) -> str:
        return f"{self.headline} {self.details}".strip()


@dataclass(frozen=True, eq=False)
class Task:
    examples: Examples
    start: Floats
    random: np.random.RandomState
    eta: float = 1.0
    epochs: int = 100
    order: Order = "cyclic"
    tie: Tie = "positive"
    fit_intercept: bool = True
    max_updates: int | None = None
    multiclass: Multiclass = "one-vs-rest"
    is_start_typed: bool = False
    class_costs: Floats | None = None  # if the classes are weighted
    options: Mapping[str, Any] = field(default_factory=dict)  # the learner's own settings, and the seed
    notes: list[Note] = field(default_factory=list)  # a learner adds to them
    progress: Progress = no_progress
    choose_visits: Callable[[IsMistake], Visits] | None = None  # if set, it picks the visits in place of `order`
    mistake_tests: list[IsMistake] = field(default_factory=list)  # given to `visits`; they decide convergence
    shared: dict[Hashable, Any] = field(default_factory=dict)
    is_one_of_many: bool = False  # whether it is one class against the rest

    @property
    def X(self) -> Floats:
        """Each example begins with a 1 for the bias, or with a 0, so that the bias is never learned."""
        return self.once_for_all_classes(_with_first_column)

    @property
    def y(self) -> Floats:
        return self.examples.y

    @property
    def costs(self) -> Floats:
        return self.examples.costs

    def two_class_tasks(self) -> list["Task"]:
        """A task for each row of weights. Their random states are alike, so all meet the examples in one order."""
        if self.examples.classes == 2:
            return [replace(self, start=self.start[0])]
        against_the_rest = (replace(self.examples, y=y.copy(), classes=2) for y in self.examples.targets.T)
        return [
            replace(self, examples=examples, start=start, random=deepcopy(self.random), is_one_of_many=True)
            for examples, start in zip(against_the_rest, self.start, strict=True)
        ]

    def once_for_all_classes(self, function: Callable[..., _Value], *more: Hashable) -> _Value:
        """`function(features, fit_intercept, *more)`, which one against the rest would otherwise repeat."""
        if (function, more) not in self.shared:
            self.shared[function, more] = function(self.examples.X, self.fit_intercept, *more)
        value: _Value = self.shared[function, more]
        return value


def _with_first_column(X: Floats, fit_intercept: bool) -> Floats:
    return np.column_stack([np.full(len(X), float(fit_intercept)), X])


class Step(NamedTuple):
    """New weights. All models share one clock, the number of examples visited; a solver's answer has time 0."""

    time: int
    weights: Floats
    row: int = -1  # the example that caused the step, if a single one did
    factors: Floats | None = None  # of a gradient step, for Step by step: it added η · mean(factor · x)


class State(NamedTuple):
    """A learner's weights from one update to the next: they classify the visits after `time`, up to `until`."""

    time: int
    until: int
    weights: Floats
    is_last: bool
