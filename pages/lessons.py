"""Lessons: teach from the course, or build a lesson of your own."""

import streamlit as st

from plaviz.ui.lessons import lessons_view, sheets_view
from plaviz.ui.session import state
from plaviz.ui.widgets import text

visitor = state.current()

text.sentence(
    "A lesson is a row of scenes, each a screen with something to say. Page Down and Page Up, or a clicker, go "
    "through them. Change any setting on the way: one click returns to the scene."
)
st.subheader("The course: lessons of about 20 minutes", anchor=False)
lessons_view.course(visitor)

st.subheader("Exercise sheets: a different one for every student", anchor=False)
sheets_view.show(visitor)

st.subheader("My lesson", anchor=False)
lessons_view.own_lesson(visitor)
