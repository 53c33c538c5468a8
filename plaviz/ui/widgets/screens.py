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
_PLAIN_SETTING = {"place": "page", "focus": "", "isAsking": False, "opening": 0}
_MAX_FOCI = 200


@dataclass(frozen=True)
class Wish:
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
    def of(cls, visitor: Visitor, name: str = "") -> "Wish":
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
    wish, runner = Wish.of(visitor, name), visitor.runner
    is_shared = not (runner.file or wish.pin or wish.messages)
    return visitor.jobs.result(wish.name, wish, partial(_make, runner, wish), runner.cache, is_shared)


def _make(runner: Runner, wish: Wish) -> ReadyScreen:
    screen = _screen(runner, wish)
    return _as_a_slide(screen, wish) if wish.is_slide else _as_a_page(screen, wish)


def _screen(runner: Runner, wish: Wish) -> Screen:
    if wish.name == "compare":
        return compare.screen_of_run(runner.run(wish.settings, report), report, wish.pin, wish.solves)
    if wish.name == "limits":
        return separability.screen(runner, wish.settings, report, wish.may_search)
    if wish.name == "evaluate":
        return evaluate_page.screen(runner, wish.settings, report, wish.measure)
    if wish.name == SCORES:
        return evaluate_page.scores_screen(evaluate(runner, wish.settings, report), wish.measure)
    return SCREENS[wish.name](runner, wish.settings, report)


def _as_a_page(screen: Screen, wish: Wish) -> ReadyScreen:
    focus = screen.focus_on(wish.focus)
    if wish.is_secret:
        return ReadyScreen(focus, _encoded(*screen.while_asking(focus, has_prompt=not wish.has_question)))
    blocks = screen.with_first(focus) if focus == wish.focus else screen.blocks
    return ReadyScreen(focus, _encoded(*blocks), _encoded(*screen.details))


def _as_a_slide(screen: Screen, wish: Wish) -> ReadyScreen:
    if wish.messages:
        screen = replace(screen, blocks=(Notes(wish.messages, "error"), *screen.blocks))
    focus = screen.focus_on(wish.focus)
    foci = list(dict.fromkeys([*list(screen.slides)[:_MAX_FOCI], focus]))
    return ReadyScreen(focus, components.encoded({"deck": deck_spec(screen, [focus]), "foci": foci}))


def slide_of_fault(error: InputError, wish: Wish) -> ReadyScreen:
    """The slide stays, so that the lesson can go on."""
    fault = (Notes((str(error),), "error"),)
    return _as_a_slide(Screen((), {"message": lambda: Slide("", fault, "", fault)}), wish)


def _encoded(*blocks: Block) -> bytes:
    return components.encoded({"blocks": list(map(block_spec, blocks))})


def setting_of(visitor: Visitor) -> Spec:
    return {"opening": visitor.openings, "points": own_points.editable(visitor)}


def show(visitor: Visitor, name: str = "", key: str = "screen") -> ReadyScreen:
    screen = ready_screen(visitor, name)
    setting = _PLAIN_SETTING | setting_of(visitor) | {"focus": screen.focus, "isAsking": visitor.is_secret}
    components.screen(key, {"setting": setting, "screen": visitor.screen}, screen.content)
    return screen


def show_blocks(key: str, *blocks: Block) -> None:
    components.screen(key, {"setting": _PLAIN_SETTING}, _encoded(*blocks))


def show_details(screen: ReadyScreen) -> None:
    if screen.details:
        components.screen("details", {"setting": _PLAIN_SETTING}, screen.details)
