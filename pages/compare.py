"""Compare: the chosen models side by side, update by update."""

from plaviz.ui.compare import new_rows
from plaviz.ui.session import state
from plaviz.ui.widgets import own_points, screens

visitor = state.current()

screen = screens.show(visitor)
own_points.grid(visitor)
screens.show_details(visitor, screen)
new_rows.show(visitor)
