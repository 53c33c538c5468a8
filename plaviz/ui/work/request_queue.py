"""Pages are built one at a time, in the order in which they were asked for.

Python runs one thread at a time. Five pages that are built side by side all arrive when the last one would have.
"""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Event, Lock
from time import monotonic


@dataclass(frozen=True)
class _Request:
    began: Future[float] = field(default_factory=Future)
    ended: Event = field(default_factory=Event)


class RequestQueue:
    """A request that takes longer than `seconds` goes on, and the next begins beside it."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._lock = seconds, Lock()
        self._last: _Request | None = None
        self._own: ContextVar[_Request] = ContextVar("request")

    @contextmanager
    def in_order(self) -> Iterator[None]:
        self._own.set(request := _Request())
        with self._lock:
            ahead, self._last = self._last, request
        if ahead:
            ahead.ended.wait(ahead.began.result() + self._seconds - monotonic())
        request.began.set_result(monotonic())
        try:
            yield
        finally:
            request.ended.set()

    def let_the_next_begin(self) -> None:
        """Let the next request begin now, beside this thread's."""
        self._own.get().ended.set()


requests = RequestQueue(seconds=0.25)
