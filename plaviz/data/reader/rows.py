"""A file's rows as text: what delimited text, workbooks and ARFF have in common."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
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


class Block(NamedTuple):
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
        places = self.starts + self.strides * position
        stored = None if self.stored is None else self.stored[places]
        return RawColumn(self.cells.take(places), self.lines, self.unit, stored)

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
        return int(max(np.unique(self.used), key=lambda width: (fitting[width], width)))


def gather(blocks: Iterable[Block]) -> Rows:
    """Join them in the order of their lines, and stop at the first that passes a limit."""
    texts, shapes, row_count, cell_count = [pa.array([], pa.string())], [np.empty((6, 0), np.int64)], 0, 0
    for untrimmed, lines, is_by_column in blocks:
        cells, height = pc.utf8_trim_whitespace(untrimmed), len(lines)
        is_full = pc.binary_length(cells).to_numpy().reshape(height, -1, order="F" if is_by_column else "C") > 0
        filled, width = is_full.sum(axis=1), is_full.shape[1]
        used = width - is_full[:, ::-1].argmax(axis=1)
        to_next_row, stride = (1, height) if is_by_column else (width, 1)
        shape = np.broadcast_arrays(cell_count + to_next_row * np.arange(height), stride, width, used, filled, lines)
        shapes.append(np.stack(shape)[:, filled > 0])
        texts.append(cells)
        row_count, cell_count = row_count + shapes[-1].shape[1], cell_count + len(cells)
        check_rough_shape(row_count, 0, cells=cell_count)  # empty cells cost time too, so they count in part
    rows = Rows(pa.concat_arrays(texts), *np.concatenate(shapes, axis=1))
    return rows[np.argsort(rows.lines, kind="stable")]


def in_blocks(numbered: NumberedRows) -> Iterator[Block]:
    """Rows of one length. Python's strings are large, so they move to Arrow a few at a time."""
    cells, lines = list[str](), []
    for line, row in numbered:
        cells += row
        lines.append(line)
        if len(cells) > 20_000:
            yield Block(pa.array(cells), np.array(lines))
            cells, lines = [], []
    if cells:
        yield Block(pa.array(cells), np.array(lines))
