"""After an upload: what the models will predict, as a question that is already answered."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import streamlit as st

from plaviz.data.classes import REST
from plaviz.data.limits import MAX_CLASSES
from plaviz.data.problem import Problem
from plaviz.errors import InputError
from plaviz.ui import text
from plaviz.ui.changes import switch_target
from plaviz.ui.controls import button, select
from plaviz.ui.state import Visit
from plaviz.words import count_of, exact, quoted

_IS_OPEN = "asks for the target"


def ask(visit: Visit) -> None:
    visit.drafts[_IS_OPEN] = True


def close(visit: Visit) -> None:
    visit.drafts.pop(_IS_OPEN, None)


def show(visit: Visit) -> None:
    if visit.settings.dataset != "file":
        close(visit)
    if visit.drafts.get(_IS_OPEN) and not visit.is_presenting:
        with suppress(InputError):  # the page says what is wrong with the table
            _question(visit)


def _question(visit: Visit) -> None:
    runner, settings = visit.runner, visit.settings
    columns, target = list(runner.own_source(settings).table), runner.chosen_target(settings)
    threshold, problem = runner.offered_threshold(settings), None
    if len(columns) < 2:
        return
    with suppress(InputError):
        problem = runner.problem(settings)

    def predict(column: str) -> None:
        visit.use(switch_target(visit.settings, column, visit.runner))

    st.html(Path(__file__).with_suffix(".css"))
    with st.container(key="target_question"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown("**What should the models predict?**", width="content")
            look = {"label": "The column to predict", "label_visibility": "collapsed", "width": 150}
            select(visit, "asked_target", columns, target.column, predict, **look)
            st.markdown(text.literal(_classes(problem)) if problem else "")
            if threshold is not None:
                button(visit, f"Cut at {exact(threshold)}", partial(visit.change, threshold=threshold))
            if problem:
                _other_classes(visit, problem)
                button(visit, "Confirm", lambda: _confirm(visit), key="confirm_target", type="primary")
        if target.note:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                if target.likelier:
                    st.markdown(text.literal(f"“{target.likelier}” looks more like the target."), width="content")
                    button(visit, "Predict that instead", partial(predict, target.likelier))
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


def _other_classes(visit: Visit, problem: Problem) -> None:
    count = len(visit.runner.labels(visit.settings).names)
    if count == 2:
        negative, positive = problem.classes
        button(visit, "Swap +1 and −1", partial(visit.change, positive=negative, negative=positive))
    elif len(problem.classes) > 2:
        button(visit, "Two classes", partial(visit.change, multiclass="off"))
    elif count <= MAX_CLASSES:
        button(visit, f"All {count} classes", partial(visit.change, multiclass="joint"))


def _confirm(visit: Visit) -> None:
    """A target that was in doubt is named in the link, which also ends the note about it."""
    settings, target = visit.settings, visit.runner.chosen_target(visit.settings)
    if target.note:
        classes = {name: getattr(settings, name) for name in ("threshold", "positive", "negative")}
        visit.change(target=target.column, **classes)
    close(visit)
