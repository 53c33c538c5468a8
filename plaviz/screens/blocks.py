"""The parts that a screen is made of. web/screen/blocks.js draws them, and all their text stays text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import pandas as pd

from plaviz.figures.style import Spec, without_results


class Block:
    def before_reveal(self) -> "Block | None":
        """What stands in its place while the class is asked. A block that doesn't say shows nothing."""
        return None


Blocks = tuple[Block, ...]


@dataclass(frozen=True)
class Sentence(Block):
    """A finding, in large type."""

    text: str


@dataclass(frozen=True)
class Heading(Block):
    text: str

    def before_reveal(self) -> Block:
        return self


@dataclass(frozen=True)
class Caption(Block):
    text: str


@dataclass(frozen=True)
class Prose(Block):
    """An explanation of our own, with emphasis and formulas."""

    markdown: str


@dataclass(frozen=True, eq=False)
class Offer:
    """A button, where there is a server to act on it."""

    label: str
    changes: Mapping[str, Any] = field(default_factory=dict)  # of settings
    starts_search: bool = False
    preset: str = ""  # in place of changes


@dataclass(frozen=True)
class Notes(Block):
    texts: tuple[str, ...]
    tone: Literal["note", "warning", "error"] = "note"
    offers: tuple[Offer, ...] = ()

    def before_reveal(self) -> Block | None:
        return self if self.tone == "error" else None


@dataclass(frozen=True, eq=False)
class Chart(Block):
    figure: Spec
    description: str  # its finding, for those who can't see it
    height: int = 400
    frame: Spec | None = None  # the figure without its outcome, for a class to guess in
    zooms: bool = False  # as the view says. A view has one zoom, so a screen has at most one such chart

    def before_reveal(self) -> Block | None:
        return Chart(self.frame, "The chart without its outcome", self.height, zooms=self.zooms) if self.frame else None


@dataclass(frozen=True)
class Cell:
    text: str = ""
    colour: str = ""  # of its shade or bar; without either, of a key before the text
    shade: float | None = None  # from 0 to 1
    bar: float | None = None  # from −1 to 1
    image: str = ""  # an address; the text then describes it


Cells = tuple[str | Cell | tuple[Cell, ...], ...]


@dataclass(frozen=True)
class Table(Block):
    """The first cell of each row is its title."""

    head: Cells
    rows: tuple[Cells, ...]
    caption: str = ""
    look: Literal["plain", "bars", "matrix", "grid", "lines"] = "plain"
    open_columns: int = 0  # so many of its first columns tell no outcome

    def before_reveal(self) -> Block | None:
        count = self.open_columns
        return replace(self, head=self.head[:count], rows=tuple(row[:count] for row in self.rows)) if count else None

    @classmethod
    def of(cls, table: pd.DataFrame, look: Literal["plain", "grid"] = "plain") -> Self:
        rows = tuple((str(name), *map(str, values)) for name, values in zip(table.index, table.to_numpy(), strict=True))
        return cls((table.index.name or "", *map(str, table.columns)), rows, look=look)


@dataclass(frozen=True, eq=False)
class Player(Block):
    replay: Spec

    def before_reveal(self) -> Block:
        """It shows the run only as far as it has been played."""
        return self


@dataclass(frozen=True, eq=False)
class Steps(Block):
    sheet: Spec

    def before_reveal(self) -> Block:
        """It asks before each step's answer."""
        return self


@dataclass(frozen=True, eq=False)
class ValidationCurve(Block):
    tuning: Spec

    def before_reveal(self) -> Block:
        measuring = () if self.tuning["cells"] else ("yaxis",)
        return Chart(without_results(self.tuning["figure"], *measuring), "The validation curve's axes")


@dataclass(frozen=True)
class Row(Block):
    """Columns of blocks side by side, or one under another where the screen is narrow."""

    columns: tuple[Blocks, ...]
    widths: tuple[int, ...] = ()  # in proportion; without them, as many equal columns as fit

    def before_reveal(self) -> Block | None:
        kept = {k: blocks for k, column in enumerate(self.columns) if (blocks := before_reveal(column))}
        widths = tuple(self.widths[k] for k in kept) if self.widths else ()
        return Row(tuple(kept.values()), widths) if kept else None


def stacked(*blocks: Block | None) -> Blocks:
    return tuple(block for block in blocks if block is not None)


def before_reveal(blocks: Blocks) -> Blocks:
    return stacked(*(block.before_reveal() for block in blocks))


def measured_chart(figure: Spec, description: str, *measuring: str, height: int = 400) -> Chart:
    """While the class is asked it keeps its axes, and the `measuring` ones lose their numbers."""
    return Chart(figure, description, height, without_results(figure, *measuring))


def notes_of(texts: Iterable[str | None]) -> Notes | None:
    given = tuple(text for text in texts if text)
    return Notes(given) if given else None


def caption_of(text: str) -> Caption | None:
    return Caption(text) if text else None
