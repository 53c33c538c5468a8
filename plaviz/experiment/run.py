"""Settings → table → classes → split → preprocessing → feature map → learners → histories.

This module has the only cache. It remembers each stage's last value, so a change redoes only the stages after it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

import numpy as np

from plaviz.data.classes import Labels, choose_classes, read_labels
from plaviz.data.columns import kind_of, require_columns, unhelpful_columns
from plaviz.data.datasets import DATASETS
from plaviz.data.plan import ColumnChoice, ColumnPlan, CommonChoices, plan_column
from plaviz.data.problem import Problem, Source, pose_problem, split_rows
from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.prepared import Prepared, prepare
from plaviz.experiment.sources import UserTable, add_test_file, load, read_options, request_for
from plaviz.experiment.training import CHECKING_BUDGET, Training, check_operations, train_models
from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.history import History, make_history, thinned_clock
from plaviz.learn.models import Model
from plaviz.learn.separability import can_separate
from plaviz.settings import Settings, names_in
from plaviz.words import quoted

_Value = TypeVar("_Value")

MOST_DRAWN_EXAMPLES = 2_000
_MOST_WHOLE_STATES = 60_001
_MOST_WHOLE_CELLS = 5_000_000
_MOST_LISTED_CELLS = 300_000  # of weights that the player can't be sent as multiples of examples
_THINNED_STATES = (20, 1_000)
_SECONDS_TO_DECIDE = 1.0


class Cache:
    """One value for each stage, so it is bounded."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Any]] = {}

    def get(self, stage: str, inputs: object, compute: Callable[[], _Value]) -> _Value:
        last = self._last.get(stage)
        if last is None or last[0] != inputs:
            last = self._last[stage] = (inputs, compute())
        return last[1]

    def call(self, function: Callable[..., _Value], *arguments: Any) -> _Value:
        return self.get(function.__qualname__, arguments, lambda: function(*arguments))

    def clear(self) -> None:
        self._last = {}

    def copy(self) -> "Cache":
        other = Cache()
        other._last = dict(self._last)
        return other


@dataclass(frozen=True, eq=False)
class Outcome:
    """Where a model ended."""

    weights: Floats  # as they are shown: a row for two classes, and one per class for more
    train_errors: int
    test_errors: int
    update: int


@dataclass(frozen=True, eq=False)
class Run:
    settings: Settings
    data: Prepared
    training: Training
    table_notes: tuple[str, ...]
    cache: Cache = field(repr=False)

    def derive(self, function: Callable[..., _Value], *arguments: Any) -> _Value:
        """`function(run, *arguments)`, remembered for as long as the training is the same."""
        return self.cache.get(function.__qualname__, (self.training, arguments), lambda: function(self, *arguments))

    @property
    def models(self) -> dict[str, Model]:
        """Those that are shown, in their order."""
        return self.training.models

    @property
    def id(self) -> str:
        return self.cache.get("id", self.training, lambda: uuid4().hex)

    def outcome(self, name: str) -> Outcome:
        return self.derive(_outcomes)[name]

    def histories(self, progress: Progress = no_progress) -> dict[str, History]:
        """Those of the chosen models, on one clock."""
        return self.cache.get("histories", self.training, lambda: _histories(self, progress))

    @property
    def is_separable(self) -> bool | None:
        """Whether the training examples are, with a margin. None is undecided, as with more than two classes."""
        return self.cache.call(_is_separable, self.data, self.settings.fit_intercept)

    @property
    def warnings(self) -> list[str]:
        """The notes without which the chosen models' picture could mislead."""
        found = (warning for name in self.models for warning in self.training.warnings[name])
        return [*dict.fromkeys(found), *self.data.problem.warnings]

    @property
    def notes(self) -> tuple[str, ...]:
        settings, training = self.settings, self.training
        notes = [*self.table_notes, *self.data.notes, *(note for each in training.warnings.values() for note in each)]
        if settings.check == "auto" and training.check == "epoch":
            notes.append("The pocket checked after each epoch: checking after every update is past the budget of work.")
        if training.check == "ratchet" and settings.order == "random-mistake":
            notes.append("Only mistakes are visited, so the ratchet sees no streak and checks only at the end.")
        return tuple(dict.fromkeys(notes))


def _is_separable(data: Prepared, bias: bool) -> bool | None:
    if len(data.classes) > 2:
        return None
    return can_separate(data.train.X, data.train.y, seconds=_SECONDS_TO_DECIDE, bias=bias)


def _outcomes(run: Run) -> dict[str, Outcome]:
    outcomes = {}
    for name, fit in run.training.fits.items():
        last = make_history(fit, None, run.data.train, run.data.test, fit.trace.times[-1:])
        errors = int(last.train_errors[0]), int(last.test_errors[0])
        outcomes[name] = Outcome(last.final * fit.unit + 0.0, *errors, int(last.updates[0]))
    return outcomes


def _histories(run: Run, progress: Progress) -> dict[str, History]:
    clock, data = _choose_clock(run), run.data
    return {
        name: make_history(run.training.fits[name], model.learner.loss, data.train, data.test, clock, progress)
        for name, model in run.models.items()
    }


def _choose_clock(run: Run) -> Integers | None:
    """None keeps every state. Otherwise, the times to keep so that counting and sending stay quick."""
    traces, data = [run.training.fits[name].trace for name in run.models], run.data
    cells, examples = traces[0].stored[0].size, len(data.train) + len(data.test)
    listed = sum(len(trace) for trace in traces if trace.rows[-1] < 0)
    caused = sum(len(trace) for trace in traces) - listed
    counting = listed * cells * examples + caused * check_operations(data.train) * examples // len(data.train)
    if (
        max(map(len, traces)) <= _MOST_WHOLE_STATES
        and examples <= MOST_DRAWN_EXAMPLES
        and listed * cells <= _MOST_LISTED_CELLS
        and caused * cells <= _MOST_WHOLE_CELLS
        and counting <= CHECKING_BUDGET
    ):
        return None
    affordable = min(_MOST_LISTED_CELLS // 2, CHECKING_BUDGET // examples // 2) // cells
    return thinned_clock(traces, int(np.clip(affordable, *_THINNED_STATES)))


class Runner:
    """Each visitor has one, so nothing that comes from their files is shared."""

    def __init__(self, file: UserTable | None = None, test_file: UserTable | None = None) -> None:
        self.file, self.test_file, self.cache = file, test_file, Cache()

    def copy(self) -> "Runner":
        """To try other settings on, without losing what this one remembers."""
        return self.with_test_file(self.test_file)

    def with_test_file(self, test_file: UserTable | None) -> "Runner":
        other = Runner(self.file, test_file)
        other.cache = self.cache.copy()
        return other

    def source(self, settings: Settings) -> Source:
        source = self.cache.call(load, request_for(settings, self.file))
        if settings.dataset == "file" and self.test_file:
            return self.cache.call(add_test_file, source, self.test_file, read_options(settings))
        return source

    def target(self, settings: Settings) -> str:
        table = self.source(settings).table
        target = settings.target or DATASETS[settings.dataset].target or table.columns[-1]
        require_columns(table, [target], "the target")
        return target

    def labels(self, settings: Settings) -> Labels:
        source, target = self.source(settings), self.target(settings)
        options = (source.own_rows, settings.threshold, settings.merge_labels)
        return self.cache.get("labels", (source, target, options), lambda: read_labels(source.table[target], *options))

    def left_out(self, settings: Settings) -> dict[str, str]:
        """The columns that aren't used unless the user asks for them, and why."""
        if settings.dataset != "file":
            return {}
        source, target = self.source(settings), self.target(settings)
        return self.cache.get("left out", (source, target), lambda: unhelpful_columns(source.own_table, target))

    def columns(self, settings: Settings) -> list[str]:
        if settings.features is not None:
            return list(dict.fromkeys(settings.features))
        skipped = {self.target(settings), *self.left_out(settings)}
        return [name for name in self.source(settings).table.columns if name not in skipped]

    def plans(self, settings: Settings, columns: list[str]) -> tuple[ColumnPlan, ...]:
        table = self.source(settings).table
        choices = {choice.column: choice for choice in settings.recipe}
        require_columns(table, columns, "a feature")
        require_columns(table, list(choices), "part of the preprocessing")
        common = CommonChoices(**{name: getattr(settings, name) for name in names_in("recipe") if name != "recipe"})
        return tuple(
            plan_column(choices.get(name, ColumnChoice(name)), kind_of(table[name]), common) for name in columns
        )

    def problem(self, settings: Settings) -> Problem:
        source, columns = self.source(settings), self.columns(settings)
        if len(source.table.columns) < 2:
            raise InputError(
                "The table has only one column, but a feature and a target are needed. Check the separator."
            )
        labels = self.labels(settings)
        if not columns:
            raise InputError("No column is in use. Choose at least one feature.")
        if labels.column in columns:
            raise InputError(f"“{labels.column}” is the target, so it can't be a feature too. Leave it out.")
        has_many = settings.multiclass != "off" and len(labels.names) > 2
        classes = None if has_many else choose_classes(labels, settings.positive, settings.negative)
        return self.cache.call(
            pose_problem, source, labels, classes, self.plans(settings, columns), settings.merge_labels
        )

    def prepared(self, settings: Settings) -> Prepared:
        problem = self.problem(settings)
        split = self.cache.call(split_rows, problem, settings.test_size, settings.stratify, settings.seed)
        return self.cache.call(prepare, problem, split, settings.degree, settings.terms)

    def run(self, settings: Settings, progress: Progress = no_progress, own: dict[str, Model] | None = None) -> Run:
        """`own` are a student's learners, to show after the chosen models."""
        data = self.prepared(settings)
        inputs = [
            data,
            own,
            *(getattr(settings, name) for name in (*names_in("training", "sklearn"), "seed", "multiclass")),
        ]
        training = self.cache.get(
            "training", inputs, lambda: train_models(data.train, settings, settings.models, progress, own)
        )
        return Run(settings, data, training, self.table_notes(settings), self.cache)

    def table_notes(self, settings: Settings) -> tuple[str, ...]:
        problem = self.problem(settings)
        notes, used = list(problem.warnings), set(self.columns(settings))
        unused = {name: reason for name, reason in self.left_out(settings).items() if name not in used}
        for reason in dict.fromkeys(unused.values()):
            names = [name for name in unused if unused[name] == reason]
            notes.append(f"Left out {quoted(names)}: {reason}. Add a column to the features to use it.")
        if not settings.merge_labels:
            notes += [
                f"The labels {quoted(group)} differ only in case, spaces or a dot. Merge them if they are one class."
                for group in self.labels(settings).lookalikes
            ]
            notes += [
                f"In “{name}”, {quoted(group)} count as different categories. If they are one, merge similar labels."
                for name, group in problem.lookalikes.items()
            ]
        return tuple(notes)
