"""Step by step's controls: the position among the picks, the start weights and the tie rule."""

import streamlit as st

from plaviz.experiment.steps import Step, Worksheet
from plaviz.ui.controls import bound, control
from plaviz.ui.state import Visit


def rule_controls(visit: Visit) -> None:
    with st.container(horizontal=True, width="content", key="exercise"):
        control(visit, "start_weights", "exercise_start", placeholder="bias, w1, w2", width=170)
        control(visit, "tie", "exercise_tie", width=165)


def choose_step(sheet: Worksheet) -> Step:
    """A new run starts again at its first step."""
    if st.session_state.get("sheet") is not sheet:
        st.session_state.update(sheet=sheet, step_number=1)
    number, last = st.session_state.step_number, len(sheet.steps)

    def go(to: int) -> None:
        st.session_state.step_number = max(1, min(last, to))

    def move(by: int) -> None:
        go(st.session_state.step_number + by)

    next_update = next((step.number for step in sheet.steps[number:] if step.is_wrong), None)
    st.button("Back", on_click=move, args=(-1,), disabled=number == 1, shortcut="Left")
    st.button("Next", on_click=move, args=(1,), disabled=number == last, shortcut="Right", type="primary")
    st.button(
        "Next update",
        on_click=go,
        args=(next_update,),
        disabled=next_update is None,
        help="Skips the rows that are right.",
    )
    if last > 1:
        st.slider("Step", 1, last, label_visibility="collapsed", **bound("step", number, go))
    return sheet.steps[number - 1]
