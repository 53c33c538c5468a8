"""A page's screen: having it made as a job, and sending it to the browser, which shows it under any view."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from plaviz.errors import InputError
from plaviz.experiment.run import Runner
from plaviz.figures.style import Spec
from plaviz.player import explainers
from plaviz.screens import evaluate
from plaviz.screens.blocks import Block, Notes
from plaviz.screens.pages import ScreenRequest, make_screen
from plaviz.screens.pictures import COLUMN
from plaviz.screens.screen import WORDS_ALONE, Screen, Slide
from plaviz.screens.sending import block_spec, deck_spec
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import components, own_points
from plaviz.ui.work.estimate import is_small_screen
from plaviz.ui.work.job import Stopped
from plaviz.ui.work.worker import report


def request_of(visitor: Visitor) -> ScreenRequest:
    """It names the picture only if that is made on request, so that all other views share one screen."""
    page, settings, picture = visitor.page, visitor.settings, visitor.view.picture
    is_on_request = (
        picture in explainers.ON_REQUEST
        or picture.startswith(COLUMN)
        or (picture in evaluate.MEASURES and settings.vary != "nothing")
    )
    pin, searches = visitor.pin if page == "compare" else None, visitor.drafts.searched == settings or None
    return ScreenRequest(page, settings, picture if is_on_request else "", pin, searches, has_server=True)


@dataclass(frozen=True)
class ReadyScreen:
    """A screen as JSON. It refers to no run and no visitor, so it can be shared."""

    content: bytes
    details: bytes = b""
    offers_a_search: bool = False


def ready_screen(visitor: Visitor, request: ScreenRequest | None = None, job: str = "screen") -> ReadyScreen:
    if visitor.shows_words_alone:
        return ReadyScreen(components.encoded({"deck": deck_spec(WORDS_ALONE)}))
    request = request or request_of(visitor)
    if request.page != "limits":
        return _result(visitor, request, job)
    # The verdict comes first, so that it is still there if the search is stopped.
    verdict = _result(visitor, replace(request, searches=False), "verdict")
    if not verdict.offers_a_search:
        return verdict
    try:
        return _result(visitor, request, job)
    except Stopped:
        visitor.drafts.searched = None
        return verdict


def _result(visitor: Visitor, request: ScreenRequest, job: str) -> ReadyScreen:
    runner = visitor.runner
    is_shared, is_small = not (runner.file or request.pin), is_small_screen(runner, request)
    screen = visitor.jobs.result(job, request, partial(make, runner, request), runner.cache, is_shared, is_small)
    if is_small:  # the histories are most of a visitor's memory, and are quickly made again
        runner.cache.forget("histories")
    return screen


def make(runner: Runner, request: ScreenRequest) -> ReadyScreen:
    screen = make_screen(runner, request, report)
    details = _encoded(*screen.details) if screen.details else b""
    offers = [offer for block in screen.blocks if isinstance(block, Notes) for offer in block.offers]
    content = components.encoded({"deck": deck_spec(screen, request.picture)})
    return ReadyScreen(content, details, any(offer.starts_search for offer in offers))


def screen_of_fault(error: InputError) -> ReadyScreen:
    """A slide stays, so that the lesson can go on."""
    fault = (Notes((str(error),), "error"),)
    screen = Screen("compare", (), {"boundaries": lambda: Slide("", fault, "")})
    return ReadyScreen(components.encoded({"deck": deck_spec(screen)}))


def _encoded(*blocks: Block) -> bytes:
    return components.encoded({"blocks": list(map(block_spec, blocks))})


def state_of(visitor: Visitor) -> Spec:
    """What the browser needs beside a screen's deck and the view."""
    return {
        "screen": visitor.screen,
        "isSecret": visitor.is_secret,
        "hasQuestion": visitor.has_a_question,
        "points": own_points.editable(visitor),
    }


def show(visitor: Visitor, request: ScreenRequest | None = None, key: str = "screen") -> ReadyScreen:
    screen = ready_screen(visitor, request, key)
    components.screen(key, state_of(visitor), screen.content)
    return ReadyScreen(screen.content) if visitor.is_secret else screen


def send_for_export(visitor: Visitor) -> None:
    """Send the screen without showing it, so that Export works on a page that shows controls in its place."""
    with suppress(InputError):  # the page says what is wrong
        components.screen("for_export", state_of(visitor) | {"isOnlyForExport": True}, ready_screen(visitor).content)


def show_blocks(key: str, *blocks: Block) -> None:
    components.screen(key, {}, _encoded(*blocks))


def show_details(visitor: Visitor, screen: ReadyScreen) -> None:
    if screen.details:
        components.screen("details", {"screen": visitor.screen}, screen.details)
