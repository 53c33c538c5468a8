"""Blocks and slides as they travel to the browser. web/types.d.ts has the same shapes."""

from collections.abc import Iterable

from plaviz.figures.style import Spec
from plaviz.screens.blocks import Block, Blocks, Prose, Row
from plaviz.screens.prose import as_html
from plaviz.screens.screen import Screen


def block_spec(block: Block) -> Spec:
    parts = vars(block)
    if isinstance(block, Prose):
        parts = {"html": as_html(block.markdown)}
    elif isinstance(block, Row):
        parts = parts | {"columns": [list(map(block_spec, column)) for column in block.columns]}
    return {"kind": type(block).__name__.lower(), **parts}


def deck_spec(screen: Screen, foci: Iterable[str]) -> Spec:
    """The screen's slides of these names. They list their blocks by number, since several may share one player."""
    numbers: dict[Block, int] = {}

    def numbered(blocks: Blocks) -> list[int]:
        return [numbers.setdefault(block, len(numbers)) for block in blocks]

    slides = []
    for focus in foci:
        slide = screen.slides[focus]()
        told = {"sentence": slide.finding, "blocks": numbered((*screen.warnings, *slide.picture))}
        asked = {"sentence": slide.prompt, "blocks": numbered(slide.secret_picture)}
        slides.append({"focus": focus, "told": told, "asked": asked})
    return {"slides": slides, "blocks": list(map(block_spec, numbers)), "remarks": screen.remarks}
