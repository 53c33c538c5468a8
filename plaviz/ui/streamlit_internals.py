"""All that leans on Streamlit's undocumented parts, on the server. web/app/streamlit_internals.js has the browser's.

tests/browser/test_streamlit_internals.py has a test for each, which fails by name if a release takes that part away.
"""

import re
from pathlib import Path
from time import monotonic, sleep

import streamlit as st
from streamlit import config
from streamlit.components.v1 import declare_component
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile
from streamlit.web import cli

# Our style sheets write `.streamlit-header` and so on for these. Without one, a page still works but looks worse.
SELECTORS = {
    "app": '[data-testid="stApp"]',
    "header": '[data-testid="stHeader"]',
    "header-row": '[data-testid="stToolbar"]',
    "running-icon": '[data-testid^="stStatusWidget"][data-testid$="Icon"]',
    "status": '[data-testid="stStatusWidget"]',
    "sidebar-opener": '[data-testid="stExpandSidebarButton"]',
    "sidebar": '[data-testid="stSidebar"]',
    "sidebar-header": '[data-testid="stSidebarHeader"]',
    "sidebar-frame": '[data-testid="stSidebarContent"]',
    "sidebar-content": '[data-testid="stSidebarUserContent"]',
    "main": '[data-testid="stMain"]',
    "main-content": '[data-testid="stMainBlockContainer"]',
    "stack": '[data-testid="stVerticalBlock"]',
    "markdown": '[data-testid="stMarkdownContainer"]',
    "caption": '[data-testid="stCaptionContainer"]',
    "alert": '[data-testid="stAlertContainer"]',
    "stale": '[data-stale="true"]',
}


def with_selectors(css: str) -> str:
    return re.sub(r"\.streamlit-([a-z-]+)", lambda found: SELECTORS[found[1]], css)


def serve_folder(name: str, folder: Path) -> str:
    """Returns its address, from the app's root. Declaring a component serves its folder, even if it is never shown."""
    return f"component/{declare_component(name, path=folder).name}/"


def release_upload(file: UploadedFile) -> None:
    """Streamlit would hold it until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]


def run_one_script_at_a_time() -> None:
    """Two scripts of one visitor would both apply, or both miss, an event. Some hosts overrule config.toml."""
    if st.get_option("runner.fastReruns"):
        config.set_option("runner.fastReruns", False)


def largest_request_bytes() -> int:
    """Streamlit closes the connection on a larger one."""
    return int(st.get_option("server.maxWidgetStateSize")) * 1_000_000


def wait_for_the_next_request(seconds: float) -> None:
    """The page stays as it is meanwhile. Reading the session's state lets Streamlit end this script for the next."""
    deadline = monotonic() + seconds
    while monotonic() < deadline:
        sleep(0.005)
        st.session_state.get("anything")
    st.stop()


@st.fragment(run_every=24 * 60 * 60)
def rerun_on_reconnecting() -> None:
    """A page with a timed fragment asks for a run when it reconnects, and so meets a server that has forgotten it."""


def run_app(script: Path, flags: list[str]) -> None:
    cli.main(["run", str(script), *flags], prog_name="streamlit")
