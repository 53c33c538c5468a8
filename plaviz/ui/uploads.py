"""Bringing a table of your own. Its bytes stay in this visitor's memory, and nowhere else."""

from collections.abc import Callable

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.scriptrunner import get_script_run_ctx

from plaviz.data.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from plaviz.errors import InputError, fault_in
from plaviz.experiment.runner import Runner
from plaviz.experiment.sources import UserTable
from plaviz.settings import Settings, names_in
from plaviz.ui.state import TABLE_SETTINGS, Visit

# Streamlit's server would otherwise pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_FILE_BYTES


def file_box(
    visit: Visit, label: str, key: str, use: Callable[[str, bytes], None], explanation: str | None = None
) -> None:
    """Hands a file over once and empties itself, since the widget would lose it on a change of page anyway."""
    uses = st.session_state.setdefault(f"{key}_uploads", 0)

    def hand_over() -> None:
        if file := st.session_state[f"{key}_{uses}"]:
            st.session_state[f"{key}_uploads"] += 1
            with st.spinner("Reading the file…"):
                visit.attempt(lambda: use(file.name, file.getvalue()))
            if context := get_script_run_ctx():  # Streamlit would keep every upload until the visitor leaves
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]

    st.file_uploader(label, key=f"{key}_{uses}", on_change=hand_over, help=explanation)


def ask_for_a_table(visit: Visit) -> None:
    st.subheader("Your own table", anchor=False)
    st.info("A link can't carry a table, so supply it here, and any test file on Data. The other settings are kept.")
    table_boxes(visit)
    st.caption(
        f"Delimited text under any extension, or xlsx; up to {MAX_FILE_BYTES // 2**20} MB, {MAX_ROWS:,} rows and "
        f"{MAX_COLUMNS:,} columns. No other visitor sees it, and it is never written to disk."
    )


def table_boxes(visit: Visit) -> None:
    upload, paste = st.columns(2)
    with upload:
        file_box(visit, "Upload a table", "table", lambda name, content: _use_table(visit, UserTable(name, content)))
    with paste:
        st.text_area("Or paste one", key="pasted", height=100)
        st.button("Use the pasted text", on_click=_use_pasted_text, args=(visit,))


def test_file_box(visit: Visit) -> None:
    if visit.runner.test_file:
        st.text(f"The test set is {visit.runner.test_file.name}")
        st.button("Remove the test file", on_click=lambda: setattr(visit.runner, "test_file", None))
    else:
        explanation = "It needs the same columns, and takes the place of the split."
        file_box(
            visit,
            "A second file as the test set",
            "test",
            lambda *file: _use_test_file(visit, UserTable(*file)),
            explanation,
        )


def offer_refused_file(visit: Visit) -> None:
    if file := visit.refused_file:
        label = "Switch to that file anyway, and choose its target or how it is read"
        st.button(label, on_click=lambda: _switch(visit, Runner(file), _without(visit.settings, TABLE_SETTINGS)))


def _use_pasted_text(visit: Visit) -> None:
    visit.attempt(lambda: _use_table(visit, UserTable("pasted.txt", st.session_state.pasted.encode())))


def _use_table(visit: Visit, file: UserTable) -> None:
    """Keep the target and recipe if they fit the new table. If it can't be used, the earlier one stays."""
    is_first, runner = visit.runner.file is None, Runner(file)
    current = visit.settings if is_first else _without(visit.settings, names_in("reading"))
    fresh = _without(current, TABLE_SETTINGS)
    misfit = fault_in(runner.problem, current)
    fault = misfit if fresh == current else misfit and fault_in(runner.problem, fresh)
    if misfit and not fault:
        _switch(visit, runner, fresh)
        visit.messages += [f"The earlier target and recipe don't fit this table, so its defaults apply. {misfit}"]
    elif not fault or (is_first and not fault_in(runner.source, current)):
        _switch(visit, runner, current)  # if a choice is left to make, the page says so
    else:
        visit.refused_file = file
        raise InputError(
            f"“{file.name}” can't be used as it is. {fault}{'' if is_first else ' The earlier table stays.'}"
        )


def _use_test_file(visit: Visit, file: UserTable) -> None:
    visit.runner.test_file = file
    try:
        visit.runner.problem(visit.settings)
    except InputError:
        visit.runner.test_file = None
        raise
    visit.messages = []


def _switch(visit: Visit, runner: Runner, settings: Settings) -> None:
    test_file, visit.runner = visit.runner.test_file, runner
    visit.use(settings)
    if test_file and (fault := fault_in(_use_test_file, visit, test_file)):
        visit.messages = [f"The test file “{test_file.name}” doesn't fit this table, so it is no longer used. {fault}"]


def _without(settings: Settings, names: tuple[str, ...] | list[str]) -> Settings:
    return Settings(**{name: value for name, value in settings if name not in names})
