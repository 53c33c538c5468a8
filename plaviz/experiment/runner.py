"""Settings → table → problem → split → features → trace → Result, redoing only the stages that changed."""

from collections.abc import Callable
from os import PathLike
from typing import IO, Any, TypeAlias, TypeVar

import pandas as pd

from plaviz.data.classes import Labels, choose_classes, read_labels
from plaviz.data.columns import kind_of, require_columns, unhelpful_columns
from plaviz.data.datasets import DATASETS
from plaviz.data.plan import ColumnChoice, ColumnPlan, CommonChoices, plan_column
from plaviz.data.problem import Problem, Source, pose_problem, split_rows
from plaviz.data.reader import load_bytes, normalise
from plaviz.errors import InputError, require_type
from plaviz.experiment.prepared import Prepared, prepare
from plaviz.experiment.result import Result, make_result
from plaviz.experiment.sources import UserTable, add_test_file, load, read_options, request_for
from plaviz.experiment.training import Progress, no_progress, train_within_budget
from plaviz.settings import Settings, names_in
from plaviz.words import quoted

_Value = TypeVar("_Value")
TableLike: TypeAlias = str | PathLike[str] | IO[Any] | pd.DataFrame


class Runner:
    """Each visitor has one. It remembers one value for each stage, so it is bounded and shares nothing."""

    def __init__(self, file: UserTable | None = None, test_file: UserTable | None = None) -> None:
        self.file, self.test_file = file, test_file
        self._last: dict[str, tuple[object, Any]] = {}

    def with_test_file(self, test_file: UserTable | None) -> "Runner":
        runner = Runner(self.file, test_file)
        runner._last = {name: last for name, last in self._last.items() if name == load.__qualname__}
        return runner

    def remember(self, stage: str, inputs: object, compute: Callable[[], _Value]) -> _Value:
        last = self._last.get(stage)
        if last is None or last[0] != inputs:
            last = self._last[stage] = (inputs, compute())
        return last[1]

    def stage(self, function: Callable[..., _Value], *arguments: Any) -> _Value:
        return self.remember(function.__qualname__, arguments, lambda: function(*arguments))

    def source(self, settings: Settings) -> Source:
        source = self.stage(load, request_for(settings, self.file))
        if settings.dataset == "file" and self.test_file:
            return self.stage(add_test_file, source, self.test_file, read_options(settings))
        return source

    def target(self, settings: Settings) -> str:
        table = self.source(settings).table
        target = settings.target or DATASETS[settings.dataset].target or table.columns[-1]
        require_columns(table, [target], "the target")
        return target

    def labels(self, settings: Settings) -> Labels:
        source, target = self.source(settings), self.target(settings)
        options = (source.own_rows, settings.threshold, settings.merge_labels)
        return self.remember("labels", (source, target, options), lambda: read_labels(source.table[target], *options))

    def left_out(self, settings: Settings) -> dict[str, str]:
        """The columns that aren't used unless the user asks for them, and why."""
        if settings.dataset != "file":
            return {}
        source, target = self.source(settings), self.target(settings)
        return self.remember("left out", (source, target), lambda: unhelpful_columns(source.own_table, target))

    def columns(self, settings: Settings) -> list[str]:
        if settings.features is not None:
            return list(dict.fromkeys(settings.features))
        skipped = {self.target(settings), *self.left_out(settings)}
        return [name for name in self.source(settings).table.columns if name not in skipped]

    def plans(self, settings: Settings, columns: list[str]) -> tuple[ColumnPlan, ...]:
        table = self.source(settings).table
        choices = {choice.column: choice for choice in settings.recipe}
        require_columns(table, columns, "a feature")
        require_columns(table, list(choices), "part of the recipe")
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
        classes = choose_classes(labels, settings.positive, settings.negative)
        return self.stage(pose_problem, source, labels, classes, self.plans(settings, columns), settings.merge_labels)

    def prepared(self, settings: Settings) -> Prepared:
        problem = self.problem(settings)
        split = self.stage(split_rows, problem, settings.test_size, settings.stratify, settings.seed)
        return self.stage(prepare, problem, split)

    def result(self, settings: Settings, progress: Progress = no_progress) -> Result:
        prepared = self.prepared(settings)
        rule = [getattr(settings, name) for name in (*names_in("training"), "seed")]
        training = self.remember(
            "training", (prepared, rule), lambda: train_within_budget(prepared.train, settings, progress)
        )
        return self.stage(make_result, settings, prepared, training, self.table_notes(settings))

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


def user_table(table: TableLike | None) -> UserTable | None:
    if table is None:
        return None
    return UserTable("table", normalise(table) if isinstance(table, pd.DataFrame) else load_bytes(table))


def run(settings: Settings, *, table: TableLike | None = None, test_table: TableLike | None = None) -> Result:
    """Train both models. With `dataset="file"`, `table` is your data and `test_table` may be its test set.

    >>> result = run(Settings(dataset="and"))
    >>> result.updates, result.pocket.bias, result.pocket.weights
    (11, -3.0, array([2., 1.]))
    """
    require_type(settings, Settings, "run")
    if settings.dataset != "file" and (table is not None or test_table is not None):
        raise InputError(f'A table was given, but the dataset is “{settings.dataset}”. Set dataset="file".')
    return Runner(user_table(table), user_table(test_table)).result(settings)
