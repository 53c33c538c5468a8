"""What happens in a worker process. It keeps nothing of a task, so any worker can take any visitor's."""

import ctypes
import gc
import os
import platform
import signal
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from io import BytesIO
from multiprocessing import parent_process
from threading import Thread

import pyarrow as pa
from threadpoolctl import threadpool_limits

from plaviz.effort import expect
from plaviz.ui.work.shipping import pack_result, unpack_work

MODULES = ["plaviz.ui.shell.frame", "plaviz.learn.recording.replayed"]  # with these, all that a task may need
_STAGE_BYTES = 100


class Status(ctypes.Structure):
    """A task's progress, in memory that the server can read. It has no lock, which an ended worker might take along."""

    _fields_ = (("task", ctypes.c_int64), ("share_done", ctypes.c_double), ("stage", ctypes.c_char * _STAGE_BYTES))


_board: Sequence[Status] = ()
_task: int | None = None


def set_up(board: Sequence[Status]) -> None:
    global _board
    _board = board
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # the pool's own handler would wait for a solver to return
    Thread(target=_end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)  # the pages come first
    for name in MODULES:
        import_module(name)
    settle_libraries()


def _end_with_the_server() -> None:
    """A server that is killed can't end its workers."""
    if server := parent_process():
        server.join()
        os._exit(0)


@cache
def settle_libraries() -> None:
    """Once they are loaded, in each worker and in the server."""
    threadpool_limits(1)  # the threads of several processes' matrix products would mostly wait for each other
    gc.freeze()  # a garbage collection that goes through all the libraries' objects takes a third of a second


def perform(task: int, package: BytesIO) -> object:
    global _task
    _task = task
    try:
        report("", 0.0)
        return _packed_result(package)
    finally:
        return_memory()


def _packed_result(package: BytesIO) -> object:
    work, sent = unpack_work(package)
    return pack_result(work(), sent)


def report(stage: str, share_done: float) -> None:
    """The `Progress` of all the app's work. In the server it breaks off work that has proved long."""
    expect(0)
    if _task is not None:
        status = _board[_task % len(_board)]
        status.task, status.share_done, status.stage = _task, share_done, stage.encode()[:_STAGE_BYTES]


def return_memory() -> None:
    """Finished work lies in reference cycles, and Arrow and glibc keep what has been freed for reuse."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL("libc.so.6").malloc_trim(0)
