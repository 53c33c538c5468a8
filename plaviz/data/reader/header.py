"""Decides whether a row names the columns, by comparing it with the rows below."""

import re
from typing import Literal

from plaviz.data.reader.numbers import PLACEHOLDER, is_number
from plaviz.data.reader.options import ReadOptions
from plaviz.data.reader.rows import Rows

Role = Literal["names", "probably names", "probably data", "data"]

_PLACEHOLDER, _DIGITS = re.compile(PLACEHOLDER), re.compile(r"\d+")


def role_of(rows: Rows, width: int, options: ReadOptions) -> Role:
    def says_something(cell: str) -> bool:
        return bool(cell) and cell not in options.missing and not _PLACEHOLDER.match(cell)

    first, *below = rows.sample(width)
    numbers: list[tuple[str, list[str]]] = []
    words: list[tuple[str, list[str]]] = []
    names = values = 0
    for top, *cells in zip(first, *below, strict=True):
        if not says_something(top):
            continue
        cells = list(filter(says_something, cells))
        if is_number(top) or (top[0].isdigit() and _comes_again(top, cells)):
            numbers.append((top, cells))
            continue
        words.append((top, cells))
        if _comes_again(top, cells):
            values += 1
        elif 2 * sum(cell[0].isdigit() or is_number(cell) for cell in cells) > len(cells):
            names += 1

    if not below or not (words or numbers):
        return "names" if words and not numbers else "data"
    if numbers:
        if not values and (role := _role_of_series(numbers, named=names > 0 or not first[0])):
            return role
        return "data" if not names else "probably names" if names >= len(numbers) + values else "probably data"
    if names:
        return "names" if names > values else "probably names" if names == values else "probably data"
    if values:
        return "data" if 2 * values > len(words) else "probably names" if 2 * values < len(words) else "probably data"
    if not all(map(says_something, first[1:])) and any(map(is_number, below[0][1:])):
        return "probably data"  # a row whose numbers are missing
    return "names" if sum(_stands_out(top, cells) for top, cells in words) >= 2 else "probably names"


def _comes_again(top: str, cells: list[str]) -> bool:
    """A word is a value if it comes again below, or its pattern of digits does, as with dates and codes."""
    if not top[0].isdigit():
        cells = [cell for cell in cells if cell[0] == top[0]]
    return bool(cells) and _DIGITS.sub("0", top) in (_DIGITS.sub("0", cell) for cell in cells)


def _stands_out(top: str, cells: list[str]) -> bool:
    """A word that never comes again stands out above categories, and a short one above sentences."""
    is_short = " " not in top and 2 * sum(len(cell) > 2 * len(top) for cell in cells) > len(cells)
    return is_short or len(cells) >= 2 * len(set(cells)) > 0


def _role_of_series(numbers: list[tuple[str, list[str]]], named: bool) -> Role | None:
    """Rising whole numbers can be names too: years, wavelengths, or the 0, 1, 2, … that pandas writes."""
    series = [int(top) for top, _ in numbers if re.fullmatch("[0-9]{1,4}", top)]
    if len(series) < max(2, len(numbers)) or series != sorted(set(series)):
        return None
    from_zero = series == list(range(len(series)))
    if series[0] >= 1900 and series[-1] <= 2100:
        unlike = not any(re.fullmatch(r"(19|20)\d\d", cell) for _, cells in numbers for cell in cells)
    else:
        fractions = sum(len(cells) > 1 and not any(c.lstrip("-").isdigit() for c in cells) for _, cells in numbers)
        unlike = 2 * fractions > len(numbers) and (from_zero or len(series) > 2)
    if unlike or (named and from_zero):
        return "probably names"
    return "probably data" if from_zero and len(series) > 2 else None
