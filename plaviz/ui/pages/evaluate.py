"""Evaluate: is the pocket really better?"""

import streamlit as st

from plaviz.ui import evaluation_view, state

visit = state.current()

evaluation_view.controls(visit)
if visit.settings.vary != "nothing":
    evaluation_view.vary_one_thing(visit)
    st.subheader("With the settings as they are", anchor=False)
    evaluation_view.measure_control(visit)
evaluation = evaluation_view.compute(visit)
# Without test examples, what repeats can tell is how long training takes.
if evaluation.is_about_convergence:
    evaluation_view.course_of_training(evaluation)
    evaluation_view.scores(visit, evaluation)
else:
    evaluation_view.scores(visit, evaluation)
    evaluation_view.course_of_training(evaluation)
