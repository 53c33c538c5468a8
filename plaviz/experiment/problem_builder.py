"""Settings → table → target → classes and columns: the problem to be learned."""

from dataclasses import replace

import pandas as pd

from plaviz.data.absent_classes import with_absent_classes
from plaviz.data.classes import Joining, Labels, choose_classes, even_threshold, read_labels
from plaviz.data.columns import kind_of, require_columns
from plaviz.data.datasets import DATASETS
from plaviz.data.formulas import Formula
from plaviz.data.groups import NONE, Groups, find_groups
from plaviz.data.limits import MAX_CLASSES
from plaviz.data.plan import ColumnPlan
from plaviz.data.problem import Problem, Source, Split, make_problem
from plaviz.data.splits import split_rows
from plaviz.data.target import Target, default_target
from plaviz.data.uninformative import uninformative_columns
from plaviz.errors import InputError
from plaviz.experiment.cache import Cache
from plaviz.experiment.matching import add_test_file
from plaviz.experiment.plans import common_choices, plan_columns, plan_formulas, read_formulas
from plaviz.experiment.sources import UserTable, load, read_options, request_for
from plaviz.settings import Settings
from plaviz.words import exact, quoted

_MANY_VALUES = 4


class ProblemBuilder:
    """A test file has no say in the target, the classes or the columns, so they come from `own_source`."""

    def __init__(self, file: UserTable | None = None, test_file: UserTable | None = None) -> None:
        self.file, self.test_file, self.cache = file, test_file, Cache()

    def own_source(self, settings: Settings) -> Source:
        request = self.cache.remember("request", (settings, self.file), lambda: request_for(settings, self.file))
        return self.cache.call(load, request)

    def source(self, settings: Settings) -> Source:
        """The table, with the rows of any test file below it."""
        source = self.own_source(settings)
        if settings.dataset != "file" or not self.test_file:
            return source
        needed = frozenset({*self.columns_read(settings), self.target(settings)})
        options = replace(read_options(settings), sheet=settings.test_sheet)
        return self.cache.call(add_test_file, source, self.test_file, needed, options)

    def lacks_test_file(self, settings: Settings) -> bool:
        return settings.dataset == "file" and settings.needs_test_file and not self.test_file

    def chosen_target(self, settings: Settings) -> Target:
        source, named = self.own_source(settings), settings.target or DATASETS[settings.dataset].target
        named = named or (source.reading.target if source.reading else None)
        last = source.table.columns[-1]
        # If a marker such as 0 has removed a class, it is the marker that has to change.
        if named or (_number_markers(settings) and source.table[last].nunique() == 1 and source.table[last].hasnans):
            return Target(named or last)
        features = settings.features or ()
        return self.cache.get("target", (source, features), lambda: default_target(source.table, features))

    def target(self, settings: Settings) -> str:
        target = self.chosen_target(settings).column
        require_columns(self.own_source(settings).table, [target], "the target")
        return target

    def labels(self, settings: Settings) -> Labels:
        source, target = self.source(settings), self.target(settings)
        options = (source.own_rows, settings.threshold, _joining(settings))
        try:
            column = source.table[target]
            labels = self.cache.get("labels", (source, target, options), lambda: read_labels(column, *options))
            if len(labels.names) >= (count := self._classes_with_weights(settings, len(labels.names))):
                return labels
            return self.cache.call(with_absent_classes, labels, count, settings.positive, settings.negative)
        except InputError as error:
            raise type(error)(" ".join([str(error), *self.target_note(settings)])) from None

    def _classes_with_weights(self, settings: Settings, present: int) -> int:
        """How many classes the typed start weights are for. Of many, that is known where each column is one feature."""
        if not settings.start_weights:
            return 0
        columns, table, count = self.columns(settings), self.own_source(settings).table, len(settings.start_weights)
        features = len(columns) + len(settings.formulas)
        is_plain = settings.degree == 1 and all(name in table and kind_of(table[name]) == "number" for name in columns)
        if settings.multiclass == "off" or not (is_plain and features) or count == present * (features + 1):
            return 2
        rows, rest = divmod(count, features + settings.fit_intercept)
        return rows if 2 < rows <= MAX_CLASSES and not rest else 2

    def offered_threshold(self, settings: Settings) -> float | None:
        """For a numeric target with many values, until the user has said what its classes are."""
        source, target = self.own_source(settings), self.target(settings)
        if settings.threshold is not None or settings.positive or settings.negative or settings.multiclass != "off":
            return None
        return self.cache.remember("threshold", (source, target), lambda: _threshold_for(source.table[target]))

    def left_out(self, settings: Settings) -> dict[str, str]:
        """The columns that aren't used unless the user asks for them, and why."""
        if settings.dataset != "file" and not settings.groups:
            return {}
        source, target = self.own_source(settings), self.target(settings)
        grouping = (
            {str(settings.groups): "it sets the groups"}
            if settings.groups != target and settings.groups in source.table
            else {}
        )
        if settings.dataset != "file":
            return grouping
        declared = source.reading.unused if source.reading else ()
        return grouping | self.cache.get(
            "left out", (source, target), lambda: uninformative_columns(source.table, target, declared)
        )

    def groups(self, settings: Settings) -> Groups | None:
        chosen = settings.groups or (None if settings.dataset == "file" else NONE)
        if chosen == NONE:
            return None
        source, target, left_out = self.own_source(settings), self.target(settings), self.left_out(settings)
        return self.cache.get(
            "groups", (source, target, chosen), lambda: find_groups(source.table, target, chosen, left_out)
        )

    def columns(self, settings: Settings) -> list[str]:
        if settings.features is not None:
            return list(dict.fromkeys(settings.features))
        skipped = {self.target(settings), *self.left_out(settings)}
        return [name for name in self.own_source(settings).table.columns.tolist() if name not in skipped]

    def formulas(self, settings: Settings) -> tuple[Formula, ...]:
        if not settings.formulas:
            return ()
        kinds = tuple((choice.column, choice.kind) for choice in settings.recipe if choice.kind)
        return self.cache.call(
            read_formulas, self.own_source(settings), settings.formulas, self.target(settings), kinds
        )

    def columns_read(self, settings: Settings) -> list[str]:
        """The columns in use, and any others that the formulas need."""
        of_formulas = (name for formula in self.formulas(settings) for name in formula.columns)
        return list(dict.fromkeys([*self.columns(settings), *of_formulas]))

    def plans(self, settings: Settings, columns: list[str]) -> tuple[ColumnPlan, ...]:
        source, common = self.own_source(settings), common_choices(settings)
        return self.cache.call(plan_columns, source, tuple(columns), settings.recipe, common)

    def problem(self, settings: Settings) -> Problem:
        """A page asks for it many times, so it is remembered as a whole, besides each stage that makes it."""
        return self.cache.remember("problem", (settings, self.test_file), lambda: self._with_parts_note(settings))

    def _with_parts_note(self, settings: Settings) -> Problem:
        """An error here often comes from the wrong sheet, so its message names the parts that were read."""
        parts = self.parts_note(settings)
        try:
            return self._problem(settings)
        except InputError as error:
            raise type(error)(" ".join([str(error), *parts])) from None

    def parts_note(self, settings: Settings) -> list[str]:
        reading = self.own_source(settings).reading
        return [reading.parts.note] if reading and reading.parts else []

    def _problem(self, settings: Settings) -> Problem:
        source, columns = self.source(settings), self.columns(settings)
        if len(source.table.columns) < 2:
            raise InputError(
                "The table has only one column, but a feature and a target are needed. Check the separator."
            )
        labels = self.labels(settings)
        if not columns and not settings.formulas:
            raise InputError("No column is in use. Choose at least one feature.")
        if labels.column in columns:
            raise InputError(f"“{labels.column}” is the target, so it can't be a feature too. Leave it out.")
        if len(labels.names) == 1 and source.table[labels.column].hasnans and (markers := _number_markers(settings)):
            raise InputError(
                f"“{labels.column}” has only one class left, since {quoted(markers)} counts as missing in every "
                "column. Set that marker for single columns instead, on Data or in the setting “recipe”."
            )
        has_many = settings.multiclass != "off" and len(labels.names) > 2
        classes = None if has_many else choose_classes(labels, settings.positive, settings.negative)
        return self.cache.call(
            make_problem,
            source,
            labels,
            classes,
            (*self.plans(settings, columns), *plan_formulas(settings)),
            settings.merge_labels,
            self.groups(settings),
            self.formulas(settings),
        )

    def split(self, settings: Settings) -> Split:
        problem = self.problem(settings)
        try:
            return self.cache.call(split_rows, problem, settings.test_size, settings.stratify, settings.split_seed)
        except InputError as error:  # too few examples of a class often come from the wrong target
            advice = self.target_note(settings) or self.offer_of_classes(settings)
            raise type(error)(" ".join([str(error), *advice, *self.parts_note(settings)])) from None

    def target_note(self, settings: Settings) -> list[str]:
        note = self.chosen_target(settings).note
        return [note] if note else []

    def offer_of_classes(self, settings: Settings) -> list[str]:
        threshold = self.offered_threshold(settings)
        if threshold is None:
            return []
        labels = self.labels(settings)
        return [
            f"“{labels.column}” has {len(labels.names)} values, and only the highest is class +1. Cut it at a "
            f"threshold, such as {exact(threshold)}, or learn all classes."
        ]


def _threshold_for(column: pd.Series) -> float | None:
    return even_threshold(column) if kind_of(column) == "number" and column.nunique() >= _MANY_VALUES else None


def _joining(settings: Settings) -> Joining:
    return "all" if settings.merge_labels else "none" if settings.keep_spellings else "words"


def _number_markers(settings: Settings) -> list[str]:
    return [marker for marker in settings.missing if marker.lstrip("-").isdecimal()]
