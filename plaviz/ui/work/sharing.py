"""A class asks for the same few screens over and over, so visitors share them: those that are ready, and under way."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from plaviz.experiment.sizes import bytes_held
from plaviz.ui.work.job import Job

MAX_SHARED_BYTES = 100 * 2**20

_lock = Lock()
_ready: LRUCache[Hashable, Any] = LRUCache(MAX_SHARED_BYTES, getsizeof=bytes_held)
_under_way: WeakValueDictionary[Hashable, Job[Any]] = WeakValueDictionary()
_beginnings: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()  # held while a job is done on the spot


def job_for(key: Hashable, begin: Callable[[], Job[Any]]) -> Job[Any]:
    with _lock:
        beginning = _beginnings.setdefault(key, Lock())
    with beginning:
        with _lock:
            ready, job = _ready.get(key), _under_way.get(key)
        if ready is not None:
            return Job(lambda: ready, is_small=True)
        if job is None or not job.join():
            job = begin()
            with _lock:
                _under_way[key] = job
        return job


def keep(key: Hashable, value: object) -> None:
    """One large screen must not push all others out."""
    with _lock:
        if key not in _ready and bytes_held(value) < MAX_SHARED_BYTES / 4:
            _ready[key] = value
