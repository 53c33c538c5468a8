"""The recipe as one grid with a line for each column, and the controls that set all columns at once."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import pandas as pd
import streamlit as st

from plaviz.data.columns import kind_of
from plaviz.data.plan import IMPLIES, ColumnChoice, ColumnPlan, Encode, Fill, Scale
from plaviz.data.reader import Kind
from plaviz.errors import InputError, fault_in
from plaviz.experiment.summary import column_summary
from plaviz.links import from_text, to_text
from plaviz.settings import Settings, option_title
from plaviz.ui import text
from plaviz.ui.controls import button, control, editor
from plaviz.ui.state import Visit
from plaviz.words import exact


def set_for_all(visit: Visit, name: str, value: Any) -> None:
    """A choice for all columns replaces those made for single ones."""

    def cleared(choice: ColumnChoice) -> ColumnChoice:
        table = visit.runner.source(visit.settings).table
        is_category = choice.column in table and (choice.kind or kind_of(table[choice.column])) == "category"
        if name in ("fill", "fill_categories"):
            return replace(choice, fill=None, constant=None) if is_category == (name != "fill") else choice
        if name == "encode":
            return replace(choice, encode=None, order=None, scale=None) if is_category else choice
        if name == "scale":
            return replace(choice, scale=None, low=None, high=None)
        return replace(choice, **{name: None})  # type: ignore[arg-type]

    visit.change(recipe=[choice for choice in map(cleared, visit.settings.recipe) if choice.chosen()], **{name: value})


def show(visit: Visit) -> None:
    names = [
        "fill",
        "fill_categories",
        "encode",
        "scale",
        *(["low", "high"] if visit.settings.scale == "minmax" else []),
    ]
    title, *places = st.columns([1.6, 3, 3.2, 2.4, 2.6, 2.4, 2.2][: len(names) + 1], vertical_alignment="bottom")
    title.markdown("**For all columns**")
    for place, name in zip(places, names, strict=True):
        with place:
            control(visit, name, f"all_{name}", partial(set_for_all, visit, name))
    try:
        lines = _lines(visit)
    except InputError:
        if visit.settings.recipe:
            button(visit, "Clear the choices for single columns", lambda: visit.change(recipe=()))
        raise
    editor(
        visit,
        "recipe",
        _grid_version(visit, lines),
        pd.DataFrame(lines).astype({"low": float, "high": float, "constant": "str", "order": "str", "encode": "str"}),
        lambda edits: _fold_in(visit, lines, edits["edited_rows"]),
        column_config=_column_config(lines),
        disabled=["column", "missing"],
        hide_index=True,
        placeholder="",
        height=min(38 + 35 * len(lines), 283),
    )
    with st.container():
        if refusal := visit.drafts.pop("recipe refusal", None):
            text.warning(f"That choice was not applied. {refusal}")


def _column_config(lines: list[dict[str, Any]]) -> dict[str, Any]:
    config = st.column_config

    def number(name: str, label: str, explanation: str) -> Any:
        """A column that is too narrow would cut off a number's first digits."""
        longest = max((len(exact(line[name])) for line in lines if line[name] is not None), default=0)
        return config.NumberColumn(label, help=explanation, width=max(66, 9 * longest + 20), format="%g")

    def choice(label: str, options: Any, explanation: str, width: int, required: bool = True) -> Any:
        shown: dict[str, Any] = {
            "options": get_args(options),
            "format_func": partial(option_title, "scale"),
            "required": required,
        }
        return config.SelectboxColumn(label, help=explanation, width=width, **shown)

    return {
        "column": config.TextColumn("Column", pinned=True),
        "use": config.CheckboxColumn("Use", help="Whether the models see this column.", width=50),
        "kind": choice("Kind", Kind, "Numbers have a size; categories are only names.", 85),
        "missing": number("missing", "Missing", "How many of its cells are missing."),
        "fill": choice("Fill with", Fill, "Predict uses a small decision tree on the other columns in use.", 115),
        "constant": config.TextColumn("Constant", help="The value for a missing cell.", width=85),
        "encode": choice("Encoding", Encode, "How categories become numbers.", 90, required=False),
        "order": config.TextColumn(
            "Order", help="The categories from lowest to highest, with commas between.", width=110
        ),
        "scale": choice("Scaling", Scale, "Fitted on the training rows alone.", 100),
        "low": number("low", "From", "The lower end for min-max."),
        "high": number("high", "To", "The upper end for min-max."),
    }


def _lines(visit: Visit) -> list[dict[str, Any]]:
    settings, runner = visit.settings, visit.runner
    source, target, used = runner.source(settings), runner.target(settings), set(runner.columns(settings))
    missing = column_summary(runner, settings).set_index("column")["missing"]
    ranks = {}
    with suppress(InputError):  # the grid is where such a fault is mended
        ranks = {feature.column: feature.ranks for feature in runner.prepared(settings).preprocessing.features}

    def line(plan: ColumnPlan) -> dict[str, Any]:
        order, is_minmax = ranks.get(plan.column) or plan.order, plan.scale == "minmax"
        return {
            "column": plan.column,
            "use": plan.column in used,
            "kind": plan.kind,
            "missing": missing[plan.column],
            "fill": plan.fill,
            "constant": plan.constant if plan.fill == "constant" else None,
            "encode": plan.encode,
            "order": to_text("features", order) if order else None,
            "scale": plan.scale,
            "low": plan.low if is_minmax else None,
            "high": plan.high if is_minmax else None,
        }

    return [line(plan) for plan in runner.plans(settings, [name for name in source.table if name != target])]


def _grid_version(visit: Visit, lines: list[dict[str, Any]]) -> int:
    """The grid is replaced once its edits no longer agree with the settings."""
    version = visit.drafts.setdefault("recipe grid", 0)
    edits = st.session_state.get(f"recipe_{version}", {}).get("edited_rows", {})
    if any(index >= len(lines) or lines[index] | cells != lines[index] for index, cells in edits.items()):
        version = visit.drafts["recipe grid"] = version + 1
    return version


def _fold_in(visit: Visit, lines: list[dict[str, Any]], edits: dict[int, dict[str, Any]]) -> None:
    settings = visit.settings
    try:
        for index, cells in edits.items():
            column = lines[index]["column"]
            for name, value in cells.items():
                if value != lines[index][name]:
                    settings = edit_cell(visit, settings, column, name, value)
                    visit.drafts["column"] = column
        if settings.recipe != visit.settings.recipe:
            visit.runner.plans(settings, [line["column"] for line in lines])
            if not fault_in(visit.runner.prepared, visit.settings):  # else the edit is not to blame
                visit.runner.prepared(settings)
    except InputError as error:
        visit.drafts["recipe refusal"] = str(error)
    else:
        visit.use(settings)


def edit_cell(visit: Visit, settings: Settings, column: str, name: str, value: Any) -> Settings:
    if name == "use":
        used = {*visit.runner.columns(settings), column} - (set() if value else {column})
        return settings.change(features=[each for each in visit.runner.source(settings).table if each in used])
    if name == "kind":
        return settings.with_choice(ColumnChoice(column, kind=value))
    if name == "order" and value:
        value = tuple(map(str, from_text("features", value)))
    changes: dict[str, Any] = {name: None} if value in (None, "") else {name: value} | IMPLIES.get(name, {})
    if (name, value) == ("encode", "one-hot"):
        changes |= {"order": None, "scale": None}
    return settings.with_choice(replace(settings.choice_for(column), **changes))
