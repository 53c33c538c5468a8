"""Evaluate: is the pocket really better?"""

import streamlit as st

from plaviz.ui import evaluation_view, state, text

visit = state.current()

measure = evaluation_view.controls(visit)
evaluation = evaluation_view.compute(visit)
text.sentence(evaluation.sentence())
evaluation_view.scores(evaluation, measure)

st.subheader("How training went", anchor=False)
evaluation_view.course_of_training(evaluation)

st.subheader("Vary one thing", anchor=False)
evaluation_view.vary_one_thing(visit)
