"""Step by step: one row at a time, as on the board."""

import streamlit as st

from plaviz.experiment.steps import work_through
from plaviz.ui import board, router, stepper

visit = router.enter()

bar = st.container(horizontal=True, vertical_alignment="bottom")
with bar:
    stepper.rule_controls(visit)
result = visit.result()
sheet = visit.runner.stage(work_through, result)
with bar:
    step = stepper.choose_step(sheet)

board.verdict(result, sheet, step)
board.pictures(visit, result, sheet, step)
board.arithmetic(result, step)
board.steps_so_far(result, sheet, step)
board.explanation()
