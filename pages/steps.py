"""Step by step: one example at a time, as on the board."""

from plaviz.ui.session import state
from plaviz.ui.steps import rule_controls
from plaviz.ui.widgets import screens

visitor = state.current()

rule_controls.show(visitor)
screen = screens.show(visitor)
screens.show_details(visitor, screen)
