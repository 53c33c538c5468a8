"""The way into every page. It imports little, so the browser loads plotly.js while Python loads the rest."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from plaviz.player.assets import screen_style, text_of
from plaviz.ui import streamlit_internals

_SIDEBAR_PIXELS = 310
_OPEN_FILES = 10_240  # the most that macOS allows. A visitor holds about four
_MAX_PREVIEW_REQUEST_BYTES = 50_000
_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
_STYLE = screen_style() + streamlit_internals.with_selectors(text_of("app/controls.css") + text_of("app/app.css"))


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    allow_many_open_files()
    yield


async def _preview(request: Request) -> Response:
    content = None
    with suppress(ValueError, RecursionError):
        if int(request.headers.get("content-length", "")) <= _MAX_PREVIEW_REQUEST_BYTES:
            from plaviz.ui.shell import previews

            content = await previews.answer(json.loads(await request.body()))
    if content is None:
        return Response(status_code=204)
    # Streamlit would compress it, which takes longer than making it.
    return Response(content, media_type="application/json", headers={"content-encoding": "identity"})


async def _convert(request: Request) -> Response:
    from plaviz.ui.shell import conversions

    return await conversions.answer(request)


ROUTES = [  # Streamlit's base path isn't known yet
    Route("/{base:path}preview", _preview, methods=["POST"]),
    Route("/{base:path}convert", _convert, methods=["POST"]),
]


def allow_many_open_files() -> None:
    """macOS starts a process with 256, and systemd with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError):  # the system's own limit is lower
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def main() -> None:
    streamlit_internals.run_one_script_at_a_time()
    st.set_page_config(page_title="plaviz", page_icon=_ICON, layout="wide", initial_sidebar_state=_SIDEBAR_PIXELS)
    from plaviz.ui.widgets import components

    components.load_style_and_plotly(_STYLE)
    report = components.session_report()
    from plaviz.ui.shell import frame, previews

    with previews.pausing_previews():
        frame.show(report)
