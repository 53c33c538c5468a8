"""Separability: could any linear classifier do better?"""

from plaviz.ui.session import state
from plaviz.ui.widgets import pairs, screens

visitor = state.current()

if len(classes := visitor.runner.problem(visitor.settings).classes) > 2:
    pairs.offer(visitor, classes)
else:
    screens.show(visitor)
