"""Evaluate: which model is really better?"""

import streamlit as st

from plaviz.experiment.tuning import is_tuning
from plaviz.ui.evaluate import evaluation_controls
from plaviz.ui.session import state
from plaviz.ui.widgets import screens

visitor = state.current()
settings = visitor.settings

evaluation_controls.show(visitor)
if settings.vary != "nothing":
    screens.show(visitor, screens.ScreenRequest("evaluate", settings), key="varied")
# While a setting is chosen, no other score may show the test examples.
if not is_tuning(settings):
    if settings.vary != "nothing":
        st.subheader("With the settings as they are", anchor=False)
        evaluation_controls.plot_control(visitor)
    screens.show(visitor, screens.ScreenRequest("evaluate", settings.change(vary="nothing")))
