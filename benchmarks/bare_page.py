"""The yardstick: a Streamlit page that trains nothing, and only redraws three Plotly charts."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
eta = st.sidebar.number_input("Learning rate η", value=0.1, format="%g")
rows, steps = int(st.query_params["rows"]), int(st.query_params["steps"])
random = np.random.RandomState(0)


def draw(trace: go.Scatter, height: int, key: str) -> None:
    layout = {"title": f"eta {eta}", "height": height, "margin": {"t": 30, "b": 30}}
    st.plotly_chart(go.Figure(trace, layout), key=key)


for name, place in zip(("left", "right"), st.columns(2), strict=True):
    with place:
        draw(go.Scatter(x=eta * random.normal(size=rows), y=random.normal(size=rows), mode="markers"), 380, name)
draw(go.Scatter(y=eta * random.uniform(size=steps), mode="lines"), 200, "trend")
