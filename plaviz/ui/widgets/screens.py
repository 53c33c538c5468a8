"""A page's screen: making it beside the script, and sending its blocks to the browser."""

from collections.abc import Callable
from functools import partial

from plaviz.errors import Progress
from plaviz.figures.style import Spec
from plaviz.screens import compare, evaluate, separability
from plaviz.screens.blocks import Block, Blocks, Sentence
from plaviz.screens.pages import SCREENS
from plaviz.screens.screen import Screen
from plaviz.screens.sending import block_spec
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import components, own_points

_PLAIN_SETTING = {"place": "page", "focus": "", "isAsking": False, "opening": 0}


def of_the_page(visitor: Visitor) -> Screen:
    page, pin, may_search = visitor.page, visitor.pin, visitor.drafts.searched == visitor.settings
    make: Callable[..., Screen] = SCREENS[page]
    if page == "compare":
        make = partial(compare.screen, pin=pin)
    elif page == "limits":
        make = partial(separability.screen, may_search=may_search)
    elif page == "evaluate":
        make = partial(evaluate.screen, measure=visitor.drafts.measure)
    work: Callable[[Progress], Screen] = partial(make, visitor.runner, visitor.settings)
    return visitor.jobs.result((page, pin, may_search, visitor.drafts.measure), work, is_long=page == "evaluate")


def setting_of(visitor: Visitor) -> Spec:
    return {"opening": visitor.openings, "points": own_points.editable(visitor)}


def show(visitor: Visitor, screen: Screen, key: str = "screen") -> None:
    """While the class is asked, only the picture, without its outcome. A scene's focus comes first."""
    focus, blocks = screen.focus_on(visitor.focus), screen.blocks
    if visitor.is_secret:
        slide, scene = screen.slides[focus](), visitor.teaching.current
        blocks = slide.secret_picture
        if slide.prompt and not (scene and scene.question):
            blocks = (Sentence(slide.prompt), *blocks)
    elif focus == visitor.focus:
        picture = screen.slides[focus]().picture
        blocks = (*(block for block in picture if block not in blocks), *blocks)
    setting = _PLAIN_SETTING | setting_of(visitor) | {"focus": focus, "isAsking": visitor.is_secret}
    components.screen(key, {"blocks": list(map(block_spec, blocks)), "setting": setting, "screen": visitor.screen})


def show_blocks(key: str, *blocks: Block) -> None:
    components.screen(key, {"blocks": list(map(block_spec, blocks)), "setting": _PLAIN_SETTING})


def show_details(visitor: Visitor, details: Blocks) -> None:
    if not visitor.is_secret:
        show_blocks("details", *details)
