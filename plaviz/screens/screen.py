"""A screen: its blocks as a page, and its pictures as slides."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from plaviz.figures.style import without_results
from plaviz.screens.blocks import Blocks, Caption, Chart, Notes, Row, Sentence

HIDDEN: Blocks = (Caption("Hidden until Reveal"),)


@dataclass(frozen=True)
class Slide:
    finding: str
    picture: Blocks
    prompt: str = "What do you expect?"  # these two take the others' place while the class is asked
    secret_picture: Blocks = HIDDEN

    @classmethod
    def of_chart(cls, chart: Chart, finding: str, prompt: str, *measuring: str) -> "Slide":
        """While the class is asked, the chart keeps its axes. See without_results."""
        return cls(finding, (chart,), prompt, (Chart(without_results(chart.figure, *measuring), prompt, chart.height),))


@dataclass(frozen=True)
class Screen:
    blocks: Blocks
    slides: Mapping[str, Callable[[], Slide]]  # by the focus that a scene names; each is made when it is wanted
    details: Blocks = ()  # further down the page

    def focus_on(self, wanted: str | None) -> str:
        """The first slide, unless this run has the one that is wanted."""
        return wanted if wanted is not None and wanted in self.slides else next(iter(self.slides))

    def with_first(self, focus: str) -> Blocks:
        """The page, beginning with that slide's picture unless it has it already."""
        return (*(block for block in self.slides[focus]().picture if block not in self.blocks), *self.blocks)

    def while_asking(self, focus: str, has_prompt: bool) -> Blocks:
        """The page while the class is asked: only the picture, without its outcome."""
        slide = self.slides[focus]()
        return (Sentence(slide.prompt), *slide.secret_picture) if has_prompt and slide.prompt else slide.secret_picture

    @property
    def warnings(self) -> Blocks:
        """They stand on every slide."""
        return tuple(block for block in self.blocks if isinstance(block, Notes) and block.tone != "note")

    @property
    def remarks(self) -> list[str]:
        """The notes and captions, which a slide keeps behind a button."""
        return list(_remarks(self.blocks))


def _remarks(blocks: Blocks) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Notes) and block.tone == "note":
            yield from block.texts
        elif isinstance(block, Caption):
            yield block.text
        elif isinstance(block, Row):
            for column in block.columns:
                yield from _remarks(column)
