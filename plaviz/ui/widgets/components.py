"""Our Streamlit components: screens, controls, and the session's script, which draws both."""

import re
from hashlib import sha256
from typing import Any

import streamlit as st

from plaviz.figures.style import Spec
from plaviz.player.assets import plotly_folder, script, text_of, to_json
from plaviz.ui.streamlit_internals import serve_folder, with_selectors


def _script(name: str, **parts: Any) -> Any:
    return st.components.v2.component(f"plaviz_{name}", js=script(f"app/{name}.js"), isolate_styles=False, **parts)


def load_style_and_plotly(style: str) -> None:
    """Every chart waits for this. `st.html` would go through the whole style again for every page."""
    _script("loader", css=style)(data=f"{serve_folder('plotly', plotly_folder())}plotly.min.js", key="loader")


def style(path: str) -> None:
    """A style sheet that only some pages need."""
    st.html(f"<style>{with_selectors(text_of(path))}</style>")


def session_report() -> dict[str, Any] | None:
    """The events that the browser has had no answer to."""
    report: dict[str, Any] | None = _script("session")(key="session", on_report_change=lambda: None).get("report")
    return report


def message(key: str, data: Spec, content: bytes = b"") -> None:
    """Send data to web/app/session.js."""
    _script("message")(data=encoded(data) + b"\n" + content, key=key)


def control(key: str, spec: Spec, width: Any) -> None:
    _script("control", html="<plaviz-control></plaviz-control>")(data=encoded(spec), key=_safe(key), width=width)


def screen(key: str, spec: Spec, more: bytes = b"") -> None:
    """`more` is further entries of the spec, which have been encoded already."""
    data = b"%b,%b" % (more[:-1], encoded(spec)[1:]) if more and spec else more or encoded(spec)
    _script("screen", html="<plaviz-screen></plaviz-screen>")(data=data, key=_safe(key))


def encoded(spec: Spec) -> bytes:
    """Streamlit would encode JSON a second time."""
    return to_json(spec).encode()


def _safe(key: str) -> str:
    """A column's name may hold anything, and a component's key may not."""
    return key if re.fullmatch(r"[a-z0-9]+([_ ][a-z0-9]+)*", key) else f"control_{sha256(key.encode()).hexdigest()}"
