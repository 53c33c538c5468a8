"""Each column's plan, from the choices for it and for all, and from what it holds."""

from dataclasses import replace

from plaviz.data.columns import kind_of, require_columns
from plaviz.data.dates import are_dates
from plaviz.data.plan import ColumnChoice, ColumnPlan, CommonChoices, plan_column
from plaviz.data.problem import Source
from plaviz.data.unhelpful import is_free_text
from plaviz.settings import Settings, names_in


def common_choices(settings: Settings) -> CommonChoices:
    return CommonChoices(**{name: getattr(settings, name) for name in names_in("preprocessing") if name != "recipe"})


def plan_columns(
    source: Source, columns: tuple[str, ...], recipe: tuple[ColumnChoice, ...], common: CommonChoices
) -> tuple[ColumnPlan, ...]:
    choices = {choice.column: choice for choice in recipe}
    require_columns(source.table, list(columns), "a feature")
    require_columns(source.table, list(choices), "part of the preprocessing")
    return tuple(_plan(source, choices.get(name, ColumnChoice(name)), common) for name in columns)


def _plan(source: Source, choice: ColumnChoice, common: CommonChoices) -> ColumnPlan:
    """A date is a number of days, unless the user has treated it as a category. Free text is its words."""
    column = source.table[choice.column]
    if kind_of(column) == "number" or (are_dates(column) and not (choice.encode or choice.order)):
        return plan_column(choice, "number", common)
    if common.encode in ("one-hot", "dummy") and is_free_text(column):
        common = replace(common, encode="words")
    return plan_column(choice, "category", common, source.declared_orders.get(choice.column, ()))
