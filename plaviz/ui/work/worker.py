"""What happens in a worker process. It keeps nothing of a task, so any worker can take any visitor's."""

import ctypes
import gc
import os
import pickle
import platform
import signal
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from io import BufferedIOBase
from multiprocessing import parent_process
from socket import socket
from threading import Thread
from time import monotonic

import pyarrow as pa
from joblib import parallel_config
from threadpoolctl import threadpool_limits

from plaviz.errors import Progress, no_progress
from plaviz.ui.work.pickling import pack_result, send, unpack_work

MODULES = ["plaviz.ui.shell.frame", "plaviz.learn.recording.replayed"]  # with these, all that a task may need
_SECONDS_BETWEEN_REPORTS = 0.1


class _Abandoned(BaseException):
    """The server has closed the task's connection."""


@dataclass
class _Reporter:
    stream: BufferedIOBase
    next_time: float = 0.0
    stage: str = ""

    def __call__(self, stage: str, share_done: float) -> None:
        if monotonic() >= self.next_time or stage != self.stage:  # a solver reports only once
            self.next_time, self.stage = monotonic() + _SECONDS_BETWEEN_REPORTS, stage
            try:
                send((stage, min(1.0, share_done)), self.stream)
            except OSError:
                raise _Abandoned from None


_to_the_server: ContextVar[Progress] = ContextVar("to_the_server", default=no_progress)


def set_up() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # the pool's own handler would wait for a solver to return
    Thread(target=_end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)  # the pages come first
    for name in MODULES:
        import_module(name)
    configure_libraries()


def _end_with_the_server() -> None:
    """A server that is killed can't end its workers."""
    if server := parent_process():
        server.join()
        os._exit(0)


@cache
def configure_libraries() -> None:
    """Call this once the libraries are loaded, in each worker and in the server."""
    threadpool_limits(1)  # the threads of several processes' matrix products would mostly wait for each other
    gc.freeze()  # a garbage collection that goes through all the libraries' objects takes a third of a second


def perform(connection: socket) -> None:
    """The work comes over the connection. The worker's id goes back over that, then its progress and its result."""
    with suppress(_Abandoned, ConnectionError), connection, connection.makefile("rwb") as stream:
        _perform(stream)
    return_memory()
    gc.freeze()  # what is left belongs to the libraries, and the next collection needn't go through it again


def _perform(stream: BufferedIOBase) -> None:
    send(os.getpid(), stream)
    _to_the_server.set(_Reporter(stream))
    report("", 0.0)
    work, sent = unpack_work(pickle.load(stream))
    with parallel_config(n_jobs=1):  # the other cores are the other visitors'
        send(pack_result(work(), sent), stream)


def report(stage: str, share_done: float) -> None:
    """The `Progress` of all the app's work. In the server it does nothing."""
    _to_the_server.get()(stage, share_done)


def return_memory() -> None:
    """Finished work lies in reference cycles, and Arrow and glibc keep what has been freed for reuse."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL("libc.so.6").malloc_trim(0)
