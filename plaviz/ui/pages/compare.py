"""Compare: the perceptron beside the pocket, update by update."""

import streamlit as st

from plaviz.ui import details, own_points, replay, state, take_away, use_model

visit = state.current()
screen = replay.prepare(visit)

replay.show(visit, screen)
with st.container(horizontal=True, key="toolbar"):
    replay.pin_button(visit)
    take_away.menu(visit, screen)
own_points.grid(visit)
details.show(screen.result)
use_model.show(visit, screen.result)
