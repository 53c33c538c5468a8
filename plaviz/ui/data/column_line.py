"""One column's line: its histogram, its missing cells and its three choices, with further ones below when they act."""

import html
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import Any, get_args

import streamlit as st

from plaviz.data.plan import CategoryFill, ColumnPlan, Encode, Fill, Scale
from plaviz.data.reader import Kind
from plaviz.errors import InputError
from plaviz.experiment.prepared import Prepared
from plaviz.figures.table import small_histogram
from plaviz.links import to_text
from plaviz.screens.data import column_charts
from plaviz.screens.table_summary import Profile
from plaviz.settings import option_title
from plaviz.ui.data.column_choices import choose, last_refusal
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import text
from plaviz.ui.widgets.controls import button, checkbox, multiselect, select, text_box
from plaviz.ui.widgets.screens import show_blocks
from plaviz.ui.widgets.setting_controls import Increments, number
from plaviz.words import quoted


def show(visitor: Visitor, plan: ColumnPlan, profile: Profile) -> None:
    column, refusal = plan.column, last_refusal(visitor)
    is_used = column in visitor.runner.columns(visitor.settings)
    is_open = column in visitor.drafts.opened_columns
    mark = sha256(column.encode()).hexdigest()[:12]  # a component's key can't be just any text
    with st.container(key=f"line_of_{mark}", gap=None):
        with st.container(horizontal=True, key=f"cells_of_{mark}"):
            use = partial(choose, visitor, column, "use")
            checkbox(visitor, f"use of {column}", is_used, use, label=column)
            _histogram(profile, is_refused=refusal is not None and refusal.column == column)
            st.html(f'<div class="plaviz-missing" data-count="{profile.missing}">{profile.missing:,} missing</div>')
            _three_choices(visitor, plan, is_used)
            toggle = partial(_toggle, visitor, column)
            look = {"type": "tertiary", "icon": "less" if is_open else "more"}
            button(
                visitor, f"{'Less' if is_open else 'More'} about {column}", toggle, key=f"more about {column}", **look
            )
        with st.container(horizontal=True, horizontal_alignment="right", key=f"further_{mark}"):
            if is_used or is_open:
                _further_choices(visitor, plan, profile, is_open)
        if is_open:
            _before_and_after(visitor, column, mark)


def _toggle(visitor: Visitor, column: str) -> None:
    visitor.drafts.opened_columns ^= {column}


def _histogram(profile: Profile, is_refused: bool) -> None:
    picture = f'<img src="{small_histogram(profile.counts)}" alt="{html.escape(profile.description)}">'
    look = "plaviz-histogram refused" if is_refused else "plaviz-histogram"
    st.html(f'<div class="{look}">{picture}{html.escape(profile.extent)}</div>')


def _select(visitor: Visitor, plan: ColumnPlan, name: str, options: Sequence[str], title: str, **more: Any) -> None:
    titles = str.capitalize if name == "kind" else partial(option_title, name)
    look = {"label": f"{title} of {plan.column}", "title_of": titles}
    on_change = partial(choose, visitor, plan.column, name)
    select(visitor, f"{name} of {plan.column}", options, getattr(plan, name), on_change, **look, **more)


def _three_choices(visitor: Visitor, plan: ColumnPlan, is_used: bool) -> None:
    choice = partial(_select, visitor, plan, is_label_hidden=True, disabled=not is_used)
    if plan.encode == "words" and plan.fill != "drop":
        st.html('<div class="plaviz-idle">no words</div>')
    else:
        choice("fill", get_args(Fill if plan.kind == "number" else CategoryFill), "Imputation")
    if plan.kind == "category":
        choice("encode", get_args(Encode), "Encoding")
    else:
        st.html('<div class="plaviz-idle">not needed</div>')
    if not plan.is_binary:
        choice("scale", get_args(Scale), "Scaling")
    else:
        st.html('<div class="plaviz-idle">stays 0 or 1</div>')


def _further_choices(visitor: Visitor, plan: ColumnPlan, profile: Profile, is_open: bool) -> None:
    """Each appears once it acts, or when the line is opened. A range that all columns share is shown once, above."""

    def typed(name: str, value: str, **more: Any) -> None:
        text_box(visitor, f"{name} of {plan.column}", value, partial(choose, visitor, plan.column, name), **more)

    def end_of_range(name: str, label: str) -> None:
        current, on_change = partial(_current, visitor, plan.column, name), partial(choose, visitor, plan.column, name)
        number(visitor, f"{name} of {plan.column}", Increments(0.1), current, on_change, label=label, width=170)

    own = visitor.settings.choice_for(plan.column).chosen()
    if is_open:
        _select(visitor, plan, "kind", get_args(Kind), "Kind", width=170, help="Numbers have a size; categories don't.")
    if is_open or plan.missing:
        label = f"Missing markers of {plan.column}"
        typed("missing", to_text("missing", plan.missing), label=label, placeholder="Such as 0, -999", width=200)
    if plan.fill == "constant" and (is_open or profile.missing or own.keys() & {"fill", "constant"}):
        typed("constant", plan.constant, label=f"Constant for {plan.column}", width=170)
    if plan.encode == "ordinal":
        _order(visitor, plan, profile.categories)
    if plan.scale == "minmax" and (is_open or own.keys() & {"scale", "low", "high"}):
        end_of_range("low", f"Scale {plan.column} from")
        end_of_range("high", f"Scale {plan.column} to")


def _current(visitor: Visitor, column: str, name: str) -> Any:
    """A choice as it stands now, which may be later than when the line was drawn."""
    return visitor.settings.choice_for(column).chosen().get(name, getattr(visitor.settings, name))


def _order(visitor: Visitor, plan: ColumnPlan, categories: Sequence[str]) -> None:
    features = prepared.preprocessing.features if (prepared := _prepared(visitor)) else ()
    ranks = next((feature.ranks for feature in features if feature.column == plan.column), ())
    with st.container(gap=None):
        multiselect(
            visitor,
            f"order of {plan.column}",
            list(dict.fromkeys([*ranks[: len(categories) + 1], *categories, *plan.order])),
            lambda: visitor.settings.choice_for(plan.column).order or (),
            partial(choose, visitor, plan.column, "order"),
            label=f"Order of {plan.column}",
            placeholder="Pick the categories from lowest to highest",
        )
        if ranks:
            st.caption(text.literal(f"Encoded as 0, 1, … in the order {quoted(ranks, most=15)}."))


def _before_and_after(visitor: Visitor, column: str, mark: str) -> None:
    prepared = _prepared(visitor)
    if prepared is None or column not in prepared.problem.cells.names:
        st.caption("Once this column is in use, charts here show it before and after preprocessing.")
        return
    show_blocks(f"charts_{mark}", column_charts(prepared, column))


def _prepared(visitor: Visitor) -> Prepared | None:
    runner, settings = visitor.runner, visitor.settings
    with suppress(InputError):
        return runner.prepared(settings)
    return None
