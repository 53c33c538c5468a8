"""The way into every page. It imports little, so the browser can start its own loading at once."""

from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from plaviz.ui import charts, libraries

if TYPE_CHECKING:
    from plaviz.ui.state import Visit

_HERE = Path(__file__).parent
_PAGES = {"compare": "Compare", "data": "Data", "steps": "Step by step", "evaluate": "Evaluate", "limits": "Limits"}
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")
_STYLE = (_HERE / "app.css").read_text(encoding="utf-8")

_routed = ContextVar("routed", default=False)


def main() -> None:
    st.set_page_config(page_title="plaviz", page_icon=_ICON, layout="wide")
    pages = [st.Page(f"pages/{name}.py", title=title, default=name == "compare") for name, title in _PAGES.items()]
    page = st.navigation(pages, position="top")
    st.html(f"<style>{_STYLE}</style>")
    charts.load_plotly()
    libraries.load()
    from plaviz.ui import frame

    token = _routed.set(True)
    try:
        frame.show(page)
    finally:
        _routed.reset(token)


def enter() -> "Visit":
    """Each page begins here. On a cold server, a link to a page runs it without app.py, so route it first."""
    if not _routed.get():
        main()
        st.stop()
    visit: Visit = st.session_state.visit
    return visit
