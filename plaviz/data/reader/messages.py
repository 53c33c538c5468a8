"""What the reader tells the user about its decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Remarks:
    notes: list[str] = field(default_factory=list)  # harmless things done
    warnings: list[str] = field(default_factory=list)  # doubts, each with the setting that settles it


def quoted(text: str) -> str:
    """A user's text, short enough for a message."""
    text = " ".join(text[:200].split())
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"


def some(items: Sequence[str], total: int | None = None) -> str:
    """The first three items, and how many more there are.

    >>> some(["a", "b", "c", "d", "e"])
    'a, b, c and 2 more'
    """
    more = (len(items) if total is None else total) - len(items[:3])
    return ", ".join(items[:3]) + (f" and {more:,} more" if more else "")
