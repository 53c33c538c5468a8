"""Data: each column with its preprocessing, what that does to the errors, and the table's details."""

import streamlit as st

from plaviz.ui.data import error_strip, formulas_view, groups_view, preprocessing_view, reading_view, table_view
from plaviz.ui.session import state
from plaviz.ui.widgets import own_points, screens

visitor = state.current()

table_view.introduction(visitor)
if visitor.is_secret and visitor.has_a_question:  # the controls might tell its answer
    screens.show(visitor)
else:
    table_view.column_in_view(visitor)
    reading_view.show(visitor)
    preprocessing_view.show(visitor)
    formulas_view.show(visitor)
    run = error_strip.show(visitor)
    with st.container():
        groups_view.show(visitor)
        own_points.grid(visitor)
    table_view.details(visitor, run)
