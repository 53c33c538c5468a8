"""What every table must satisfy, whether it comes from a file or from a caller's DataFrame."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from plaviz.data import limits
from plaviz.data.reader.remarks import quoted
from plaviz.errors import InputError

# Until the table has been found, its title, header, footer and margins are counted with it.
SPARE_ROWS = 1_000
SPARE_COLUMNS = 10
SPARE_CELLS = 3_000_000


def check_file_size(size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"The file is larger than the limit of {limits.MAX_FILE_BYTES / 2**20:g} MB. Keep fewer rows or columns."
        )


def check_shape(rows: int, columns: int, subject: str = "The table") -> None:
    _check_count(rows, limits.MAX_ROWS, "rows", subject)
    _check_count(columns, limits.MAX_COLUMNS, "columns", subject)
    check_cell_count(rows * columns, subject)


def check_cell_count(cells: int, subject: str = "The table") -> None:
    _check_count(cells, limits.MAX_CELLS, "cells", subject)


def _check_count(count: int, limit: int, noun: str, subject: str) -> None:
    if count > limit:
        raise InputError(f"{subject} has more than the limit of {limit:,} {noun}. Keep fewer of them.")


def check_rough_shape(rows: int, columns: int, subject: str = "The table") -> None:
    check_shape(max(rows - SPARE_ROWS, 0), max(columns - SPARE_COLUMNS, 0), subject)


def column_names(written: Sequence[str], positions: Sequence[int]) -> list[str]:
    """The names as written, with one made from its position (from 0) for each column that has none."""
    seen: dict[str, int] = {}
    for name, position in zip(written, positions, strict=True):
        name = name.replace("\u00a0", " ")
        if not name:
            name = f"column {position + 1}"
            while name in written:
                name += " (unnamed)"
        if name in seen:
            raise InputError(
                f"Columns {seen[name] + 1} and {position + 1} are both named {quoted(name)}. "
                "Give each column a name of its own."
            )
        seen[name] = position
    return list(seen)


def check_magnitude(name: str, values: NDArray[np.float64], describe: Callable[[int], str]) -> None:
    """`describe` gives the cell at an index, and its place."""
    too_large = np.flatnonzero(np.abs(values) > limits.MAX_MAGNITUDE)
    if too_large.size:
        cause = "infinite" if np.isinf(values[too_large[0]]) else "too large"
        raise InputError(
            f"Column {quoted(name)} has {describe(int(too_large[0]))}, which is {cause}. Numbers must lie "
            f"between -{limits.MAX_MAGNITUDE:g} and {limits.MAX_MAGNITUDE:g}. Correct the cell or empty it."
        )
