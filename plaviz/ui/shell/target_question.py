"""After an upload: what the models will predict, as a question that is already answered."""

from contextlib import suppress
from functools import partial

import numpy as np
import streamlit as st

from plaviz.data.classes import REST
from plaviz.data.limits import MAX_CLASSES
from plaviz.data.problem import Problem
from plaviz.errors import InputError
from plaviz.ui.session.changes import switch_target
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import components, text
from plaviz.ui.widgets.controls import button, select
from plaviz.words import count_of, exact, quoted


def show(visitor: Visitor) -> None:
    if visitor.settings.dataset != "file":
        visitor.drafts.asks_for_the_target = False
    if visitor.drafts.asks_for_the_target:
        with suppress(InputError):  # the page says what is wrong with the table
            _question(visitor)


def _question(visitor: Visitor) -> None:
    runner, settings = visitor.runner, visitor.settings
    columns, target = list(runner.own_source(settings).table), runner.chosen_target(settings)
    threshold, problem = runner.offered_threshold(settings), None
    if len(columns) < 2:
        return
    with suppress(InputError):
        problem = runner.problem(settings)

    def predict(column: str) -> None:
        visitor.use(switch_target(visitor.settings, column, visitor.runner))

    components.style("app/target_question.css")
    with st.container(key="target_question"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown("**What should the models predict?**", width="content")
            look = {"label": "The column to predict", "is_label_hidden": True, "width": 150}
            select(visitor, "asked_target", columns, target.column, predict, **look)
            st.markdown(text.literal(_classes(problem)) if problem else "")
            if threshold is not None:
                button(visitor, f"Cut at {exact(threshold)}", partial(visitor.change, threshold=threshold))
            if problem:
                _other_classes(visitor, problem)
                button(visitor, "Confirm", lambda: _confirm(visitor), key="confirm_target", type="primary")
        if target.note:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                if target.offered:
                    st.markdown("It may rather be:", width="content")
                    for column in target.offered:
                        button(visitor, f"Predict “{column}”", partial(predict, column))
                else:
                    text.say(target.note)


def _classes(problem: Problem) -> str:
    if len(problem.classes) > 2:
        return f"{len(problem.classes)} classes: {quoted(problem.classes, most=4)}"
    positive, negative = (
        (name if name == REST else f"“{name}”", count)
        for name, count in problem.class_counts(np.arange(problem.own_rows))
    )
    return f"{positive[0]} (+1, {count_of(positive[1], 'example')}) against {negative[0]} (−1, {negative[1]:,})"


def _other_classes(visitor: Visitor, problem: Problem) -> None:
    count = len(visitor.runner.labels(visitor.settings).names)
    if count == 2:
        button(visitor, "Swap +1 and −1", partial(_swap_classes, visitor), is_step=True)
    elif len(problem.classes) > 2:
        button(visitor, "Two classes", partial(visitor.change, multiclass="off"))
    elif count <= MAX_CLASSES:
        button(visitor, f"All {count} classes", partial(visitor.change, multiclass="joint"))


def _swap_classes(visitor: Visitor) -> None:
    classes = visitor.runner.problem(visitor.settings).classes
    visitor.change(positive=classes[0], negative=classes[-1])


def _confirm(visitor: Visitor) -> None:
    """A target that was in doubt is named in the link, which also ends the note about it."""
    settings, target = visitor.settings, visitor.runner.chosen_target(visitor.settings)
    if target.note:
        classes = {name: getattr(settings, name) for name in ("threshold", "positive", "negative")}
        visitor.change(target=target.column, **classes)
    visitor.drafts.asks_for_the_target = False
