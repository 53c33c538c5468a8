"""Waiting for work that may take long."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from plaviz.errors import Progress

_Value = TypeVar("_Value")

_SECONDS_BETWEEN_REPORTS = 0.3
_bar: ContextVar[DeltaGenerator] = ContextVar("bar")


@dataclass
class _Status:
    stage: str
    share_done: float = 0.0
    is_abandoned: bool = False

    def report(self, stage: str, share_done: float) -> None:
        if self.is_abandoned:
            raise CancelledError
        self.stage, self.share_done = stage, min(1.0, share_done)


def place_progress_bar() -> None:
    """The bar floats above the page, so that nothing moves when it appears."""
    with st.container(key="progress"):
        _bar.set(st.empty())


def wait_for(work: Callable[[Progress], _Value], stage: str = "Preparing the data") -> _Value:
    """Do the work on another thread, and show its progress.

    Streamlit can end a script only while it draws something. It does so on Stop, on a new request and when the tab is
    closed, and the work then ends at its next report.
    """
    status, worker = _Status(stage), ThreadPoolExecutor(1)
    job, is_shown = worker.submit(work, status.report), False
    try:
        while wait([job], _SECONDS_BETWEEN_REPORTS).not_done:
            _bar.get().progress(status.share_done, f"{status.stage}… Change a setting to abandon it.")
            is_shown = True
    finally:
        status.is_abandoned = True
        worker.shutdown(wait=False)
    if is_shown:
        _bar.get().empty()
    return job.result()
