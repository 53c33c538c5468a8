"""The way into every page. It imports little, so the browser loads plotly.js while Python loads the rest."""

from pathlib import Path

import streamlit as st

from plaviz.player.assets import screen_style, text_of

_HERE = Path(__file__).parent
_SIDEBAR_PIXELS = 310
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")
_STYLE = screen_style() + text_of("app/controls.css") + text_of("app/app.css")


def main() -> None:
    # First of all: while a new server loads, a click on another page would take the address away.
    st.session_state.setdefault("first_address", st.query_params.to_dict())
    st.set_page_config(page_title="plaviz", page_icon=_ICON, layout="wide", initial_sidebar_state=_SIDEBAR_PIXELS)
    from plaviz.ui.widgets import components

    components.load_style_and_plotly(_STYLE)
    report = components.session_report()
    from plaviz.ui.shell import frame

    frame.show(report)
