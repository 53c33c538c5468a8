"""A button that has a file made beside the script, and sent to the browser."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

from plaviz.experiment.run import Run, Runner
from plaviz.experiment.sources import UserTable
from plaviz.lessons.lesson import Lesson
from plaviz.screens.pages import ScreenRequest
from plaviz.settings import Settings
from plaviz.sheets.sheets import LOCAL_ADDRESS, SheetOrder
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import button
from plaviz.ui.widgets.screens import request_of
from plaviz.ui.work.worker import report
from plaviz.view import View


@dataclass(frozen=True)
class DownloadRequest:
    """The state at the time of the click, since the visitor may go on while the file is made."""

    runner: Runner
    screen: ScreenRequest
    own_lesson: Lesson
    scene_tables: list[UserTable]
    view: View
    is_secret: bool
    sheets: SheetOrder
    address: str  # of the app, as the visitor's browser has it

    @property
    def settings(self) -> Settings:
        return self.screen.settings

    def run(self) -> Run:
        return self.runner.run(self.settings, report)


def download(
    visitor: Visitor,
    label: str,
    name: str,
    make: Callable[[DownloadRequest], str | bytes],
    is_small: bool = False,
    **more: str,
) -> None:
    """A file that takes no training `is_small`, and so never waits for a worker."""

    def place_order() -> None:
        order = DownloadRequest(
            visitor.runner.copy(),
            replace(request_of(visitor), has_server=False),
            visitor.teaching.own,
            visitor.scene_tables,
            visitor.view,
            visitor.is_secret,
            visitor.drafts.sheets,
            (st.context.url or LOCAL_ADDRESS).removesuffix(f"/{visitor.page}"),
        )
        visitor.outbox.order(name, lambda: make(order), is_small)

    button(visitor, label, place_order, f"download {name} {label}", icon="download", once=True, **more)
