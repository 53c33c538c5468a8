"""What the reader gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from plaviz.data.reader.options import MISSING_MARKERS, DecimalMark, Separator
from plaviz.data.reader.rows import Integers
from plaviz.errors import InputError


@dataclass(frozen=True)
class Choice:
    """Which of a file's parts were used."""

    features: str
    classes: str | None
    names: tuple[str, ...]  # of all that hold data, the likeliest features first
    note: str


class UnusableParts(InputError):
    """Other parts of the file may do."""

    choice: Choice


@dataclass(frozen=True, eq=False)
class Reading:
    """A table, and what was decided in order to read it."""

    table: pd.DataFrame  # RangeIndex, text column names, float64 or str columns, NaN for missing
    separator: Separator | None  # None unless it is text
    header: bool
    decimal: DecimalMark
    skip_lines: int
    parts: Choice | None  # if the file has several
    lines: Integers  # where each row begins in the file
    encoding: str | None
    missing_counts: dict[str, int]  # cells by marker as written, with "" for empty ones
    notes: tuple[str, ...]  # harmless things done
    warnings: tuple[str, ...]  # what is doubtful, what was assumed, and which setting changes it
    orders: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the categories that the file declares
    format: str = "text"
    markers: tuple[str, ...] = MISSING_MARKERS  # of missing cells, as they were applied
    target: str | None = None  # these two if the file says so
    unused: tuple[str, ...] = ()
    other_lines: Sequence[int] = ()  # of the header, titles and comments
