"""What every page has around it: the navigation, the sidebar, and messages in place of tracebacks."""

from pathlib import Path

import streamlit as st

from plaviz.errors import InputError, fault_in
from plaviz.ui import charts, export_menu, sidebar, state, target_question, teaching, text, toolbar, uploads
from plaviz.ui.work import place_progress_bar, wait_for

_PAGES = {
    "compare": "Compare",
    "data": "Data",
    "steps": "Step by step",
    "evaluate": "Evaluate",
    "limits": "Separability",
    "lessons": "Lessons",
}
_FOLDER = Path(__file__).parent / "pages"


def show() -> None:
    place_progress_bar()
    visit = state.current()
    visit.answer_request()
    charts.set_up_page(visit.address)
    with st.container(key="heartbeat"):
        _rerun_on_reconnecting()
    pages = {
        name: st.Page(_FOLDER / f"{name}.py", title=title, default=name == "compare") for name, title in _PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    if destination := visit.destination:
        visit.destination = None
        st.switch_page(pages[destination[0]], query_params=destination[1])

    is_own_table = visit.settings.dataset == "file"
    if is_own_table and _can_prepare(visit):  # it may be large, and the sidebar shows its columns
        visit.earlier_work = None
    name = next(name for name, each in pages.items() if each.url_path == page.url_path)
    if not visit.is_presenting:
        with st.sidebar:
            sidebar.show(visit, name)
    toolbar.show(visit, name)
    teaching.show(visit, name)
    with st.container(key="messages"):
        if visit.is_presenting:
            toolbar.presenting_controls(visit, name)
        for message in visit.messages:
            text.warning(message)
        export_menu.offer_settings_file(visit)
        uploads.offer_earlier_work(visit)
        uploads.ask_for_the_test_file(visit)
        target_question.show(visit)
    _catch_up(visit)

    try:
        if is_own_table and visit.runner.file is None and name != "lessons":
            uploads.ask_for_a_table(visit)
        else:
            page.run()
    except InputError as error:
        text.error(str(error))
        if is_own_table and page.url_path != "data":
            st.page_link(pages["data"], label="See how the table was read, or choose another, on the Data page")
    _catch_up(visit)


def _can_prepare(visit: state.Visit) -> bool:
    runner, settings = visit.runner, visit.settings
    return not wait_for(lambda _: fault_in(runner.prepared, settings), "Reading your table")


def _catch_up(visit: state.Visit) -> None:
    """A server that has just started learns of a changed widget only by drawing it."""
    visit.inputs.collect(browser_is_up_to_date=False)
    if visit.inputs.actions:
        st.rerun()


@st.fragment(run_every=24 * 60 * 60)
def _rerun_on_reconnecting() -> None:
    """A page with a timed fragment asks for a run when it reconnects, which tells a new server its address."""
