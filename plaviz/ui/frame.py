"""What every page has around it: the sidebar, the link, and messages in place of tracebacks."""

import streamlit as st
from streamlit.navigation.page import Page

from plaviz.errors import InputError
from plaviz.ui import sidebar, state, text, uploads


def show(page: Page) -> None:
    visit = state.current()
    visit.write_link()
    if visit.only_retrains:  # the sidebar on the screen is as good as right, so the new picture goes first
        _show_page(visit, page)
        _show_sidebar(visit)
    else:
        _show_sidebar(visit)
        _show_page(visit, page)
    visit.only_retrains = False


def _show_sidebar(visit: state.Visit) -> None:
    with st.sidebar:
        sidebar.show(visit)


def _show_page(visit: state.Visit, page: Page) -> None:
    with st.container():
        for message in visit.messages:
            text.warning(message)
        uploads.offer_refused_file(visit)
    try:
        if visit.settings.dataset == "file" and visit.runner.file is None:
            uploads.ask_for_a_table(visit)
        else:
            page.run()
    except InputError as error:
        text.error(str(error))
        if visit.settings.dataset == "file" and page.title != "Data":
            st.page_link("pages/data.py", label="See how the table was read, or choose another, on the Data page")
