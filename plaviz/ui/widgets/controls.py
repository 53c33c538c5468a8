"""The controls. Each shows what the server holds, and reports what the visitor does with it as an event.

Streamlit's own widgets report their state instead, which can't tell a new choice from a value that is out of date.
"""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from plaviz.ui.session.events import Handler
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import panels
from plaviz.ui.widgets.panels import Width

_NO_EDITS: dict[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


def draw(
    visitor: Visitor,
    kind: str,
    key: str,
    handler: Handler,
    label: str,
    *,
    width: Width = "stretch",
    help: str | None = None,
    placeholder: str = "",
    is_label_hidden: bool = False,
    is_step: bool = True,
    disabled: bool = False,
    **particulars: Any,
) -> None:
    """Events may come before the last one's result is drawn, so a handler reads the visitor as they are by then.

    A control that `is_step` changes the address, and Back undoes it.
    """
    events = visitor.events
    events.handlers[key] = handler
    answered = events.answered_by_control.get(key) or events.answered_by_control.get("restore", 0)
    look = {"label": label, "help": help, "placeholder": placeholder, "isLabelHidden": is_label_hidden}
    conduct = {"kind": kind, "key": key, "answered": answered, "isStep": is_step, "isDisabled": disabled}
    panels.add(look | conduct | particulars, width)


def _titled(options: Sequence[Any], title_of: Callable[[Any], str]) -> list[tuple[str, str]]:
    return [(str(option), str(title_of(option))) for option in options]


def select(
    visitor: Visitor,
    key: str,
    options: Sequence[Any],
    value: Any,
    on_change: Handler,
    **more: Any,
) -> None:
    by_text, title_of = {str(option): option for option in options}, more.pop("title_of", str)

    def choose(chosen: str) -> None:
        if chosen in by_text:
            on_change(by_text[chosen])

    shown = str(value) if value in options else None
    draw(visitor, "select", key, choose, value=shown, options=_titled(options, title_of), **more)


def multiselect(
    visitor: Visitor,
    key: str,
    options: Sequence[str],
    chosen: Callable[[], Sequence[str]],
    on_change: Handler,
    **more: Any,
) -> None:
    title_of = more.pop("title_of", str)

    def change(value: dict[str, str]) -> None:
        now = list(chosen())
        if value.get("remove") in now:
            on_change([option for option in now if option != value["remove"]])
        elif value.get("add") in options and value["add"] not in now:
            on_change([*now, value["add"]])

    draw(visitor, "multiselect", key, change, value=list(chosen()), options=_titled(options, title_of), **more)


def text_box(visitor: Visitor, key: str, value: str, on_change: Handler, lines: int = 1, **more: Any) -> None:
    draw(visitor, "text" if lines == 1 else "textarea", key, on_change, value=value, lines=lines, **more)


def checkbox(visitor: Visitor, key: str, value: bool, on_change: Handler, **more: Any) -> None:
    draw(visitor, "checkbox", key, on_change, value=value, **more)


def button(visitor: Visitor, label: str, action: Callable[[], None], key: str = "", **more: Any) -> None:
    """With `once`, a double click is one click: for a button that makes way for another like it."""
    more = {"width": "content", "is_step": False, **more}
    draw(visitor, "button", key or label, lambda _: action(), label, **more)


def closed_group(container: Callable[..., Any], title: str, key: str, **more: Any) -> Any:
    """An expander or popover whose `.open` says whether to draw its content."""
    return container(title, key=key, on_change="rerun", **more)


def _editor_key(visitor: Visitor, name: str, version: int) -> str:
    return f"{name}_{version}_{visitor.id}"  # edits to a grid that another server drew would land on other rows


def is_editor_on_screen(visitor: Visitor, name: str, version: int) -> bool:
    return _editor_key(visitor, name, version) in st.session_state


def editor(visitor: Visitor, name: str, version: int, table: pd.DataFrame, on_change: Handler, **more: Any) -> None:
    """A grid lays its own edits over the table. A new `version` is a new grid, without them."""
    key = _editor_key(visitor, name, version)
    visitor.events.watch(key, _NO_EDITS, on_change)
    st.data_editor(table, key=key, **more)
