"""Step by step: one example at a time, as on the board."""

import streamlit as st

from plaviz.ui import board, state, stepper

visit = state.current()

with st.container(horizontal=True, vertical_alignment="bottom"):
    model = stepper.rule_controls(visit)
    position = st.container(key="position")
run, sheet = stepper.worksheet(visit, model)
with position:
    shown = stepper.choose_step(visit, run, sheet)

board.show(shown)
board.explanation(shown)
