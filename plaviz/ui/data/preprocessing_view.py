"""The preprocessing as a list: a line for all columns of each kind, and then a line for each column."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from plaviz.data.plan import ColumnChoice, ColumnPlan
from plaviz.errors import InputError
from plaviz.screens.table_summary import column_profiles
from plaviz.settings import Settings
from plaviz.ui.data import column_line
from plaviz.ui.data.column_choices import candidates, choose, for_all
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import button, select
from plaviz.ui.widgets.setting_controls import control, labelled

COLUMNS_PER_PAGE = 16

_TITLES = {
    "Column": "Only ticked columns become features.",
    "Histogram by class": "The less the colours overlap, the more the column tells about the class.",
    "Missing": "How many of the column's cells are missing.",
    "Imputation": "What takes the place of a missing cell. Predict asks a small decision tree on the other columns.",
    "Encoding": labelled("encode")["help"],
    "Scaling": labelled("scale")["help"],
}


def set_for_all(visitor: Visitor, name: str, value: Any) -> None:
    visitor.use(for_all(visitor.runner, visitor.settings, name, value))


def show(visitor: Visitor) -> None:
    runner, settings = visitor.runner, visitor.settings
    names = candidates(runner, settings)
    plans: tuple[ColumnPlan, ...] = ()
    with suppress(InputError):  # the strip of errors says what is wrong, and the controls that can mend it stay
        plans = runner.plans(settings, names)
    with st.container(key="columns", gap=None):
        shown = _heading(visitor, plans)
        with st.container(horizontal=True, key="cells_titles"):
            for title, explanation in _TITLES.items():
                st.markdown(f"**{title}**", help=explanation)
        _all_columns(visitor, {plan.kind for plan in plans} or {"number", "category"})
        profiles = column_profiles(runner, settings, shown)
        for plan, profile in zip(shown, profiles, strict=True):
            column_line.show(visitor, plan, profile)


def _heading(visitor: Visitor, plans: tuple[ColumnPlan, ...]) -> tuple[ColumnPlan, ...]:
    """Returns the plans of the columns on the chosen page."""
    names = [plan.column for plan in plans]
    wanted = visitor.drafts.first_column
    first = names.index(wanted) if wanted and wanted in names and len(names) > COLUMNS_PER_PAGE else 0
    with st.container(horizontal=True, vertical_alignment="center", key="columns_heading"):
        st.subheader("Preprocessing", anchor=False)
        if len(names) > COLUMNS_PER_PAGE:
            _pager(visitor, names, first)
        look = {
            "type": "tertiary",
            "icon": "undo",
            "is_step": True,
            "disabled": _reset(visitor.settings) == visitor.settings,
        }
        button(
            visitor, "Reset single columns", lambda: visitor.use(_reset(visitor.settings)), key="reset_columns", **look
        )
    return plans[first : first + COLUMNS_PER_PAGE]


def _reset(settings: Settings) -> Settings:
    """A column's kind and its markers correct how the table is read, so they stay."""
    kept = [ColumnChoice(each.column, each.kind, missing=each.missing) for each in settings.recipe]
    return settings.change(recipe=[each for each in kept if each.chosen()])


def _pager(visitor: Visitor, names: list[str], first: int) -> None:
    """A column that was found by name starts a page of its own, so that it is in view."""

    def go_to(column: str | None) -> None:
        visitor.drafts.first_column = column

    starts = sorted({*range(0, len(names), COLUMNS_PER_PAGE), first})
    pages = {f"Columns {k + 1:,}–{min(k + COLUMNS_PER_PAGE, len(names)):,} of {len(names):,}": names[k] for k in starts}
    page = list(pages)[starts.index(first)]
    look: dict[str, Any] = {"is_label_hidden": True, "width": 240, "is_step": False}
    select(visitor, "column_page", list(pages), page, lambda new: go_to(pages.get(new)), label="Columns shown", **look)
    look |= {"label": "Find a column", "placeholder": "Find a column", "width": 170}
    select(visitor, "find_column", names, None, go_to, **look)


def _all_columns(visitor: Visitor, kinds: set[str]) -> None:
    def common(name: str, label: str, **more: Any) -> None:
        control(visitor, name, f"all_{name}", partial(choose, visitor, None, name), label=label, help=None, **more)

    in_line = partial(common, is_label_hidden=True)
    with st.container(key="all_columns", gap=None):
        if "number" in kinds:
            with st.container(horizontal=True, key="cells_all_numbers"):
                st.markdown("All number columns")
                in_line("fill", "Imputation for all number columns")
                in_line("scale", "Scaling for all columns")
        if "category" in kinds:
            with st.container(horizontal=True, key="cells_all_categories"):
                st.markdown("All category columns")
                in_line("fill_categories", "Imputation for all category columns")
                in_line("encode", "Encoding for all category columns")
                if "number" not in kinds:
                    in_line("scale", "Scaling for all columns")
        if visitor.settings.scale == "minmax":
            with st.container(horizontal=True, horizontal_alignment="right", key="further_all"):
                common("low", "Min-max from", width=240)
                common("high", "Min-max to", width=225)
