"""The model to work through, and what an exercise sets: its start weights and its tie rule."""

from functools import partial

import streamlit as st

from plaviz.experiment.steps import workable_models, worked_model
from plaviz.learn.models import MODELS
from plaviz.settings import option_title
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import select
from plaviz.ui.widgets.setting_controls import control


def show(visitor: Visitor) -> None:
    def work(name: str) -> None:
        visitor.change(worked_model=name)

    classes = len(visitor.runner.problem(visitor.settings).classes)
    look = {"label": "Model", "title_of": partial(option_title, "models"), "width": 160}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        select(visitor, "worked_model", workable_models(classes), worked_model(visitor.settings, classes), work, **look)
        if "start_weights" in MODELS[worked_model(visitor.settings, classes)].settings:
            control(visitor, "start_weights", "exercise_start", placeholder="bias, w1, w2", width=150)
        if classes == 2 or visitor.settings.multiclass != "joint":
            control(visitor, "tie", "exercise_tie", width=155)
