"""Step by step: one example at a time, as on the board."""

import streamlit as st

from plaviz.ui import board, model_notes, state, stepper

visitor = state.current()

with st.container(horizontal=True, vertical_alignment="bottom"):
    model = stepper.rule_controls(visitor)
    position = st.container(key="position")
run, sheet = stepper.worksheet(visitor, model)
with position:
    shown = stepper.choose_step(visitor, run, sheet)

with st.container(key="above_player"):
    model_notes.warn(visitor, run)
board.show(shown)
model_notes.inform(visitor, run)
board.explanation(shown)
