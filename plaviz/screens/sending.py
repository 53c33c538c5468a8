"""Blocks and slides as they travel to the browser. web/types.d.ts has the same shapes."""

from plaviz.figures.style import Spec
from plaviz.screens.blocks import Block, Blocks, Chart, Prose, Row
from plaviz.screens.pictures import COLUMN, title_of
from plaviz.screens.prose import as_html
from plaviz.screens.screen import Screen

_MAX_LISTED_COLUMNS = 200


def block_spec(block: Block) -> Spec:
    parts = vars(block)
    if isinstance(block, Prose):
        parts = {"html": as_html(block.markdown)}
    elif isinstance(block, Chart):
        parts = parts | {"frame": None}
    elif isinstance(block, Row):
        parts = parts | {"columns": [list(map(block_spec, column)) for column in block.columns]}
    return {"kind": type(block).__name__.lower(), **parts}


def deck_spec(screen: Screen, wanted: str = "") -> Spec:
    """Every picture as a page, as a slide, and while the class is asked. So the browser can follow any view.

    They list their blocks by number, since they share most. A table's columns are many: only the `wanted` one is
    made, and the others are listed as `onRequest`.
    """
    numbers: dict[Block, int] = {}

    def numbered(blocks: Blocks) -> list[int]:
        return [numbers.setdefault(block, len(numbers)) for block in blocks]

    slides = {name: make() for name, make in screen.slides.items() if name == wanted or not name.startswith(COLUMN)}
    usual, others = next(iter(slides.values())), [name for name in screen.slides if name not in slides]
    pictures = [
        {
            "name": name,
            "title": title_of(screen.page, name),
            "page": numbered(screen.page_with(slide, usual)),
            "told": {"sentence": slide.finding, "blocks": numbered((*screen.warnings, *slide.picture))},
            "asked": {"sentence": slide.prompt, "blocks": numbered(slide.secret_picture)},
        }
        for name, slide in slides.items()
    ]
    return {
        "pictures": pictures,
        "onRequest": [{"name": name, "title": title_of(screen.page, name)} for name in others[:_MAX_LISTED_COLUMNS]],
        "lacking": [
            {"name": name, "title": title_of(screen.page, name), "need": block_spec(need)}
            for name, need in screen.needs.items()
        ],
        "tabs": screen.tabs,
        "blocks": list(map(block_spec, numbers)),
        "remarks": screen.remarks,
    }
