"""Decides whether a row names the columns, by comparing it with the rows below."""

import re
from dataclasses import dataclass

import numpy as np

from plaviz.data.reader.columns import PLACEHOLDER
from plaviz.data.reader.numbers import is_number
from plaviz.data.reader.rows import Rows


@dataclass(frozen=True)
class Verdict:
    is_header: bool
    sure: bool


def judge_header(first: list[str], below: list[list[str]], markers: tuple[str, ...]) -> Verdict:
    def says_something(cell: str) -> bool:
        return bool(cell) and cell not in markers and not re.match(PLACEHOLDER, cell)

    columns = [
        (name, [row[position] for row in below if says_something(row[position])])
        for position, name in enumerate(first)
        if says_something(name)
    ]
    numbers = [(name, cells) for name, cells in columns if _is_figure(name, cells)]
    words = [(name, cells) for name, cells in columns if not _is_figure(name, cells)]
    if not below or not columns:
        return Verdict(bool(words) and not numbers, sure=True)

    # A word above numbers or dates is a name. A word that is like the cells below it is not.
    names = sum(_mostly_digits(cells) and not _is_like(name, cells) for name, cells in words)
    values = sum(_is_like(name, cells) for name, cells in words)
    if numbers:
        if not values and (verdict := _judge_series(numbers, names > 0 or not first[0])):
            return verdict
        return Verdict(names >= len(numbers) + values, sure=not names)
    if names:
        return Verdict(names >= values, sure=names > values)
    if values:
        return Verdict(2 * values < len(words), sure=2 * values > len(words))
    if not all(map(says_something, first[1:])) and any(is_number(cell) for cell in below[0][1:]):
        return Verdict(False, sure=False)  # a row whose numbers are missing
    return Verdict(True, sure=sum(len(cells) >= 2 * len(set(cells)) > 0 for _, cells in words) >= 2)


def lacks_name_of_row_labels(first: list[str], below: Rows, width: int) -> bool:
    """Whether `first` is a header as R writes it, with no name above the row names."""
    if width < 3 or len(first) != width - 1 or len(below) < 2 or any(map(is_number, first)):
        return False
    labels = below[:1000].column(0).to_pylist()
    return (
        len(set(labels)) == len(labels)
        and all(label.isdigit() or not is_number(label) for label in labels)
        and np.median(below.used) == width
    )


def _is_figure(cell: str, cells: list[str]) -> bool:
    """A number, or a date or time like those below it."""
    return is_number(cell) or (cell[0].isdigit() and _is_like(cell, cells))


def _mostly_digits(cells: list[str]) -> bool:
    return 2 * sum(is_number(cell) or cell[0].isdigit() for cell in cells) > len(cells)


def _is_like(word: str, cells: list[str]) -> bool:
    """Whether the word comes again below, or its pattern of digits does, as with dates and codes."""
    pattern = re.sub(r"\d+", "0", word)
    return any(re.sub(r"\d+", "0", cell) == pattern for cell in cells)


def _judge_series(numbers: list[tuple[str, list[str]]], named: bool) -> Verdict | None:
    """Numbers can be names too: years, or the 0, 1, 2, … that pandas writes."""
    if len(numbers) < 2 or not all(re.fullmatch("[0-9]{1,4}", name) for name, _ in numbers):
        return None
    series = np.array([int(name) for name, _ in numbers])
    if np.diff(series).min() <= 0:
        return None
    counts_from_zero = np.array_equal(series, np.arange(len(series)))
    if series[0] >= 1900 and series[-1] <= 2100:
        unlike = not any(re.fullmatch(r"(19|20)\d\d", cell) for _, cells in numbers for cell in cells)
    else:
        fractions = sum(len(cells) > 1 and not any(map(_is_whole, cells)) for _, cells in numbers)
        unlike = 2 * fractions > len(numbers) and (counts_from_zero or len(series) > 2)
    if unlike or (named and counts_from_zero):
        return Verdict(True, sure=False)
    return Verdict(False, sure=False) if counts_from_zero and len(series) > 2 else None


def _is_whole(cell: str) -> bool:
    return cell.lstrip("-").isdigit()
