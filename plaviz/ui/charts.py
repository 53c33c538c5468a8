"""The player and the other charts as Streamlit components. Both use the plotly.js of the plotly package."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from plaviz.figures.style import Spec
from plaviz.player.assets import plotly_folder, script, text_of, to_json


def _mount(name: str, entry: str, data: object, key: str, **callbacks: Any) -> None:
    html, css = text_of(f"{name}.html"), text_of(f"{name}.css")
    component = st.components.v2.component(f"plaviz_{name}", html=html, css=css, js=script(entry), isolate_styles=False)
    # As bytes, since Streamlit would encode JSON a second time.
    component(data=to_json(data).encode(), key=key, **callbacks)


def load_plotly() -> None:
    """Every chart waits for this. It comes first, so the browser loads plotly.js while Python works."""
    # This older kind of component is never mounted: declaring it makes Streamlit serve the folder.
    served = declare_component("plotly", path=plotly_folder())
    base = "".join(f"/{part}" for part in st.get_option("server.baseUrlPath").split("/") if part)
    loader = st.components.v2.component("plaviz_loader", js=script("loader.js"), isolate_styles=False)
    loader(data=f"{base}/component/{served.name}/plotly.min.js", key="loader")


def chart(figure: Spec, key: str, height: int) -> None:
    _mount("chart", "chart.js", figure | {"layout": figure["layout"] | {"height": height}}, key)


def player(payload: Spec, on_points: Callable[[Any], None]) -> None:
    _mount("player", "in_app.js", payload, "player", on_points_change=lambda: on_points(st.session_state.player.points))
