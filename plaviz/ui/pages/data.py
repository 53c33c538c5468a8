"""Data: the table, the recipe for each column, and what the recipe did."""

import streamlit as st

from plaviz.ui import own_points, preprocessing_view, state, table_view

visit = state.current()

table_view.own_table(visit)
table_view.first_rows(visit)
own_points.grid(visit)

st.subheader("Preprocessing", anchor=False)
preprocessing_view.show(visit)

run = visit.run()
table_view.recipe_effect(visit, run)

st.subheader("The table in figures", anchor=False)
table_view.statistics(visit, run.data)
