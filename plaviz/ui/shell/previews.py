"""Screens for the values that a drag passes through. A rerun of the page takes too long to follow a hand.

A preview changes nothing: the drag's last value comes as an event, like any other. Where there is no preview, that
event trains.
"""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import replace
from time import monotonic
from typing import Any

from plaviz.errors import InputError
from plaviz.experiment.cache import Attempt, Cache, delegate
from plaviz.settings import Settings, declared
from plaviz.ui.session.memory import find_visitor
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import screens
from plaviz.ui.work.estimate import is_small_screen, is_small_stage

_PAGES = ("compare", "steps")
_DRAGGED = {"points", *(name for name in Settings.model_fields if declared(name, "slider"))}
_MAX_PAUSE_SECONDS = 0.15  # a script that takes longer is waiting for a worker
_SECONDS_BETWEEN_LOOKS = 0.005

_one_at_a_time = asyncio.Lock()
_scripts: dict[object, float] = {}  # those under way, each with its start
_last_work = [0.0, 0.0]  # the last preview's start and end


@contextmanager
def pausing_previews() -> Iterator[None]:
    """No preview begins during a page's script, so on a busy server the drags slow down first."""
    _scripts[script := object()] = monotonic()
    try:
        yield
    finally:
        del _scripts[script]


async def answer(request: object) -> bytes | None:
    """One that had to queue first rests for as long as the last one took. So many drags leave half the time free."""
    match request:
        case {"visitor": str(visitor_id), "screen": int(screen), "changes": dict(changes)}:
            visitor = find_visitor(visitor_id)
        case _:
            return None
    if not isinstance(visitor, Visitor):
        return None
    came = monotonic()
    async with _one_at_a_time:
        start, end = _last_work
        if came < end:
            await asyncio.sleep(end + (end - start) - monotonic())
        while any(monotonic() - begun < _MAX_PAUSE_SECONDS for begun in list(_scripts.values())):
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        start = monotonic()
        content = await asyncio.to_thread(make_preview, visitor, screen, changes)
        _last_work[:] = start, monotonic()
    return content


def make_preview(visitor: Visitor, screen: int, changes: dict[str, Any]) -> bytes | None:
    """The visitor's `screen` with these changes, if it is still theirs and the work is surely small."""
    if screen != visitor.screen or visitor.page not in _PAGES or not changes.keys() <= _DRAGGED:
        return None
    own = visitor.runner
    runner = own.copy()  # a script may be using their own
    try:
        request = replace(screens.request_of(visitor), settings=visitor.settings.change(**changes))
        context = Context()
        context.run(delegate.set, _only_if_small(request.settings))
        if not context.run(is_small_screen, runner, request):
            return None
        made = screens.make(runner, request)
    except InputError:  # the release will say why
        return None
    if screen == visitor.screen:  # the next preview, and the release, need most of the same stages
        own.cache.stages = runner.cache.stages
    return b'{"main":%b,"details":%b}' % (made.content, made.details or b"{}")


def _only_if_small(settings: Settings) -> Callable[[Cache, str, Hashable, Callable[[], Any]], Attempt[Any]]:
    def compute(_cache: Cache, _stage: str, inputs: Hashable, work: Callable[[], Any]) -> Attempt[Any]:
        if not is_small_stage(inputs, settings):
            raise InputError("This takes too long for a preview.")
        return Attempt.at(work)

    return compute
