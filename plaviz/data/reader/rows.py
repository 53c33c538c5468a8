"""A file's rows as text: what all formats have in common."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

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
Batch = tuple[pa.Array, Integers]  # a list of cells for each row, and the line on which each row begins


@dataclass(frozen=True)
class Rows:
    """Rows of any length, none of them empty. The arrays of integers have an entry for each row."""

    cells: pa.Array  # every cell of the file, stripped, one row after another
    starts: Integers  # where in `cells` the row begins
    lengths: Integers
    used: Integers  # its length without the empty cells at its end
    filled: Integers  # how many of its cells are not empty
    lines: Integers  # its place in the file, from 1
    unit: str = "line"  # what that place is called
    spaces: bool = False  # whether spaces separate the cells, so that any sentence looks like a row
    stored: Floats | None = None  # for each cell, the number that a workbook stores there, or NaN

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, which: slice | Mask) -> Self:
        arrays = ("starts", "lengths", "used", "filled", "lines")
        return replace(self, **{name: getattr(self, name)[which] for name in arrays})

    def __str__(self) -> str:
        """The places of the first few rows, each with the beginning of its text."""
        texts = [quoted(" ".join(self.row(index)[:50])) for index in range(min(3, len(self)))]
        return some([f"{self.place(index)} ({text})" for index, text in enumerate(texts)], len(self))

    def row(self, index: int) -> list[str]:
        return self.cells.slice(self.starts[index], self.lengths[index]).to_pylist()

    def column(self, position: int) -> pa.Array:
        return self.cells.take(self.starts + position)

    def place(self, index: int) -> str:
        return f"{self.unit} {self.lines[index]}"

    def fit(self, width: int) -> Mask:
        """Which rows have `width` cells, not counting empty ones beyond them."""
        return (self.used <= width) & (width <= self.lengths)

    def sample(self, width: int) -> list[list[str]]:
        """The first rows of that width."""
        indices = np.flatnonzero(self[:2000].fit(width))[: min(200, 10_000 // width + 2)]
        return [self.row(int(index))[:width] for index in indices]

    def common_width(self) -> int:
        """The width that most rows fit. A row of one cell has less say, since it may be a title."""
        votes, size = np.where(self.used > 1, 5, 2), self.lengths.max() + 2
        fitting = np.cumsum(np.bincount(self.used, votes, size) - np.bincount(self.lengths + 1, votes, size))
        return int(max(np.unique(self.used), key=lambda width: (fitting[width], width)))


def gather(batches: Iterable[Batch]) -> Rows:
    """Join batches of rows, and stop at the first that passes a limit."""
    texts, shapes, row_count, cell_count = [pa.array([], pa.string())], [np.empty((5, 0), np.int64)], 0, 0
    for batch, lines in batches:
        cells, edges = pc.utf8_trim_whitespace(batch.flatten()), batch.offsets.to_numpy()
        full = np.flatnonzero(pc.binary_length(cells).to_numpy())
        full_before = np.searchsorted(full, edges)
        filled = np.diff(full_before)
        used = np.append(0, full + 1)[full_before[1:]] - edges[:-1]
        shapes.append(np.stack([edges[:-1] + cell_count, np.diff(edges), used, filled, lines])[:, filled > 0])
        texts.append(cells)
        row_count, cell_count = row_count + shapes[-1].shape[1], cell_count + len(cells)
        if cell_count > 200_000:  # empty cells cost time too, so they count in part
            check_rough_shape(row_count, int(np.median(used)), cells=cell_count)
    return Rows(pa.concat_arrays(texts), *np.concatenate(shapes, axis=1))


def batched(numbered: NumberedRows) -> Iterator[Batch]:
    """Python's strings are large, so they move to Arrow a few at a time."""
    rows, lines, size = [], [], 0
    for line, row in numbered:
        rows.append(row or [""])
        lines.append(line)
        if (size := size + len(row) + 1) > 20_000:
            yield pa.array(rows), np.array(lines)
            rows, lines, size = [], [], 0
    if rows:
        yield pa.array(rows), np.array(lines)
