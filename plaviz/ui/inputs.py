"""What the visitor did with the widgets since the page was drawn.

With every request the browser sends the values of all its widgets, and some may date from before the server's last
answer. Streamlit's callbacks would take those for changes, and a newer request can cut a callback short. So changes
are found here, by comparing with what each widget was given, and they wait in a queue until they have been applied.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

OnChange = Callable[[Any], None]

NO_REPORT = {"value": None}
_REMEMBERED_VALUES = 8


@dataclass
class _Widget:
    on_change: OnChange
    values: list[Any]  # the last is in force; the browser may still hold an earlier one
    is_component: bool = False


class Inputs:
    def __init__(self) -> None:
        self.actions: deque[Callable[[], None]] = deque()
        self._widgets: dict[str, _Widget] = {}

    def show(self, key: str, value: Any, on_change: OnChange) -> None:
        """Call this before drawing a widget that has this key, and `value` as its default."""
        widget = self._widgets.get(key)
        earlier = widget.values if widget else [value]
        if widget and (earlier[-1] != value or key not in st.session_state or st.session_state[key] != value):
            st.session_state[key] = value
        values = earlier if earlier[-1] == value else [*earlier[-_REMEMBERED_VALUES:], value]
        self._widgets[key] = _Widget(on_change, values)

    def listen(self, key: str, initial: Any, on_change: OnChange) -> None:
        """Like `show`, for a widget that can't be given a value, such as a file box."""
        is_on_screen = key in self._widgets and key in st.session_state
        self._widgets[key] = _Widget(on_change, self._widgets[key].values if is_on_screen else [initial])

    def listen_to_component(self, key: str, on_change: OnChange) -> None:
        """Its every report is unique. On another page Streamlit forgets the last, which the browser sends again."""
        values = self._widgets[key].values if key in self._widgets else [NO_REPORT]
        self._widgets[key] = _Widget(lambda report: on_change(report["value"]), values, is_component=True)

    def forget(self, key: str) -> None:
        self._widgets.pop(key, None)

    def collect(self, browser_is_up_to_date: bool) -> None:
        """Queue the changes, ahead of the clicks that came with them."""
        held = {key: st.session_state[key] for key in self._widgets if key in st.session_state}
        held = {key: value for key, value in held.items() if not self._widgets[key].is_component or value["value"]}
        different = [key for key, value in held.items() if value != self._widgets[key].values[-1]]
        changed = [key for key in different if held[key] not in self._widgets[key].values]
        if browser_is_up_to_date and not changed and not self.actions:
            changed = different  # nothing else explains the request, so the visitor went back to an earlier value
        for key, value in held.items():
            if key in changed or (browser_is_up_to_date and key not in different):
                self._widgets[key].values = [value]
        self.actions.extendleft(partial(self._widgets[key].on_change, held[key]) for key in reversed(changed))
