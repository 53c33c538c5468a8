"""Data: each column with its preprocessing, what that does to the errors, and the table's details."""

from pathlib import Path

import streamlit as st

from plaviz.ui import error_strip, own_points, preprocessing_view, reading_view, state, table_view

visit = state.current()
st.html(Path(__file__).parent.parent / "data.css")

table_view.introduction(visit)
reading_view.show(visit)
preprocessing_view.show(visit)
run = error_strip.show(visit)
with st.container():
    own_points.grid(visit)
table_view.details(visit, run)
