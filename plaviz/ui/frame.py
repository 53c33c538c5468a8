"""What every page has around it: the navigation, the sidebar, and messages in place of tracebacks."""

import streamlit as st

from plaviz.errors import InputError, fault_in
from plaviz.ui import charts, export_menu, sidebar, state, target_question, teaching, text, toolbar, uploads
from plaviz.ui.app_folder import APP_FOLDER
from plaviz.ui.work import place_progress_bar, wait_for

_PAGES = {
    "compare": "Compare",
    "data": "Data",
    "steps": "Step by step",
    "evaluate": "Evaluate",
    "limits": "Separability",
    "lessons": "Lessons",
}
_FOLDER = APP_FOLDER / "pages"


def show() -> None:
    place_progress_bar()
    visitor = state.current()
    visitor.answer_request()
    charts.set_up_page(visitor.address)
    with st.container(key="heartbeat"):
        _rerun_on_reconnecting()
    pages = {
        name: st.Page(_FOLDER / f"{name}.py", title=title, default=name == "compare") for name, title in _PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    if destination := visitor.destination:
        visitor.destination = None
        st.switch_page(pages[destination[0]], query_params=destination[1])

    is_own_table = visitor.settings.dataset == "file"
    if is_own_table and _can_prepare(visitor):  # it may be large, and the sidebar shows its columns
        visitor.earlier_work = None
    name = next(name for name, each in pages.items() if each.url_path == page.url_path)
    if not visitor.is_presenting:
        with st.sidebar:
            sidebar.show(visitor, name)
    toolbar.show(visitor, name)
    teaching.show(visitor, name)
    with st.container(key="messages"):
        if visitor.is_presenting:
            toolbar.presenting_controls(visitor, name)
        for message in visitor.messages:
            text.warning(message)
        export_menu.offer_settings_file(visitor)
        uploads.offer_earlier_work(visitor)
        uploads.ask_for_the_test_file(visitor)
        target_question.show(visitor)
    _catch_up(visitor)

    try:
        if is_own_table and visitor.runner.file is None and name != "lessons":
            uploads.ask_for_a_table(visitor)
        else:
            page.run()
    except InputError as error:
        text.error(str(error))
        if is_own_table and page.url_path != "data":
            st.page_link(pages["data"], label="See how the table was read, or choose another, on the Data page")
    _catch_up(visitor)


def _can_prepare(visitor: state.Visitor) -> bool:
    runner, settings = visitor.runner, visitor.settings
    return not wait_for(lambda _: fault_in(runner.prepared, settings), "Reading your table")


def _catch_up(visitor: state.Visitor) -> None:
    """A server that has just started learns of a changed widget only by drawing it."""
    visitor.inputs.collect(browser_is_up_to_date=False)
    if visitor.inputs.actions:
        st.rerun()


@st.fragment(run_every=24 * 60 * 60)
def _rerun_on_reconnecting() -> None:
    """A page with a timed fragment asks for a run when it reconnects, which tells a new server its address."""
