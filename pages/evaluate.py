"""Evaluate: which model is really better?"""

import streamlit as st

from plaviz.experiment.tuning import is_tuning
from plaviz.screens.evaluate import scores_screen
from plaviz.ui.evaluate import evaluation_controls
from plaviz.ui.session import state
from plaviz.ui.widgets import screens

visitor = state.current()

evaluation_controls.show(visitor)
if visitor.settings.vary != "nothing":
    screens.show(visitor, screens.of_the_page(visitor), "varied")
# While a setting is chosen, no other score may show the test examples.
if not is_tuning(visitor.settings):
    if visitor.settings.vary != "nothing":
        st.subheader("With the settings as they are", anchor=False)
        evaluation_controls.measure_control(visitor)
    screens.show(visitor, scores_screen(evaluation_controls.evaluation(visitor), visitor.drafts.measure))
