"""The player and the other charts as Streamlit components. Both use the plotly.js of the plotly package."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from plaviz.figures.style import Spec
from plaviz.player.assets import plotly_folder, script, text_of, to_json


def _mount(name: str, entry: str, content: Spec, key: str, **callbacks: Any) -> None:
    # This older kind of component is never mounted: declaring it makes Streamlit serve the folder.
    served = declare_component("plotly", path=plotly_folder())
    base = "".join(f"/{part}" for part in st.get_option("server.baseUrlPath").split("/") if part)
    component = st.components.v2.component(
        f"plaviz_{name}",
        html=text_of(f"{name}.html"),
        css=text_of(f"{name}.css"),
        js=script(entry),
        isolate_styles=False,
    )
    data = {"json": to_json(content), "plotlyPath": f"{base}/component/{served.name}/plotly.min.js"}
    component(data=data, key=key, **callbacks)


def chart(figure: Spec, key: str, height: int) -> None:
    _mount("chart", "chart.js", figure | {"layout": figure["layout"] | {"height": height}}, key)


def player(payload: Spec, on_points: Callable[[Any], None]) -> None:
    _mount("player", "in_app.js", payload, "player", on_points_change=lambda: on_points(st.session_state.player.points))
