"""Exercise sheets on the Lessons page."""

from dataclasses import replace

import streamlit as st

from plaviz.export.sheet_files import sheets_page
from plaviz.export.tables import to_csv
from plaviz.sheets.sheets import KINDS, MAX_SEED, MAX_STUDENTS, Sheets, make_sheets
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import multiselect
from plaviz.ui.widgets.downloads import DownloadRequest, download
from plaviz.ui.widgets.setting_controls import Increments, number
from plaviz.ui.work.worker import report

_NUMBERS = {
    "students": ("Students", Increments(1, 1, MAX_STUDENTS, is_whole=True)),
    "seed": ("The sheets' seed", Increments(1, 0, MAX_SEED, is_whole=True)),
}


def show(visitor: Visitor) -> None:
    def choose(kinds: list[str]) -> None:
        visitor.drafts.sheets = replace(visitor.drafts.sheets, kinds=tuple(kinds))

    st.markdown("Every student gets other numbers, and about the same work. The same seed gives the same sheets.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        multiselect(
            visitor,
            "sheet_kinds",
            list(KINDS),
            lambda: visitor.drafts.sheets.kinds,
            choose,
            label="Exercises",
            title_of=lambda kind: KINDS[kind].title,
            is_step=False,
        )
        for name in _NUMBERS:
            _whole_number(visitor, name)
    with st.container(horizontal=True):
        download(visitor, "The sheets (HTML)", "sheets.html", _sheets_file, help="Open the file, and print it.")
        download(visitor, "The solutions (HTML)", "sheets-solutions.html", _solutions_file)
        download(visitor, "The key (CSV)", "sheets-key.csv", _key_file)


def _whole_number(visitor: Visitor, name: str) -> None:
    (label, steps), drafts = _NUMBERS[name], visitor.drafts

    def change(value: float) -> None:
        if not steps.least <= value <= steps.most or value != int(value):
            raise steps.refusal()
        drafts.sheets = replace(drafts.sheets, **{name: int(value)})  # type: ignore[arg-type]

    number(
        visitor,
        f"sheet_{name}",
        steps,
        lambda: getattr(drafts.sheets, name),
        change,
        label=label,
        width=150,
        is_step=False,
    )


def _sheets(order: DownloadRequest) -> Sheets:
    return make_sheets(order.sheets, order.address, report)


def _sheets_file(order: DownloadRequest) -> str:
    return sheets_page(_sheets(order), report)


def _solutions_file(order: DownloadRequest) -> str:
    return sheets_page(_sheets(order), report, with_solutions=True)


def _key_file(order: DownloadRequest) -> bytes:
    return to_csv(_sheets(order).key())
