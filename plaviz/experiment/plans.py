"""Each column's plan, from the choices for it and for all, and from what it holds."""

from dataclasses import replace

import pandas as pd

from plaviz.data.columns import kind_of, require_columns
from plaviz.data.dates import are_dates
from plaviz.data.formulas import Formula, read_formula
from plaviz.data.plan import ColumnChoice, ColumnPlan, CommonChoices, plan_column
from plaviz.data.problem import Source
from plaviz.data.reader import Kind
from plaviz.data.uninformative import is_free_text
from plaviz.errors import InputError
from plaviz.settings import Settings, names_in


def common_choices(settings: Settings) -> CommonChoices:
    return CommonChoices(**{name: getattr(settings, name) for name in names_in("preprocessing") if name != "recipe"})


def plan_columns(
    source: Source, columns: tuple[str, ...], recipe: tuple[ColumnChoice, ...], common: CommonChoices
) -> tuple[ColumnPlan, ...]:
    choices = {choice.column: choice for choice in recipe}
    require_columns(source.table, list(columns), "a feature")
    require_columns(source.table, list(choices), "part of the preprocessing")
    usual = {
        name for name in columns if source.kinds[name] == "number" and name not in choices
    }  # there may be thousands
    first = next((name for name in columns if name in usual), None)
    alike = () if first is None else plan_column(ColumnChoice(first), "number", common)[1:]
    return tuple(
        ColumnPlan(name, *alike) if name in usual else _plan(source, choices.get(name, ColumnChoice(name)), common)
        for name in columns
    )


def _plan(source: Source, choice: ColumnChoice, common: CommonChoices) -> ColumnPlan:
    """A date is a number of days, unless the user has treated it as a category. Free text is its words."""
    column = source.table[choice.column]
    if kind_of(column) == "number" or (are_dates(column) and not (choice.encode or choice.order)):
        return plan_column(choice, "number", common)
    if common.encode in ("one-hot", "dummy") and is_free_text(column):
        common = replace(common, encode="words")
    return plan_column(choice, "category", common, source.declared_orders.get(choice.column, ()))


def plan_formulas(settings: Settings) -> list[ColumnPlan]:
    """A formula's column is imputed and scaled by the choices for all number columns."""
    return [plan_column(ColumnChoice(text), "number", common_choices(settings)) for text in settings.formulas]


def read_formulas(
    source: Source, texts: tuple[str, ...], target: str, kinds: tuple[tuple[str, Kind], ...]
) -> tuple[Formula, ...]:
    table, formulas = source.table, tuple(read_formula(text, list(source.table.columns)) for text in texts)
    for formula in formulas:
        if formula.text in table:
            raise InputError(f"The formula “{formula.text}” is a column already. Choose it among the features.")
        if target in formula.columns:
            raise InputError(f"The formula “{formula.text}” uses the target, “{target}”, which would give it away.")
        for name in formula.columns:
            if dict(kinds).get(name, "number" if _has_numbers(table[name]) else "category") != "number":
                raise InputError(f"The formula “{formula.text}” uses “{name}”, which holds categories, not numbers.")
    return formulas


def _has_numbers(column: pd.Series) -> bool:
    return kind_of(column) == "number" or are_dates(column)
