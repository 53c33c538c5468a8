"""A page's screen: having it made as a job, and sending its blocks to the browser."""

from dataclasses import dataclass, replace
from functools import partial

from plaviz.errors import InputError
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.figures.style import Spec
from plaviz.player.explainers import TAKE_A_SOLVER
from plaviz.player.pin import Pin
from plaviz.screens import compare, separability
from plaviz.screens import evaluate as evaluate_page
from plaviz.screens.blocks import Block, Notes
from plaviz.screens.pages import SCREENS
from plaviz.screens.screen import Screen, Slide
from plaviz.screens.sending import block_spec, deck_spec
from plaviz.settings import Settings
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import components, own_points
from plaviz.ui.work.worker import report

SCORES = "scores"  # Evaluate's screen with the settings as they are, whatever is varied
_PLAIN_CONTEXT = {"place": "page", "focus": "", "isAsking": False, "opening": 0}
_MAX_FOCI = 200


@dataclass(frozen=True)
class ScreenRequest:
    """All that a screen depends on, besides the visitor's files."""

    name: str
    settings: Settings
    pin: Pin | None
    solves: bool
    may_search: bool
    measure: str
    focus: str | None
    is_slide: bool
    is_secret: bool
    has_question: bool
    messages: tuple[str, ...]

    @classmethod
    def of(cls, visitor: Visitor, name: str = "") -> "ScreenRequest":
        name, scene, is_slide = name or visitor.page, visitor.teaching.current, visitor.shows_a_slide
        return cls(
            name,
            visitor.settings,
            visitor.pin if name == "compare" else None,
            visitor.drafts.has_opened_a_solved_view or visitor.focus in TAKE_A_SOLVER,
            visitor.drafts.searched == visitor.settings,
            visitor.drafts.measure,
            visitor.focus,
            is_slide,
            is_secret=visitor.is_secret and not is_slide,  # a slide carries both of its faces
            has_question=bool(scene and scene.question),
            messages=tuple(visitor.messages) if is_slide else (),
        )


@dataclass(frozen=True)
class ReadyScreen:
    """As JSON. It refers to no run and no visitor, so it can be shared."""

    focus: str
    content: bytes
    details: bytes = b""


def ready_screen(visitor: Visitor, name: str = "") -> ReadyScreen:
    request, runner = ScreenRequest.of(visitor, name), visitor.runner
    is_shared = not (runner.file or request.pin or request.messages)
    return visitor.jobs.result(request.name, request, partial(_make, runner, request), runner.cache, is_shared)


def _make(runner: Runner, request: ScreenRequest) -> ReadyScreen:
    screen = _screen(runner, request)
    return _as_a_slide(screen, request) if request.is_slide else _as_a_page(screen, request)


def _screen(runner: Runner, request: ScreenRequest) -> Screen:
    if request.name == "compare":
        return compare.screen_of_run(runner.run(request.settings, report), report, request.pin, request.solves)
    if request.name == "limits":
        return separability.screen(runner, request.settings, report, request.may_search)
    if request.name == "evaluate":
        return evaluate_page.screen(runner, request.settings, report, request.measure)
    if request.name == SCORES:
        return evaluate_page.scores_screen(evaluate(runner, request.settings, report), request.measure)
    return SCREENS[request.name](runner, request.settings, report)


def _as_a_page(screen: Screen, request: ScreenRequest) -> ReadyScreen:
    focus = screen.focus_on(request.focus)
    if request.is_secret:
        return ReadyScreen(focus, _encoded(*screen.while_asking(focus, has_prompt=not request.has_question)))
    blocks = screen.with_first(focus) if focus == request.focus else screen.blocks
    return ReadyScreen(focus, _encoded(*blocks), _encoded(*screen.details))


def _as_a_slide(screen: Screen, request: ScreenRequest) -> ReadyScreen:
    if request.messages:
        screen = replace(screen, blocks=(Notes(request.messages, "error"), *screen.blocks))
    focus = screen.focus_on(request.focus)
    foci = list(dict.fromkeys([*list(screen.slides)[:_MAX_FOCI], focus]))
    return ReadyScreen(focus, components.encoded({"deck": deck_spec(screen, [focus]), "foci": foci}))


def slide_of_fault(error: InputError, request: ScreenRequest) -> ReadyScreen:
    """The slide stays, so that the lesson can go on."""
    fault = (Notes((str(error),), "error"),)
    return _as_a_slide(Screen((), {"message": lambda: Slide("", fault, "", fault)}), request)


def _encoded(*blocks: Block) -> bytes:
    return components.encoded({"blocks": list(map(block_spec, blocks))})


def context_of(visitor: Visitor) -> Spec:
    return {"opening": visitor.openings, "points": own_points.editable(visitor)}


def show(visitor: Visitor, name: str = "", key: str = "screen") -> ReadyScreen:
    screen = ready_screen(visitor, name)
    context = _PLAIN_CONTEXT | context_of(visitor) | {"focus": screen.focus, "isAsking": visitor.is_secret}
    components.screen(key, {"context": context, "screen": visitor.screen}, screen.content)
    return screen


def show_blocks(key: str, *blocks: Block) -> None:
    components.screen(key, {"context": _PLAIN_CONTEXT}, _encoded(*blocks))


def show_details(screen: ReadyScreen) -> None:
    if screen.details:
        components.screen("details", {"context": _PLAIN_CONTEXT}, screen.details)
