"""Work that may take long. It runs on a thread of its own, while the page shows its progress."""

from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextvars import ContextVar
from time import monotonic
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import StopException

from plaviz.errors import InputError, Progress
from plaviz.ui.work.request_queue import requests
from plaviz.ui.work.turns import Turns
from plaviz.words import count_of

_Value = TypeVar("_Value")

_SECONDS_BETWEEN_REPORTS = 0.3
_SECONDS_BEFORE_TAKING_TURNS = 1.0
_turns = Turns(seconds=2)
_bar: ContextVar[DeltaGenerator] = ContextVar("bar")
while_waiting: ContextVar[Callable[[], None]] = ContextVar("while_waiting", default=lambda: None)


class Stopped(InputError):
    pass


class Job(Generic[_Value]):
    """Once abandoned, it ends at its next report. Work that proves long also waits there for its turn.

    Work that `is_long` waits before it begins. A hall of evaluations that were all under way would spend the server
    on joblib's polling of their idle workers.
    """

    def __init__(
        self,
        work: Callable[[Progress], _Value],
        stage: str,
        is_long: bool = False,
        advice: str = "Change a setting to abandon it.",
    ) -> None:
        self._stage, self._share_done, self._advice, self.is_abandoned = stage, 0.0, advice, False
        self._seconds_before_turns = 0 if is_long else _SECONDS_BEFORE_TAKING_TURNS
        self._began: float | None = None  # at the first report: waiting for another visitor's result needs no turn
        worker = ThreadPoolExecutor(1)
        self._future = worker.submit(self._do, work)
        worker.shutdown(wait=False)

    def _do(self, work: Callable[[Progress], _Value]) -> _Value:
        try:
            return work(self._report)
        finally:
            _turns.leave(self)

    def _report(self, stage: str, share_done: float) -> None:
        self._stage, self._share_done, self._began = stage, min(1.0, share_done), self._began or monotonic()
        if not self.is_abandoned and monotonic() >= self._began + self._seconds_before_turns:
            _turns.join(self)
            _turns.wait(self)
        if self.is_abandoned:
            raise CancelledError

    def abandon(self) -> None:
        self.is_abandoned = True
        _turns.leave(self)

    def ends_soon(self) -> bool:
        return bool(wait([self._future], _SECONDS_BETWEEN_REPORTS).done)

    def result(self) -> _Value:
        """Streamlit can end a script only while it draws: on Stop, on a new request and when the tab is closed."""
        has_bar = False
        try:
            while not (self.is_abandoned or self.ends_soon()):
                while_waiting.get()()
                ahead, has_bar = _turns.ahead_of(self), True
                doing = f"Waiting for a turn, behind {count_of(ahead, 'other visitor')}" if ahead else self._stage
                _bar.get().progress(self._share_done, f"{doing}… {self._advice}")
        except StopException:
            self.abandon()
            raise
        if has_bar:
            _bar.get().empty()
        if self.is_abandoned:
            raise Stopped("The work was stopped.")
        return self._future.result()


class Jobs:
    """A screen's long work. It goes on through reruns, and once stopped stays so, until the screen changes."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job[Any]] = {}

    def result(
        self,
        name: Hashable,
        work: Callable[[Progress], _Value],
        stage: str = "Preparing the data",
        is_long: bool = False,
    ) -> _Value:
        if is_long:
            requests.let_the_next_begin()
        job: Job[_Value] = self._jobs.get(name) or self._jobs.setdefault(name, Job(work, stage, is_long))
        try:
            value = job.result()
        except Exception:
            if not job.is_abandoned:
                self._jobs.pop(name, None)
            raise
        self._jobs.pop(name, None)
        return value

    def abandon(self) -> None:
        jobs, self._jobs = self._jobs, {}
        for job in jobs.values():
            job.abandon()


def place_progress_bar() -> None:
    """The bar floats above the page, so that nothing moves when it appears."""
    with st.container(key="progress"):
        _bar.set(st.empty())


def wait_for(work: Callable[[Progress], _Value], stage: str = "Preparing the data") -> _Value:
    """For work that is cheap to begin again, since it ends with the script."""
    job = Job(work, stage)
    try:
        return job.result()
    finally:
        job.abandon()
