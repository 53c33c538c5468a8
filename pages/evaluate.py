"""Evaluate: which model is really better?"""

import streamlit as st

from plaviz.ui import evaluation_view, state

visitor = state.current()

evaluation_view.controls(visitor)
if visitor.settings.vary != "nothing":
    evaluation_view.vary_one_thing(visitor)
    st.subheader("With the settings as they are", anchor=False)
    evaluation_view.measure_control(visitor)
evaluation = evaluation_view.compute(visitor)
# Without test examples, what repeats can tell is how long training takes.
if evaluation.is_about_convergence:
    evaluation_view.course_of_training(evaluation)
    evaluation_view.scores(visitor, evaluation)
else:
    evaluation_view.scores(visitor, evaluation)
    evaluation_view.course_of_training(evaluation)
