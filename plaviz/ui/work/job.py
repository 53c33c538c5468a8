"""A piece of work. It is done on the spot if it is surely small, and otherwise in a worker process."""

from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from threading import Lock
from typing import Generic, TypeVar

from plaviz.errors import InputError
from plaviz.experiment.cache import Attempt, Cache, Stages, delegate
from plaviz.ui.work.pool import WorkerDied, WorkerTask, has_an_idle_core

_Value = TypeVar("_Value")

STOPPED = "The work was stopped."
_BROKE_OFF = (
    "The work broke off, most likely because the server ran out of memory. Start again, or use fewer examples or "
    "features."
)
_on_the_spot = Lock()


class Stopped(InputError):
    """The work was interrupted. Trying again may succeed."""


class Job(Generic[_Value]):
    """The stages that the work adds to `cache` come back with its result."""

    def __init__(self, work: Callable[[], _Value], cache: Cache | None = None, is_small: bool = False) -> None:
        self._cache, self._lock, self._watchers = cache or Cache(), Lock(), 1
        self._task: WorkerTask[tuple[Attempt[_Value], Stages]] | None = None
        self._new_stages: Stages = {}
        if is_small:
            context = copy_context()
            context.run(delegate.set, None)  # then so are its stages
            self._attempt = context.run(Attempt.at, work)
        else:
            self._task = WorkerTask(partial(_with_new_stages, work, self._cache))

    @classmethod
    def on_any_free_core(cls, work: Callable[[], _Value], cache: Cache) -> "Job[_Value]":
        """Start small work. The server has one Python thread, so while that is busy, an idle core takes it."""
        is_first = _on_the_spot.acquire(blocking=False)
        try:
            return cls(work, cache, is_small=is_first or not has_an_idle_core())
        finally:
            if is_first:
                _on_the_spot.release()

    def join(self) -> bool:
        """Count one more visitor who waits for this job. Returns False if all the others have left."""
        with self._lock:
            if self._watchers:
                self._watchers += 1
            return self._watchers > 0

    def leave(self) -> None:
        """The work ends when its last visitor has left."""
        with self._lock:
            self._watchers -= 1
            if self._task and not self._watchers:
                self._task.end()

    def ends_within(self, seconds: float) -> bool:
        task = self._task
        return task is None or task.ends_within(seconds)

    def progress(self) -> tuple[str, float] | None:
        task = self._task
        return task.progress if task else ("", 1.0)

    def attempt(self, cache: Cache | None = None) -> Attempt[_Value]:
        """The finished job's result. Its new stages go into `cache` only for the visitor who began it."""
        with self._lock:
            if self._task:
                try:
                    self._attempt, self._new_stages = self._task.result()
                except WorkerDied as death:
                    raise Stopped((str(death) or _BROKE_OFF) if self._watchers else STOPPED) from None
                self._task = None
            if cache is self._cache:
                self._cache.stages |= self._new_stages
                self._new_stages = {}
        return self._attempt


def _with_new_stages(work: Callable[[], _Value], cache: Cache) -> tuple[Attempt[_Value], Stages]:
    before = dict(cache.stages)
    attempt = Attempt.at(work)
    return attempt, {name: stage for name, stage in cache.stages.items() if stage is not before.get(name)}
