"""Step by step: one row at a time, as on the board."""

import streamlit as st

from plaviz.experiment.steps import require_small, work_through
from plaviz.ui import board, state, stepper
from plaviz.ui.work import wait_for

visit = state.current()

bar = st.container(horizontal=True, vertical_alignment="bottom")
with bar:
    stepper.rule_controls(visit)
require_small(wait_for(lambda _: visit.runner.prepared(visit.settings)))
result = visit.result()
sheet = visit.runner.stage(work_through, result)
with bar:
    step = stepper.choose_step(visit, sheet)

board.verdict(result, sheet, step)
board.pictures(visit, result, sheet, step)
board.arithmetic(result, step)
board.steps_so_far(result, sheet, step)
board.explanation()
