"""A panel sends many controls as one element. Streamlit's time for a page grows with the number of its elements."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from plaviz.figures.style import Spec
from plaviz.ui.widgets import components

Width = int | Literal["stretch", "content"]

_open_parts: ContextVar[list[Spec] | None] = ContextVar("open_parts", default=None)


@contextmanager
def panel(key: str, look: str = "", width: Width = "stretch") -> Iterator[None]:
    """It may hold controls, words and further panels, but nothing of Streamlit's. `look` is a class in controls.css.

    The look "fold" hides them under its key until that is clicked.
    """
    parts: list[Spec] = []
    outside = _open_parts.set(parts)
    try:
        yield
    finally:
        _open_parts.reset(outside)
    add({"kind": "panel", "key": key, "look": look, "parts": parts}, width)


def held_panel(key: str, look: str, fill: Callable[[], None]) -> Spec:
    """A panel that isn't drawn here, but travels inside a screen."""
    held: list[Spec] = []
    outside = _open_parts.set(held)
    try:
        with panel(key, look):
            fill()
    finally:
        _open_parts.reset(outside)
    return held[0]


@contextmanager
def outside_any_panel() -> Iterator[None]:
    """For a control that is drawn elsewhere while a panel is being filled."""
    inside = _open_parts.set(None)
    try:
        yield
    finally:
        _open_parts.reset(inside)


def words(text: str, tag: Literal["h2", "p", "strong", "span"] = "p") -> None:
    add({"kind": "words", "key": text, "tag": tag})


def add(spec: Spec, width: Width = "stretch") -> None:
    """Add a control to the panel that is open, or else to the page."""
    if (parts := _open_parts.get()) is None:
        components.control(spec["key"], spec, width)
    else:
        parts.append(spec)
