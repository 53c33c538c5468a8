"""Long pieces of work take turns, so that no visitor can take the server from the rest."""

from collections import deque
from threading import Condition
from time import monotonic


class Turns:
    """A turn ends by the clock, so work that is stuck in a library's solver holds nobody up."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._began = seconds, monotonic()
        self._line: deque[object] = deque()  # the first has the turn
        self._moved = Condition()

    def join(self, work: object) -> None:
        with self._moved:
            if not self._line:
                self._began = monotonic()
            if work not in self._line:
                self._line.append(work)

    def ahead_of(self, work: object) -> int:
        with self._moved:
            return self._line.index(work) if work in self._line else 0

    def wait(self, work: object) -> None:
        """Until it is this work's turn. Work that isn't in the line doesn't wait."""
        with self._moved:
            while work in self._line:
                if monotonic() >= self._began + self._seconds:
                    self._line.rotate(-1)
                    self._begin_turn()
                if self._line[0] is work:
                    return
                self._moved.wait(self._began + self._seconds - monotonic())

    def leave(self, work: object) -> None:
        with self._moved:
            if work in self._line:
                had_turn = self._line[0] is work
                self._line.remove(work)
                if had_turn:
                    self._begin_turn()
                self._moved.notify_all()

    def _begin_turn(self) -> None:
        self._began = monotonic()
        self._moved.notify_all()
