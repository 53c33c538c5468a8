"""What every table must satisfy, whether it comes from a file or from a caller's DataFrame."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from plaviz.data import limits
from plaviz.data.reader.messages import quoted
from plaviz.errors import InputError


def check_size(size: int, limit: int, fault: str = "The file is larger than") -> None:
    if size > limit:
        raise InputError(f"{fault} the limit of {limit / 2**20:g} MB. Keep fewer rows or columns.")


def check_unpacked(size: int) -> None:
    check_size(size, limits.MAX_UNPACKED_BYTES, "The file unpacks to more than")


def check_shape(rows: int, columns: int, subject: str = "The table") -> None:
    _check_count(rows, limits.MAX_ROWS, "rows", subject)
    _check_count(columns, limits.MAX_COLUMNS, "columns", subject)
    _check_count(rows * columns, limits.MAX_CELLS, "cells", subject)


def check_rough_shape(rows: int, columns: int, subject: str = "The table", cells: int = 0) -> None:
    """Until the table has been found, its titles, footers and margins are counted with it."""
    check_shape(max(rows - 1000, 0), max(columns - 10, 0), subject)
    _check_count(cells - 3_000_000, limits.MAX_CELLS, "cells", subject)


def check_lines(lines: int) -> None:
    """Empty lines cost time too."""
    if lines > limits.MAX_LINES:
        raise InputError(
            f"The file has more than {limits.MAX_LINES:,} lines, counting empty ones. A table may have "
            f"{limits.MAX_ROWS:,} rows. Keep fewer of them."
        )


def _check_count(count: int, limit: int, noun: str, subject: str) -> None:
    if count > limit:
        raise InputError(f"{subject} has more than the limit of {limit:,} {noun}. Keep fewer of them.")


def column_names(written: Mapping[int, str]) -> list[str]:
    """The names by position (from 0), with one made from its position for each column that has none."""
    seen, taken = dict[str, int](), set(written.values())
    for position, name in written.items():
        if not name:
            name = f"column {position + 1}"
            name += " (unnamed)" if name in taken else ""
        if name in seen:
            raise InputError(f"Columns {seen[name] + 1} and {position + 1} are both named {quoted(name)}. Rename one.")
        seen[name] = position
    return list(seen)


def check_magnitude(name: str, values: NDArray[np.float64], describe: Callable[[int], str]) -> None:
    """`describe` gives the cell at an index, and its place."""
    for index in np.flatnonzero(np.abs(values) > limits.MAX_MAGNITUDE):
        cause = "infinite" if np.isinf(values[index]) else "too large"
        raise InputError(
            f"Column {quoted(name)} has {describe(int(index))}, which is {cause}. Numbers must lie "
            f"between -{limits.MAX_MAGNITUDE:g} and {limits.MAX_MAGNITUDE:g}. Correct the cell or empty it."
        )
