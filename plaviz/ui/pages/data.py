"""Data: the table, the recipe for each column, and what the recipe did."""

import streamlit as st

from plaviz.ui import own_points, recipe_grid, state, table_view

visit = state.current()

table_view.own_table(visit)
table_view.first_rows(visit)
own_points.grid(visit)

st.subheader("The recipe", anchor=False)
recipe_grid.show(visit)

result = visit.result()
table_view.recipe_effect(visit, result)

st.subheader("The table in figures", anchor=False)
table_view.statistics(visit, result.prepared)
