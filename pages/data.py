"""Data: each column with its preprocessing, what that does to the errors, and the table's details."""

import streamlit as st

from plaviz.ui import error_strip, own_points, preprocessing_view, reading_view, state, table_view

visitor = state.current()

table_view.introduction(visitor)
reading_view.show(visitor)
preprocessing_view.show(visitor)
run = error_strip.show(visitor)
with st.container():
    own_points.grid(visitor)
table_view.details(visitor, run)
