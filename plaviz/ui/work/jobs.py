"""A visitor's jobs, and waiting for them while the page shows their progress."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from plaviz.experiment.cache import Attempt, Cache
from plaviz.ui.work import sharing
from plaviz.ui.work.job import STOPPED, Job, Stopped

_Value = TypeVar("_Value")

_SECONDS_BETWEEN_REPORTS = 0.3
_ADVICE = "Change a setting to abandon it."

# The page's progress bar. It is told what is being done and the share that is done, and None at the end.
show_progress: ContextVar[Callable[[tuple[str, float] | None], None]] = ContextVar("progress", default=lambda _: None)


class Jobs:
    """Jobs outlast reruns. Once the visitor has stopped one, no long work begins until their next event."""

    def __init__(self) -> None:
        self._jobs: dict[str, tuple[Hashable, Job[Any]]] = {}
        self._stop: str | None = None

    def result(
        self, name: str, key: Hashable, work: Callable[[], _Value], cache: Cache, is_shared: bool, is_small: bool
    ) -> _Value:
        """There is one job of each name. `key` says all that its result depends on, besides the visitor's files."""
        begin = partial(Job.on_any_free_core if is_small else self._begin, work, cache)
        earlier = self._jobs.get(name)
        if earlier and earlier[0] != key:  # only the view has changed, so that job's training is still needed
            self._await(name, earlier[0], begin, cache)
        attempt = self._await(name, key, partial(sharing.job_for, key, begin) if is_shared else begin, cache)
        if is_shared and not attempt.fault:
            sharing.keep(key, attempt.value)
        return attempt.result()

    def compute_stage(self, cache: Cache, stage: str, inputs: Hashable, work: Callable[[], Any]) -> Attempt[Any]:
        """Compute one stage of a runner in a worker."""
        attempt = self._await(stage, (cache, inputs), partial(self._begin, work, cache), cache)
        self._drop(stage)
        return attempt

    def wait_for(
        self, work: Callable[[], _Value], stage: str, cache: Cache | None = None, is_small: bool = False
    ) -> _Value:
        """Do `work` as one job, and wait for it. The job ends with the script."""
        job = self._begin(work, cache, is_small)
        try:
            return awaited(job, stage, cache=cache).result()
        finally:
            job.leave()

    def abandon(self) -> None:
        for name in list(self._jobs):
            self._drop(name)
        self.allow_long_work()

    def stop(self) -> None:
        self.abandon()
        self._stop = STOPPED

    def allow_long_work(self) -> None:
        self._stop = None

    def _begin(self, work: Callable[[], _Value], cache: Cache | None, is_small: bool = False) -> Job[_Value]:
        if self._stop and not is_small:
            raise Stopped(self._stop)
        return Job(work, cache, is_small)

    def _await(self, name: str, key: Hashable, begin: Callable[[], Job[Any]], cache: Cache) -> Attempt[Any]:
        held = self._jobs.get(name)
        if held is None or held[0] != key:
            self._drop(name)
            held = self._jobs[name] = (key, begin())
        try:
            return awaited(held[1], cache=cache)
        except Stopped as stop:
            self._stop_after(held[1], str(stop))
            raise

    def _stop_after(self, job: Job[Any], message: str) -> None:
        """Unless another thread has dropped that job already, as when the connection broke."""
        if any(job is each for _, each in list(self._jobs.values())):
            self.abandon()
            self._stop = message

    def _drop(self, name: str) -> None:
        if held := self._jobs.pop(name, None):
            held[1].leave()


def awaited(
    job: Job[_Value], stage: str = "Preparing the data", advice: str = _ADVICE, cache: Cache | None = None
) -> Attempt[_Value]:
    """Streamlit can end a script only while it draws: on a new request, and when the tab is closed."""
    while not job.ends_within(_SECONDS_BETWEEN_REPORTS):
        doing, share_done = job.progress() or ("Waiting for other visitors' work to end", 0.0)
        show_progress.get()((f"{doing or stage}… {advice}", share_done))
    show_progress.get()(None)
    return job.attempt(cache)
