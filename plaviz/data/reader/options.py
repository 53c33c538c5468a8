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
    has_one_column: bool = False  # each line is one cell, whatever is in it

    def __post_init__(self) -> None:
        chosen = {"separator": Separator, "header": Header, "decimal": DecimalMark}
        values = [(name, getattr(self, name), choices) for name, choices in chosen.items()]
        for setting, value, choices in [*values, *(("kind", kind, Kind) for _, kind in self.kinds)]:
            if value not in get_args(choices):
                raise InputError(f"The {setting} must be one of {', '.join(get_args(choices))}, not {value!r}.")
        if self.skip_lines is not None and self.skip_lines < 0:
            raise InputError(f"The number of lines to skip must be 0 or more, not {self.skip_lines}.")
