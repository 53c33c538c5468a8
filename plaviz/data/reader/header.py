"""Decides whether a row names the columns, by comparing it with the rows below."""

import re
from typing import Literal

from plaviz.data.reader.numbers import PLACEHOLDER, is_number
from plaviz.data.reader.options import ReadOptions
from plaviz.data.reader.rows import Rows

Role = Literal["names", "probably names", "probably data", "data"]


def role_of(rows: Rows, width: int, options: ReadOptions) -> Role:
    def says_something(cell: str) -> bool:
        return bool(cell) and cell not in options.missing and not re.match(PLACEHOLDER, cell)

    first, *below = rows.sample(width)
    numbers: list[tuple[str, list[str]]] = []
    words = names = values = 0
    repeating = 0  # columns of categories or of sentences, in which a short word that never comes again stands out
    for top, *cells in zip(first, *below, strict=True):
        if not says_something(top):
            continue
        cells = list(filter(says_something, cells))
        # A word is a value if it comes again below, or its pattern of digits does, as with dates and codes.
        is_alike = re.sub(r"\d+", "0", top) in {re.sub(r"\d+", "0", cell) for cell in cells}
        if is_number(top) or (top[0].isdigit() and is_alike):
            numbers.append((top, cells))
        else:
            words, values = words + 1, values + is_alike
            names += not is_alike and 2 * sum(is_number(cell) or cell[0].isdigit() for cell in cells) > len(cells)
            is_short = " " not in top and 2 * sum(len(cell) > 2 * len(top) for cell in cells) > len(cells)
            repeating += is_short or len(cells) >= 2 * len(set(cells)) > 0

    if not below or not words + len(numbers):
        return "names" if words and not numbers else "data"
    if numbers:
        if not values and (role := _role_of_series(numbers, named=names > 0 or not first[0])):
            return role
        return "data" if not names else "probably names" if names >= len(numbers) + values else "probably data"
    if names:
        return "names" if names > values else "probably names" if names == values else "probably data"
    if values:
        return "data" if 2 * values > words else "probably names" if 2 * values < words else "probably data"
    if not all(map(says_something, first[1:])) and any(map(is_number, below[0][1:])):
        return "probably data"  # a row whose numbers are missing
    return "names" if repeating >= 2 else "probably names"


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
