"""What the chosen models have to say about their run, above and below its picture."""

from collections.abc import Sequence

import streamlit as st

from plaviz.experiment.run import Run
from plaviz.ui import text
from plaviz.ui.controls import button
from plaviz.ui.setting_controls import Steps
from plaviz.ui.state import Visitor
from plaviz.words import exact


def warn(visitor: Visitor, run: Run, elsewhere: Sequence[str] = ()) -> None:
    """`elsewhere` are those that the picture itself has."""
    if visitor.is_asking or not (warnings := run.first_warnings(elsewhere)):
        return
    if not (eta := run.working_eta):
        text.warning(" ".join(warnings))
        return
    left, right = st.columns([5, 1], vertical_alignment="center")
    with left:
        text.warning(" ".join(warnings))
    with right:
        offered = eta if eta >= Steps.of("eta").least else None  # unset, it may be smaller than can be typed
        label = f"Use η = {exact(eta)}" if offered else "Use a safe η"
        button(visitor, label, lambda: visitor.change(eta=offered), key="working_eta", type="primary", is_step=True)


def inform(visitor: Visitor, run: Run, elsewhere: Sequence[str] = (), first: str | None = None) -> None:
    with st.container():
        if not visitor.is_asking:
            above = run.first_warnings(elsewhere)
            text.notes(filter(None, [first, *(note for note in run.notes if note not in above)]))
