"""Our Streamlit components: the player, the charts, the controls, and the session's script."""

import re
from hashlib import sha256
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from plaviz.figures.style import Spec, described
from plaviz.player.assets import plotly_folder, script, text_of, to_json


def _mount(name: str, entry: str, data: object, key: str) -> None:
    html, css = text_of(f"{name}.html"), text_of(f"{name}.css")
    component = st.components.v2.component(f"plaviz_{name}", html=html, css=css, js=script(entry), isolate_styles=False)
    # As bytes, since Streamlit would encode JSON a second time.
    component(data=to_json(data).encode(), key=key)


def _script(name: str, **parts: Any) -> Any:
    return st.components.v2.component(f"plaviz_{name}", js=script(f"{name}.js"), isolate_styles=False, **parts)


def root() -> str:
    """The path of the first page."""
    return "/" + "".join(f"{part}/" for part in st.get_option("server.baseUrlPath").split("/") if part)


def load_plotly() -> None:
    """Every chart waits for this."""
    # This older kind of component is never mounted: declaring it makes Streamlit serve the folder.
    served = declare_component("plotly", path=plotly_folder())
    _script("loader")(data=f"{root()}component/{served.name}/plotly.min.js", key="loader")


def session_report() -> dict[str, Any] | None:
    """The acts that the browser has had no answer to."""
    report: dict[str, Any] | None = _script("session")(key="session", on_report_change=lambda: None).get("report")
    return report


def message(key: str, data: Spec, content: bytes = b"") -> None:
    """To the session's script."""
    _script("message")(data=to_json(data).encode() + b"\n" + content, key=key)


def control(key: str, spec: Spec, width: Any) -> None:
    # A column's name may hold anything, and a component's key may not.
    if not re.fullmatch(r"[a-z0-9]+([_ ][a-z0-9]+)*", key):
        key = f"control_{sha256(key.encode()).hexdigest()}"
    _script("control", html="<plaviz-control></plaviz-control>")(data=to_json(spec).encode(), key=key, width=width)


def chart(figure: Spec, key: str, height: int, description: str) -> None:
    described_chart(described(figure, height, description), key)


def described_chart(figure: Spec, key: str) -> None:
    _mount("chart", "chart.js", figure, key)


def lesson_heading(data: Spec) -> None:
    _mount("heading", "teaching.js", data, "teaching")


def player(payload: Spec) -> None:
    _mount("player", "in_app.js", payload, "player")


def stepper(data: Spec) -> None:
    _mount("stepper", "stepper.js", data, "stepper")
