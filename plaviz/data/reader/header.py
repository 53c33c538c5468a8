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
    numbers = [(name, cells) for name, cells in columns if is_number(name)]
    words = [(name, cells) for name, cells in columns if not is_number(name)]
    if not below or not columns:
        return Verdict(bool(words) and not numbers, sure=True)

    # A word above numbers or dates is a name. A word that is like the cells below it is not.
    names = sum(_mostly_digits(cells) and not _is_like(name, cells) for name, cells in words)
    values = sum(_is_like(name, cells) for name, cells in words)
    if numbers:
        if not values and (verdict := _judge_series(numbers, named=bool(names) or not first[0])):
            return verdict
        return Verdict(names >= len(numbers) + values, sure=not names)
    if names:
        return Verdict(names >= values, sure=names > values)
    if values:
        return Verdict(2 * values < len(words), sure=2 * values > len(words))
    return Verdict(True, sure=sum(len(cells) >= 2 * len(set(cells)) > 0 for _, cells in words) >= 2)


def lacks_name_of_row_labels(first: list[str], below: Rows, width: int) -> bool:
    """Whether `first` is a header as R writes it, with no name above the row names."""
    if len(first) != width - 1 or len(below) < 2 or any(map(is_number, first)):
        return False
    labels = below[:1000].column(0).to_pylist()
    return (
        len(set(labels)) == len(labels)
        and all(label.isdigit() or not is_number(label) for label in labels)
        and np.median(below.used) == width
    )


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
    steps = set(np.diff(series))
    if len(steps) > 1 or min(steps) <= 0:
        return None
    if series[0] >= 1900 and series[-1] <= 2100:
        unlike = not any(re.fullmatch(r"(19|20)\d\d", cell) for _, cells in numbers for cell in cells)
    else:
        fractions = sum(all(not cell.lstrip("-").isdigit() for cell in cells) for _, cells in numbers)
        unlike = 2 * fractions > len(numbers) and (series[0] == 0 or len(series) > 2)
    if unlike or (named and len(series) > 1 and series[0] <= 1):
        return Verdict(True, sure=False)
    return Verdict(False, sure=False) if series[0] == 0 and len(series) > 2 else None
