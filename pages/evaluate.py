"""Evaluate: which model is really better?"""

import streamlit as st

from plaviz.experiment.tuning import is_tuning
from plaviz.ui.evaluate import evaluation_controls
from plaviz.ui.session import state
from plaviz.ui.widgets import screens

visitor = state.current()

evaluation_controls.show(visitor)
if visitor.settings.vary != "nothing":
    screens.show(visitor, key="varied")
# While a setting is chosen, no other score may show the test examples.
if not is_tuning(visitor.settings):
    if visitor.settings.vary != "nothing":
        st.subheader("With the settings as they are", anchor=False)
        evaluation_controls.measure_control(visitor)
    screens.show(visitor, screens.SCORES)
