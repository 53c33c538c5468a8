"""Step by step's controls: the position among the visits, the start weights and the tie rule."""

import streamlit as st

from plaviz.experiment.steps import Step, Worksheet
from plaviz.ui import charts
from plaviz.ui.controls import control
from plaviz.ui.state import Visit


def rule_controls(visit: Visit) -> None:
    with st.container(horizontal=True, width="content", key="exercise"):
        control(visit, "start_weights", "exercise_start", placeholder="bias, w1, w2", width=170)
        control(visit, "tie", "exercise_tie", width=165)


def choose_step(visit: Visit, sheet: Worksheet) -> Step:
    """A new run starts again at its first step."""
    position = visit.drafts.get("step", {})
    number = min(max(int(position["step"]), 1), len(sheet.steps)) if position.get("run") == sheet.id else 1
    updates = [step.number for step in sheet.steps if step.is_wrong]
    data = {"run": sheet.id, "step": number, "last": len(sheet.steps), "updates": updates}
    charts.stepper(visit, data, visit.draft("step"))
    return sheet.steps[number - 1]
