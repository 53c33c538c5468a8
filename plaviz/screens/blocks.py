"""The parts that a screen is made of. web/screen/blocks.js draws them, and all their text stays text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import pandas as pd

from plaviz.figures.style import Spec


@dataclass(frozen=True)
class Sentence:
    """A finding, in large type."""

    text: str


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Caption:
    text: str


@dataclass(frozen=True)
class Prose:
    """An explanation of our own, with emphasis and formulas."""

    markdown: str


@dataclass(frozen=True, eq=False)
class Offer:
    """A button, where there is a server to act on it."""

    label: str
    changes: Mapping[str, Any] = field(default_factory=dict)  # of settings
    starts_search: bool = False


@dataclass(frozen=True)
class Notes:
    texts: tuple[str, ...]
    tone: Literal["note", "warning", "error"] = "note"
    offer: Offer | None = None


@dataclass(frozen=True, eq=False)
class Chart:
    figure: Spec
    description: str  # its finding, for those who can't see it
    height: int = 400


@dataclass(frozen=True)
class Cell:
    text: str = ""
    colour: str = ""  # of its shade or bar; without either, of a key before the text
    shade: float | None = None  # from 0 to 1
    bar: float | None = None  # from −1 to 1
    image: str = ""  # an address; the text then describes it


Cells = tuple[str | Cell | tuple[Cell, ...], ...]


@dataclass(frozen=True)
class Table:
    """The first cell of each row is its title."""

    head: Cells
    rows: tuple[Cells, ...]
    caption: str = ""
    look: Literal["plain", "bars", "matrix", "grid", "lines"] = "plain"

    @classmethod
    def of(cls, table: pd.DataFrame, look: Literal["plain", "grid"] = "plain") -> Self:
        rows = tuple((str(name), *map(str, values)) for name, values in zip(table.index, table.to_numpy(), strict=True))
        return cls((table.index.name or "", *map(str, table.columns)), rows, look=look)


@dataclass(frozen=True, eq=False)
class Player:
    replay: Spec


@dataclass(frozen=True, eq=False)
class Steps:
    sheet: Spec


@dataclass(frozen=True, eq=False)
class ValidationCurve:
    tuning: Spec


@dataclass(frozen=True)
class Row:
    """Columns of blocks side by side, or one under another where the screen is narrow."""

    columns: tuple[tuple["Block", ...], ...]
    widths: tuple[int, ...] = ()  # in proportion; without them, as many equal columns as fit


Block = Sentence | Heading | Caption | Prose | Notes | Chart | Table | Player | Steps | ValidationCurve | Row
Blocks = tuple[Block, ...]


def stacked(*blocks: Block | None) -> Blocks:
    return tuple(block for block in blocks if block is not None)


def notes_of(texts: Iterable[str | None]) -> Notes | None:
    given = tuple(text for text in texts if text)
    return Notes(given) if given else None


def caption_of(text: str) -> Caption | None:
    return Caption(text) if text else None
