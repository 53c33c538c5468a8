"""Bringing a table of your own. No other visitor sees it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st
from streamlit.typing import UploadedFile

from plaviz.data.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from plaviz.errors import InputError, fault_in
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.experiment.table_notes import NO_TEST_FILE
from plaviz.settings import Settings
from plaviz.ui.session import carry_over
from plaviz.ui.session.changes import TABLE_SETTINGS
from plaviz.ui.session.memory import require_room
from plaviz.ui.session.scene_tables import keep_named_tables
from plaviz.ui.session.scenes import open_scene
from plaviz.ui.session.state import EarlierWork, Visitor
from plaviz.ui.streamlit_internals import release_upload
from plaviz.ui.widgets import text
from plaviz.ui.widgets.controls import button, select, text_box
from plaviz.ui.widgets.setting_controls import labelled


def file_box(visitor: Visitor, label: str, name: str, use: Callable[[UserTable], None], explanation: str = "") -> None:
    """Hands a file over once and empties itself, since the widget would lose it on a change of page anyway."""
    uses = visitor.drafts.uploads[name]

    def hand_over(file: UploadedFile | None) -> None:
        if not isinstance(file, UploadedFile):
            return
        visitor.refusals.clear()
        try:
            use(UserTable(file.name, file.getvalue()))
        except InputError as error:
            visitor.refusals[name] = str(error)
        visitor.drafts.uploads[name] = uses + 1
        release_upload(file)

    visitor.events.watch(f"{name}_{uses}", None, hand_over)
    st.file_uploader(label, key=f"{name}_{uses}", help=explanation or None)
    if refusal := visitor.refusals.get(name):
        text.error(refusal)


def ask_for_a_table(visitor: Visitor) -> None:
    st.subheader("Your own table", anchor=False)
    then = ", and after it the test file that these settings were made with" if visitor.settings.needs_test_file else ""
    scene, lack = visitor.teaching.current, "A link can't carry a table"
    if scene and scene.table and not visitor.left_the_scene_for:
        lack = f"This scene was made with “{scene.table.name}”, which isn't in this tab"
    st.info(text.literal(f"{lack}, so supply it here{then}. The other settings are kept."))
    table_boxes(visitor)
    st.caption(
        "CSV or other delimited text, a workbook, ARFF, LIBSVM, Orange, JSON, Parquet, MATLAB, NumPy, R or Stata; "
        f"up to {MAX_FILE_BYTES // 2**20} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns. No other visitor sees it, "
        "and the server forgets it soon after you leave. This tab keeps it, for up to four hours after its last use."
    )


def table_boxes(visitor: Visitor) -> None:
    def keep(pasted: str) -> None:
        visitor.drafts.pasted = pasted

    def use_pasted_text() -> None:
        use_table(visitor, UserTable("pasted.txt", visitor.drafts.pasted.encode()))

    upload, paste = st.columns(2)
    with upload:
        file_box(visitor, "Upload a table", "table", lambda file: use_table(visitor, file))
    with paste:
        text_box(visitor, "pasted", visitor.drafts.pasted, keep, label="Or paste one", lines=3, is_step=False)
        button(visitor, "Use the pasted text", use_pasted_text)


def classes_box(visitor: Visitor) -> None:
    if table := visitor.runner.file:
        explanation = "One class for each row of the table, in the same order."
        file_box(
            visitor,
            "The classes, if they have a file of their own",
            "classes",
            lambda file: use_table(visitor, table.with_classes(file)),
            explanation,
        )


def test_file_box(visitor: Visitor) -> None:
    if visitor.runner.test_file:
        st.text(f"The test set is {visitor.runner.test_file.name}")
        _test_sheet_menu(visitor)
        button(visitor, "Remove the test file", lambda: _do_without_test_file(visitor))
    else:
        explanation = "It needs the target and the columns in use, and takes the place of the split."
        file_box(visitor, "A second file as the test set", "test", partial(_offer_test_file, visitor), explanation)
        if features := visitor.drafts.test_features:
            label = "The test set's classes, if they have a file of their own"
            file_box(visitor, label, "test classes", lambda file: use_test_file(visitor, features.with_classes(file)))


def _offer_test_file(visitor: Visitor, file: UserTable) -> None:
    """If it is refused, it may only lack its classes, as the table did."""
    table = visitor.runner.file
    visitor.drafts.test_features = file if table and len(table.names) > 1 else None
    use_test_file(visitor, file)


def _test_sheet_menu(visitor: Visitor) -> None:
    def choose(sheet: str) -> None:
        if fault := fault_in(visitor.runner.problem, visitor.settings.change(test_sheet=sheet)):
            raise InputError(fault)
        visitor.change(test_sheet=sheet)

    with suppress(InputError):  # the page says what is wrong
        reading = visitor.runner.source(visitor.settings).test_reading
        if parts := reading and reading.parts:
            select(visitor, "test_sheet", parts.names, parts.features, choose, width=260, **labelled("test_sheet"))


def ask_for_the_test_file(visitor: Visitor) -> None:
    if visitor.runner.file and visitor.runner.lacks_test_file(visitor.settings):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.warning(NO_TEST_FILE)
            with st.popover("Supply it"):
                file_box(visitor, "The test file", "linked test", lambda file: use_test_file(visitor, file))
            button(visitor, "Do without it", lambda: _do_without_test_file(visitor))


def _do_without_test_file(visitor: Visitor) -> None:
    if visitor.runner.test_file:
        visitor.use_files(visitor.runner.with_test_file(None))
    visitor.change(needs_test_file=False, test_sheet=None)


def offer_to_forget(visitor: Visitor) -> None:
    def forget() -> None:
        if visitor.settings.dataset == "file":  # these name its columns and classes
            visitor.use(carry_over.without(visitor.settings, (*TABLE_SETTINGS, "start_weights")))
            visitor.views = {}
        visitor.by_dataset.pop("file", None)
        if visitor.pin and visitor.pin.settings.dataset == "file":
            visitor.pin = None
        visitor.forget_files()

    if visitor.has_files or visitor.drafts.has_stored_files:
        explanation = "Removes them from the server and from this browser, with those of tabs that are closed."
        button(visitor, "Forget my files", forget, help=explanation, forgetsFiles=True)


def offer_earlier_work(visitor: Visitor) -> None:
    def bring_back(earlier: EarlierWork) -> None:
        visitor.use_files(Runner(earlier.file, earlier.test_file))
        visitor.use(earlier.settings)
        visitor.drafts.asks_for_the_target = False

    if (earlier := visitor.earlier_work) and visitor.settings.dataset == "file":
        label = f"Go back to “{earlier.file.name}” and its settings"
        button(visitor, label, lambda: bring_back(earlier), type="primary", icon="undo")


def use_table(visitor: Visitor, file: UserTable) -> None:
    """The target, the preprocessing and the test file stay if they fit the new table."""
    require_room(visitor, file)
    runner, settings, teaching = visitor.runner, visitor.settings, visitor.teaching
    if (scene := teaching.current) and scene.table and scene.table.among([file]):  # it has its own settings
        keep_named_tables(visitor, file)
        open_scene(visitor, teaching.name, teaching.scene)
        return
    if kept := visitor.earlier_work:
        runner = Runner(kept.file, kept.test_file)
        settings = Settings(**(dict(settings) | {name: getattr(kept.settings, name) for name in TABLE_SETTINGS}))
    elif runner.file and not fault_in(runner.problem, settings):
        kept = EarlierWork(runner.file, runner.test_file, settings)
    carried = visitor.jobs.wait_for(lambda: carry_over.to_table(file, runner, settings), "Reading your table")
    require_room(visitor, carried.runner.cache.values())  # a small archive may hold a large table
    visitor.earlier_work = kept
    visitor.drafts.errors = None  # the Data page must not compare them with another table's
    if visitor.runner.file:  # the new rows were the last table's
        visitor.new_rows.pop("file", None)
    visitor.use_files(carried.runner)
    visitor.use(carried.settings)
    visitor.messages = carried.notes
    visitor.drafts.asks_for_the_target = True


def use_test_file(visitor: Visitor, file: UserTable) -> None:
    runner = visitor.runner.with_test_file(file)
    # A link that waits for its test file names the sheet too.
    is_awaited = visitor.runner.lacks_test_file(visitor.settings)
    settings = visitor.settings.change(needs_test_file=True, **({} if is_awaited else {"test_sheet": None}))
    if fault := fault_in(runner.problem, settings):
        raise InputError(fault)
    require_room(visitor, runner.cache.values())
    visitor.drafts.test_features = None
    visitor.use_files(runner)
    visitor.use(settings)


def use_new_rows(visitor: Visitor, file: UserTable) -> None:
    require_room(visitor, file)
    visitor.new_rows[visitor.settings.dataset] = file
    visitor.drafts.new_rows_sheets.pop(visitor.settings.dataset, None)
