"""A file's rows as text: what delimited text, workbooks and ARFF have in common."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from plaviz.data.reader.checks import check_rough_shape
from plaviz.data.reader.messages import quoted, some

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
NumberedRows = Iterable[tuple[int, list[str]]]


class RawColumn(NamedTuple):
    cells: pa.Array  # stripped text; or numbers, if the file stores the whole column so
    lines: Integers
    unit: str = "row"
    stored: Floats | None = None  # the number that a workbook stores in each cell, or NaN


class RowBlock(NamedTuple):
    """Rows of one length."""

    cells: pa.Array
    lines: Integers  # on which each row begins
    is_by_column: bool = False


@dataclass(frozen=True)
class Rows:
    """Rows of any length, none of them empty. The arrays of integers have an entry for each row."""

    cells: pa.Array  # every cell of the file, stripped
    starts: Integers  # where in `cells` the row begins
    strides: Integers  # how far apart its cells are there
    lengths: Integers
    used: Integers  # its length without the empty cells at its end
    filled: Integers  # how many of its cells are not empty
    lines: Integers  # its place in the file, from 1
    unit: str = "line"  # what that place is called
    spaces: bool = False  # whether spaces separate the cells, so that any sentence looks like a row
    stored: Floats | None = None  # for each of `cells`

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, which: slice | Mask | Integers) -> Self:
        arrays = ("starts", "strides", "lengths", "used", "filled", "lines")
        return replace(self, **{name: getattr(self, name)[which] for name in arrays})

    def __str__(self) -> str:
        """The places of the first few rows, each with the beginning of its text."""
        texts = [quoted(" ".join(self.row(index)[:50])) for index in range(min(3, len(self)))]
        return some([f"{self.place(index)} ({text})" for index, text in enumerate(texts)], len(self))

    def row(self, index: int) -> list[str]:
        return self.cells.take(self.starts[index] + self.strides[index] * np.arange(self.lengths[index])).to_pylist()

    def column(self, position: int) -> RawColumn:
        if self._is_by_column and self.stored is None:
            cells = self.cells.slice(self.starts[0] + self.strides[0] * position, len(self))
            return RawColumn(pa.concat_arrays([cells]), self.lines, self.unit)  # Arrow 18's if_else garbles a slice
        places = self.starts + self.strides * position
        stored = None if self.stored is None else self.stored[places]
        return RawColumn(self.cells.take(places), self.lines, self.unit, stored)

    @cached_property
    def _is_by_column(self) -> bool:
        """Whether each column's cells lie one after the other."""
        return len(self) > 0 and bool((np.diff(self.starts) == 1).all() and (self.strides == self.strides[0]).all())

    def place(self, index: int) -> str:
        return f"{self.unit} {self.lines[index]}"

    def fit(self, width: int) -> Mask:
        """Which rows have `width` cells, not counting empty ones beyond them."""
        return (self.used <= width) & (width <= self.lengths)

    def sample(self, width: int) -> list[list[str]]:
        """The first rows of that width."""
        rows = self[np.flatnonzero(self[:2000].fit(width))[: min(200, 10_000 // width + 2)]]
        cells = self.cells.take((rows.starts[:, None] + rows.strides[:, None] * np.arange(width)).ravel())
        return cells.to_numpy(zero_copy_only=False).reshape(-1, width).tolist()

    def common_width(self) -> int:
        """The width that most rows fit. A row of one cell has less say, since it may be a title."""
        votes, size = np.where(self.used > 1, 5, 2), self.lengths.max() + 2
        fitting = np.cumsum(np.bincount(self.used, votes, size) - np.bincount(self.lengths + 1, votes, size))
        return int(max(np.flatnonzero(np.bincount(self.used)), key=lambda width: (fitting[width], width)))


def gather(blocks: Iterable[RowBlock]) -> Rows:
    """Join them in the order of their lines, and stop at the first that passes a limit."""
    texts, shapes, row_count, cell_count = [], [], 0, 0
    for untrimmed, lines, is_by_column in blocks:
        cells, height = _trimmed(untrimmed), len(lines)
        width = len(cells) // height
        used, filled = _count_filled(cells, height, is_by_column)
        to_next_row, stride = (1, height) if is_by_column else (width, 1)
        shape = np.broadcast_arrays(cell_count + to_next_row * np.arange(height), stride, width, used, filled, lines)
        shapes.append(np.stack(shape))
        texts.append(cells)
        row_count, cell_count = row_count + int(np.count_nonzero(filled)), cell_count + len(cells)
        check_rough_shape(row_count, 0, cells=cell_count)  # empty cells cost time too, so they count in part
    if len(texts) == 1:  # the usual file, which is large enough not to be copied
        rows = Rows(texts[0], *shapes[0])
        return rows if rows.filled.all() else rows[rows.filled > 0]
    rows = Rows(
        pa.concat_arrays([pa.array([], pa.string()), *texts]), *np.hstack([np.empty((6, 0), np.int64), *shapes])
    )
    order = np.argsort(rows.lines, kind="stable")
    return rows[order[rows.filled[order] > 0]]


def _trimmed(cells: pa.Array) -> pa.Array:
    """Most files of numbers have no space at all. As signed bytes, all kinds of space are 32 or less."""
    characters = np.frombuffer(cells.buffers()[2], np.int8)
    return cells if characters.min(initial=127) > ord(" ") else pc.utf8_trim_whitespace(cells)


def _count_filled(cells: pa.Array, height: int, is_by_column: bool) -> tuple[Integers, Integers]:
    """For each row, its length up to the last cell that is not empty, and the number of such cells."""
    offsets = np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)
    is_full = (offsets[1:] > offsets[:-1]).reshape(height, -1, order="F" if is_by_column else "C")
    width = is_full.shape[1]
    used, ends_early = np.full(height, width), ~is_full[:, -1]
    used[ends_early] -= is_full[ends_early, ::-1].argmax(axis=1)
    return used, is_full.sum(axis=1, dtype=np.int32)


def in_blocks(numbered: NumberedRows) -> Iterator[RowBlock]:
    """Rows of one length. Python's strings are large, so they move to Arrow a few at a time."""
    cells, lines = list[str](), []
    for line, row in numbered:
        cells += row
        lines.append(line)
        if len(cells) > 20_000:
            yield RowBlock(pa.array(cells), np.array(lines))
            cells, lines = [], []
    if cells:
        yield RowBlock(pa.array(cells), np.array(lines))
