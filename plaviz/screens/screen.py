"""A screen: its blocks as a page, and its pictures as slides."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from plaviz.screens.blocks import Blocks, Caption, Notes, Row, Sentence, before_reveal

_HIDDEN: Blocks = (Caption("Hidden until Reveal"),)


@dataclass(frozen=True)
class Slide:
    finding: str
    picture: Blocks
    prompt: str = "What do you expect?"  # in the finding's place while the class is asked
    page: Blocks = ()  # the page with this picture, unless that is the usual page with the picture first

    @property
    def secret_picture(self) -> Blocks:
        return before_reveal(self.picture) or _HIDDEN


@dataclass(frozen=True)
class Screen:
    page: str
    blocks: Blocks
    slides: Mapping[str, Callable[[], Slide]]  # by picture, the usual one first; each is made when it is wanted
    details: Blocks = ()  # further down the page
    tabs: tuple[str, ...] = ()  # the pictures that stand in a row above the page
    needs: Mapping[str, Notes] = field(default_factory=dict)  # by picture that this run lacks

    def page_with(self, slide: Slide, usual: Slide) -> Blocks:
        if slide.page or slide.picture == usual.picture:
            return slide.page or self.blocks
        first = (Sentence(slide.finding), *self.warnings, *slide.picture)
        return (*first, *(block for block in self.blocks if block not in first))

    @property
    def warnings(self) -> Blocks:
        """The screen's warnings, which every slide shows."""
        return tuple(block for block in self.blocks if isinstance(block, Notes) and block.tone != "note")

    @property
    def remarks(self) -> list[str]:
        """The notes and captions, which a slide keeps behind a button."""
        return list(_remarks(self.blocks))


WORDS_ALONE = Screen("compare", (), {"boundaries": lambda: Slide("", (), "")})  # of a scene without a link


def _remarks(blocks: Blocks) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Notes) and block.tone == "note":
            yield from block.texts
        elif isinstance(block, Caption):
            yield block.text
        elif isinstance(block, Row):
            for column in block.columns:
                yield from _remarks(column)
