"""The time that work takes. Limits count a thread's own processor time, so a busy server gives the same answers.

The app's server does only short work itself. Work says here what it is about to cost, and if that is too much it is
broken off, to be done in a worker process. Anywhere else these calls change nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import thread_time

OPERATIONS_PER_SECOND = 10**9  # roughly; an operation is what the compiled perceptron spends on one feature

_end_of_short_work = ContextVar("end_of_short_work", default=inf)


class LongWork(BaseException):
    """It isn't an Exception, so that no handler on its way mistakes it for a fault."""


@contextmanager
def only_short_work(seconds: float) -> Iterator[None]:
    token = _end_of_short_work.set(thread_time() + seconds)
    try:
        yield
    finally:
        _end_of_short_work.reset(token)


def must_be_short() -> bool:
    return _end_of_short_work.get() < inf


def expect(operations: float = inf) -> None:
    """Call it before work that can't be broken off half way; without a number, before work that may be long."""
    if must_be_short() and thread_time() + operations / OPERATIONS_PER_SECOND > _end_of_short_work.get():
        raise LongWork


def own_time() -> float:
    """The clock for deadlines, in seconds."""
    expect(0)
    return thread_time()


def seconds_until(deadline: float) -> float:
    """For a library's own time limit."""
    return max(0.0, min(deadline, _end_of_short_work.get()) - own_time())
