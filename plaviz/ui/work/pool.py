"""The server's one pool of worker processes. It is Pebble's, which can end a single task wherever it is."""

import multiprocessing
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from functools import cache
from itertools import count
from threading import Event, Lock, Timer
from typing import Any, Generic, TypeVar

from joblib import cpu_count
from pebble import ProcessExpired, ProcessPool

from plaviz.ui.work import worker
from plaviz.ui.work.shipping import pack_work, unpack_result

_Value = TypeVar("_Value")

WORKERS = min(8, cpu_count() + 1)  # one more than the cores, so that a long task on each doesn't shut out the rest
_STATUSES = 1_024
_SECONDS_OF_GRACE = 0.5  # most tasks end by themselves in that time, which saves starting a new worker

_numbers, _lock = count(1), Lock()
has_started = Event()


class WorkerDied(Exception):
    pass


@cache
def _pool_and_board() -> tuple[ProcessPool, Any]:
    # A fork server has the libraries loaded, so a new worker is ready at once. Only Linux can fork them safely.
    context: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
    if sys.platform == "linux":
        context.set_forkserver_preload(worker.MODULES)
    board = context.RawArray(worker.Status, _STATUSES)
    return ProcessPool(WORKERS, initializer=worker.set_up, initargs=(board,), context=context), board


def _working_pool() -> tuple[ProcessPool, Any]:
    """Pebble gives up a pool when an idle worker is killed."""
    with _lock:
        if not (pool := _pool_and_board()[0]).active:
            _pool_and_board.cache_clear()
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
        return _pool_and_board()


class Task(Generic[_Value]):
    """Tasks begin in the order in which they were made."""

    def __init__(self, work: Callable[[], _Value]) -> None:
        self._work, self._may_try_again, self._lock = work, True, Lock()
        self._schedule()

    def _schedule(self) -> None:
        package, self._sent = pack_work(self._work)
        (pool, self._board), self._number = _working_pool(), next(_numbers)
        self._future: Future[Any] = pool.schedule(worker.perform, (self._number, package))
        has_started.set()

    def progress(self) -> tuple[str, float] | None:
        """Its stage and the share that is done, once it has begun."""
        status = self._board[self._number % _STATUSES]
        if status.task != self._number:
            return ("", 0.0) if self._future.running() else None
        return status.stage.decode(errors="ignore"), min(1.0, status.share_done)

    def ends_within(self, seconds: float) -> bool:
        """If the whole pool has broken down, this task is hardly to blame, and it gets a second try."""
        wait([self._future], seconds)
        with self._lock:
            has_ended = self._future.done() and not self._future.cancelled()
            if has_ended and self._may_try_again and isinstance(self._future.exception(), BrokenExecutor):
                self._may_try_again = False
                self._schedule()
            return self._future.done()

    def result(self) -> _Value:
        try:
            return unpack_result(self._future.result(), self._sent)
        except (ProcessExpired, BrokenExecutor, CancelledError, MemoryError):
            raise WorkerDied from None

    def end(self) -> None:
        if self._future.running():
            ending = Timer(_SECONDS_OF_GRACE, self._future.cancel)
            ending.daemon = True
            ending.start()
        else:
            self._future.cancel()
