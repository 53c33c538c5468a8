"""The progress bar with its Stop button. It floats above the page, and above a slide."""

from collections.abc import Callable

import streamlit as st

from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import button
from plaviz.ui.widgets.panels import outside_any_panel


class ProgressBar:
    def __init__(self, visitor: Visitor) -> None:
        self.while_waiting: Callable[[], None] = lambda: None
        self._visitor, self._is_shown, self._has_button = visitor, False, False
        self._box = st.container(key="progress", horizontal=True, vertical_alignment="center")
        self._bar = self._box.empty()

    def __call__(self, progress: tuple[str, float] | None) -> None:
        if progress:
            self.while_waiting()
            self._bar.progress(progress[1], progress[0])
            if not self._has_button:
                with self._box, outside_any_panel():
                    button(self._visitor, "Stop", self._visitor.stop_work, key="stop")
                self._has_button = True
        elif self._is_shown:
            self._bar.empty()
        self._is_shown = bool(progress)
