"""The server's one pool of worker processes. It is Pebble's, which can end a single task wherever it is.

A task's data goes over a connection of its own. In the pipe that all workers share, a large table would hold up the
other tasks, and a worker that ran out of memory while writing would leave that pipe locked.
"""

import multiprocessing
import pickle
import socket
import sys
import weakref
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import cache, partial
from threading import Event, Lock, Thread, Timer
from typing import Any, Generic, TypeVar

import psutil
from joblib import cpu_count
from pebble import ProcessExpired, ProcessPool

from plaviz.ui.work import worker
from plaviz.ui.work.limits import Usage
from plaviz.ui.work.pickling import Package, pack_work, send, unpack_result

_Value = TypeVar("_Value")

_CORES = min(7, cpu_count())
WORKERS = _CORES + 1  # one more than the cores, so that a long task on each doesn't shut out the rest
_SECONDS_OF_GRACE = 0.5  # most tasks end at their next report, which saves starting a new worker
_SECONDS_BETWEEN_CHECKS = 0.1
_WORKER_FAILURES = (ProcessExpired, BrokenExecutor, MemoryError)
_CONNECTION_ERRORS = (OSError, EOFError, pickle.UnpicklingError)

_lock = Lock()
_under_way: set[Future[None]] = set()


class WorkerDied(Exception):
    """It has a message if the worker was ended at a limit."""


@cache
def _pool() -> ProcessPool:
    # A fork server has the libraries loaded, so a new worker is ready at once. Only Linux can fork them safely.
    context: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
    if sys.platform == "linux":
        context.set_forkserver_preload(worker.MODULES)
    return ProcessPool(WORKERS, initializer=worker.set_up, context=context)


def _working_pool() -> ProcessPool:
    """Pebble gives up a pool when an idle worker is killed."""
    with _lock:
        if not _pool().active:
            _pool().stop()  # type: ignore[no-untyped-call]
            _pool().join()
            _pool.cache_clear()
            _under_way.clear()
        return _pool()


def has_an_idle_core() -> bool:
    """Whether a core is free, besides the one that the server uses."""
    return len(_under_way) < _CORES - 1


class WorkerTask(Generic[_Value]):
    """Tasks begin in the order in which they were made."""

    def __init__(self, work: Callable[[], _Value]) -> None:
        self.progress: tuple[str, float] | None = None  # its stage and the share that is done, once it has begun
        self._result: Package | None = None
        self._excess: str | None = None
        self._is_over = Event()
        (package, self._sent), self._pool = pack_work(work), _working_pool()
        self._connection, theirs = socket.socketpair()
        self._future: Future[None] = self._pool.schedule(worker.perform, (theirs,))
        _under_way.add(self._future)
        self._future.add_done_callback(_under_way.discard)
        self._future.add_done_callback(partial(_disconnect_after_a_fault, self._connection))
        weakref.finalize(self._future, theirs.close)
        self._messenger = Thread(target=self._exchange_messages, args=(package,), daemon=True)
        self._messenger.start()

    def _exchange_messages(self, package: Package) -> None:
        with suppress(*_CONNECTION_ERRORS), self._connection, self._connection.makefile("rwb") as stream:
            send(package, stream)
            Thread(target=self._watch, args=(pickle.load(stream),), daemon=True).start()
            while not isinstance(message := pickle.load(stream), Package):
                self.progress = message
            self._result = message
        self._is_over.set()

    def _watch(self, process_id: int) -> None:
        with suppress(psutil.Error):  # the worker has ended
            usage = Usage(process_id)
            while not (self._excess or self._is_over.wait(_SECONDS_BETWEEN_CHECKS)):
                self._excess = usage.excess()
        if self._excess:
            self._future.cancel()
            _disconnect(self._connection)

    def ends_within(self, seconds: float) -> bool:
        self._messenger.join(seconds)
        if not self._pool.active:  # then it may have forgotten this task
            _disconnect(self._connection)
            self._messenger.join()
        return not self._messenger.is_alive()

    def result(self) -> _Value:
        """Call this only once the task has ended."""
        if self._result:
            return unpack_result(self._result, self._sent)
        fault = _fault_of(self._future)
        raise WorkerDied(self._excess or "") if fault is None or isinstance(fault, _WORKER_FAILURES) else fault

    def end(self) -> None:
        _disconnect(self._connection)
        killing = Timer(_SECONDS_OF_GRACE, self._future.cancel)
        killing.daemon = True
        killing.start()


def _fault_of(future: Future[None]) -> BaseException | None:
    return future.exception() if future.done() and not future.cancelled() else None


def _disconnect_after_a_fault(connection: socket.socket, future: Future[None]) -> None:
    if _fault_of(future):
        _disconnect(connection)


def _disconnect(connection: socket.socket) -> None:
    with suppress(OSError):  # it is closed already
        connection.shutdown(socket.SHUT_RDWR)
