"""What every page has around it: navigation, the sidebar, the link, and messages in place of tracebacks."""

from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from plaviz.errors import InputError
from plaviz.ui import sidebar, state, text, uploads

_HERE = Path(__file__).parent
_PAGES = {"compare": "Compare", "data": "Data", "steps": "Step by step", "evaluate": "Evaluate", "limits": "Limits"}
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")
_STYLE = (_HERE / "app.css").read_text(encoding="utf-8")

_routed = ContextVar("routed", default=False)


def main() -> None:
    st.set_page_config(page_title="plaviz", page_icon=_ICON, layout="wide")
    pages = [st.Page(f"pages/{name}.py", title=title, default=name == "compare") for name, title in _PAGES.items()]
    page, visit = st.navigation(pages, position="top"), state.current()
    st.html(f"<style>{_STYLE}</style>")
    visit.write_link()
    with st.sidebar:
        sidebar.show(visit)
    with st.container():
        for message in visit.messages:
            text.warning(message)
        uploads.offer_refused_file(visit)
    token = _routed.set(True)
    try:
        if visit.settings.dataset == "file" and visit.runner.file is None:
            uploads.ask_for_a_table(visit)
        else:
            page.run()
    except InputError as error:
        text.error(str(error))
        if visit.settings.dataset == "file" and page.title != "Data":
            st.page_link("pages/data.py", label="See how the table was read, or choose another, on the Data page")
    finally:
        _routed.reset(token)


def enter() -> state.Visit:
    """Each page begins here. On a cold server, a link to a page runs it without app.py, so route it first."""
    if not _routed.get():
        main()
        st.stop()
    return state.current()
