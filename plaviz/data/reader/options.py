"""The decisions of the reader that a user can override."""

from dataclasses import dataclass
from typing import Literal, get_args

from plaviz.errors import InputError

Separator = Literal["auto", "comma", "semicolon", "tab", "bar", "spaces"]
Header = Literal["auto", "yes", "no"]
DecimalMark = Literal["auto", "point", "comma"]
Kind = Literal["number", "category"]

MISSING_MARKERS = ("?", "NA", "N/A", "NaN")


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. "auto" and None leave a decision to the reader."""

    separator: Separator = "auto"
    header: Header = "auto"
    decimal: DecimalMark = "auto"
    missing: tuple[str, ...] = MISSING_MARKERS  # an empty cell is always missing
    skip_lines: int | None = None  # lines above the table
    sheet: str | None = None
    encoding: str | None = None
    kinds: tuple[tuple[str, Kind], ...] = ()  # by column name; names not in the table are ignored
    column_missing: tuple[tuple[str, tuple[str, ...]], ...] = ()  # more markers, for single columns

    def __post_init__(self) -> None:
        _check_choice("separator", self.separator, get_args(Separator))
        _check_choice("header", self.header, get_args(Header))
        _check_choice("decimal mark", self.decimal, get_args(DecimalMark))
        for _, kind in self.kinds:
            _check_choice("kind of a column", kind, get_args(Kind))
        if self.skip_lines is not None and self.skip_lines < 0:
            raise InputError(f"The number of lines to skip must be 0 or more, not {self.skip_lines}.")

    def markers(self, column: str) -> list[str]:
        return [marker.strip() for marker in (*self.missing, *dict(self.column_missing).get(column, ()))]


def _check_choice(setting: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"The {setting} must be one of {', '.join(choices)}, not {value!r}.")
