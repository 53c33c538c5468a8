"""What every page has around it: the navigation, the sidebar, and messages in place of tracebacks."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from plaviz.errors import InputError, fault_in
from plaviz.experiment import cache
from plaviz.ui.session import scene_tables, state
from plaviz.ui.session.places import PAGES
from plaviz.ui.shell import exchange, export_menu, sidebar, slide, target_question, toolbar
from plaviz.ui.shell.app_folder import APP_FOLDER
from plaviz.ui.shell.progress import ProgressBar
from plaviz.ui.streamlit_internals import rerun_on_reconnecting
from plaviz.ui.widgets import text, uploads
from plaviz.ui.widgets.controls import button
from plaviz.ui.work import warming_up, worker
from plaviz.ui.work.job import Stopped
from plaviz.ui.work.jobs import show_progress


def show(report: dict[str, Any] | None) -> None:
    worker.configure_libraries()
    visitor = state.current()
    show_progress.set(bar := ProgressBar(visitor))
    cache.delegate.set(visitor.compute_stage)
    with st.container(key="heartbeat"):
        rerun_on_reconnecting()
    pages = _pages()
    page = st.navigation(list(pages.values()), position="hidden")
    exchange.answer(visitor, report)
    if pages[visitor.page].url_path != page.url_path:
        st.switch_page(pages[visitor.page])
    with st.container(key="transfers"):
        exchange.hand_over_transfers(visitor)
    late_transfers = st.container(key="late_transfers")

    toolbar.show_pages(visitor)
    _sidebar_and_toolbar(visitor)
    exchange.resume_events(visitor)
    bar.while_waiting = partial(exchange.resume_events_during_work, visitor)
    _content(visitor, page.run)
    exchange.resume_events(visitor, is_page_complete=True)
    with late_transfers:
        exchange.finish_orders(visitor, wait=True)
    warming_up.begin()


def _pages() -> dict[str, st.Page]:
    """The pages are made once for each visitor, since each looks its file up on the disk."""
    if "pages" not in st.session_state:
        st.session_state.pages = {
            name: st.Page(APP_FOLDER / "pages" / f"{name}.py", title=title, default=name == "compare")
            for name, title in PAGES.items()
        }
    return st.session_state.pages


def _sidebar_and_toolbar(visitor: state.Visitor) -> None:
    if visitor.earlier_work and _has_a_new_table_that_works(visitor):
        visitor.earlier_work = None
    if not visitor.shows_a_slide:
        with st.sidebar:
            sidebar.show(visitor, visitor.page)
    toolbar.show(visitor, visitor.page)
    slide.show_scene(visitor)
    with st.container(key="messages"):
        if visitor.shows_a_slide:
            slide.show_settings(visitor)
            return
        for message in visitor.messages:
            text.warning(message)
        export_menu.offer_settings_file(visitor)
        uploads.offer_earlier_work(visitor)
        uploads.ask_for_the_test_file(visitor)
        target_question.show(visitor)


def _content(visitor: state.Visitor, show_page: Callable[[], None]) -> None:
    try:
        if visitor.shows_a_slide:
            slide.show(visitor)
        elif visitor.lacks_a_table and visitor.page != "lessons":
            uploads.ask_for_a_table(visitor)
        elif not visitor.shows_words_alone:
            show_page()
    except Stopped as stop:
        st.info(str(stop))
        button(visitor, "Start again", visitor.jobs.abandon, type="primary")
    except InputError as error:
        text.error(str(error))
        if visitor.settings.dataset == "file" and visitor.page != "data":
            label = "See how the table was read, or choose another, on the Data page"
            button(visitor, label, partial(visitor.go_to, "data"), is_step=True)


def _has_a_new_table_that_works(visitor: state.Visitor) -> bool:
    is_new = visitor.settings.dataset == "file" and not scene_tables.is_a_scenes(visitor, visitor.runner.file)
    return is_new and not fault_in(visitor.runner.prepared, visitor.settings)
