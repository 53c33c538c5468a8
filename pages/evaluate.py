"""Evaluate: which model is really better?"""

from dataclasses import replace

import streamlit as st

from plaviz.experiment.tuning import is_tuning
from plaviz.ui.evaluate import evaluation_controls
from plaviz.ui.session import state
from plaviz.ui.widgets import screens

visitor = state.current()
settings = visitor.settings
request = replace(screens.request_of(visitor), picture="")  # the page shows all of its plots

evaluation_controls.show(visitor)
if settings.vary != "nothing":
    screens.show(visitor, request, key="varied")
# While a setting is chosen, no other score may show the test examples.
if not is_tuning(settings):
    if settings.vary != "nothing":
        st.subheader("With the settings as they are", anchor=False)
        evaluation_controls.plot_control(visitor)
    screens.show(visitor, replace(request, settings=settings.change(vary="nothing")))
