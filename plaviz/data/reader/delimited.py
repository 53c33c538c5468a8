"""Splits delimited text into rows of cells."""

import csv
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from plaviz.data import limits
from plaviz.data.reader.checks import SPARE_CELLS, check_cell_count, check_rough_shape
from plaviz.data.reader.options import Separator
from plaviz.data.reader.rows import ROW_OF_CELLS, Batch, Rows, gather
from plaviz.errors import InputError

# The rarer a character is inside cells, the earlier it comes: the first wins a tie.
DELIMITERS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "spaces": " "}
BLOCK_CHARACTERS = 2**20
LONGEST_BLOCK = 5 * 2**20


def blocks_of_lines(text: str, skip: int = 0) -> Iterator[list[str]]:
    """The lines after the first `skip`, a block at a time, so that they are never all in memory."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK_CHARACTERS)
        end = len(text) if end < 0 else end
        if end - start > LONGEST_BLOCK:
            line = text.count("\n", 0, end) + 1
            raise InputError(
                f"Line {line} is too long for a row, which may have {limits.MAX_COLUMNS:,} columns. "
                "Put each row on a line of its own."
            )
        lines = text[start:end].split("\n")
        if skip < len(lines):
            yield lines[skip:]
        start, skip = end + 1, max(skip - len(lines), 0)


def split(text: str, separator: Separator, skip: int = 0) -> Rows:
    delimiter = DELIMITERS[separator]
    if delimiter != " " and '"' not in text:  # then the cells can be counted before they are split
        check_cell_count(text.count(delimiter) - SPARE_CELLS)
    return gather(_batches(blocks_of_lines(text, skip), delimiter, skip), "line")


def _batches(blocks: Iterator[list[str]], delimiter: str, lines_before: int) -> Iterator[Batch]:
    if delimiter == " ":
        blocks = ([line.replace("\t", " ").strip() for line in lines] for lines in blocks)
    for lines in blocks:
        # Arrow splits several times as fast as csv, but knows no quotes.
        plain = _without_needless_quotes(pa.array(lines, pa.string()), delimiter)
        if plain is None:
            yield _split_quoted(lines, blocks, delimiter, lines_before)
        else:
            rows = pc.ascii_split_whitespace(plain) if delimiter == " " else pc.split_pattern(plain, delimiter)
            yield rows, np.arange(len(lines)) + lines_before + 1
        lines_before += len(lines)


def _without_needless_quotes(lines: pa.Array, delimiter: str) -> pa.Array | None:
    """The lines without their quotes, or None if one of those matters."""
    if not pc.any(pc.match_substring(lines, '"')).as_py():
        return lines
    text = f'[^"{delimiter}]'
    cell = f'(?:{text}*|"{text}{"+" if delimiter == " " else "*"}")'
    if pc.all(pc.match_substring_regex(lines, f"^{cell}(?:[{delimiter}]{cell})*$")).as_py():
        return pc.replace_substring(lines, '"', "")
    return None


def _split_quoted(lines: list[str], later: Iterator[list[str]], delimiter: str, lines_before: int) -> Batch:
    """A quoted cell may hold line breaks, so this adds later blocks to `lines` while one is open."""

    def feed() -> Iterator[str]:
        yield from (line + "\n" for line in lines[:])
        for block in chain(later, [[""]]):
            check_rough_shape(len(lines) // 3, 1)
            lines.extend(block)
            yield from (line + "\n" for line in block)

    reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True)
    rows, starts = [], []
    while (start := reader.line_num) < len(lines):
        try:
            rows.append(next(reader))
            if reader.line_num > start + 1:  # make sure that no stray quote has swallowed rows
                joined = lines[start : reader.line_num]
                list(csv.reader(joined, delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error as error:
            raise InputError(
                f"Line {lines_before + start + 1} has a quote that is not closed, or a cell of more than "
                f"{csv.field_size_limit():,} characters. Correct that line."
            ) from error
        starts.append(start)
    return pa.array(rows, ROW_OF_CELLS), np.array(starts) + lines_before + 1
