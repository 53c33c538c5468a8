"""A file's rows as text: what delimited text and workbooks have in common."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from plaviz.data.reader.checks import SPARE_CELLS, check_cell_count, check_rough_shape

Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Batch = tuple[pa.Array, Integers]  # a list of cells for each row, and the line on which each row begins

ROW_OF_CELLS = pa.list_(pa.string())


@dataclass(frozen=True)
class Rows:
    """Rows of any length, none of them empty. Each array but `cells` has an entry for each row."""

    cells: pa.Array  # every cell of the file, stripped, one row after another
    starts: Integers  # where in `cells` the row begins
    lengths: Integers
    used: Integers  # its length without the empty cells at its end
    filled: Integers  # how many of its cells are not empty
    lines: Integers  # its place in the file, from 1
    unit: str  # what that place is called: "line", or "row" in a workbook

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, which: slice | Mask) -> Self:
        arrays = ("starts", "lengths", "used", "filled", "lines")
        return replace(self, **{name: getattr(self, name)[which] for name in arrays})

    def row(self, index: int) -> list[str]:
        return self.cells.slice(self.starts[index], self.lengths[index]).to_pylist()

    def column(self, position: int) -> pa.Array:
        """The cells at a position that every row has."""
        return self.cells.take(self.starts + position)

    def place(self, index: int) -> str:
        return f"{self.unit} {self.lines[index]}"

    def is_set_off(self, index: int) -> bool:
        """Whether an empty line comes before this row, in a file that doesn't have one before every row."""
        usual_step = np.diff(self.lines[max(index - 20, 0) : index + 20]).min()
        quoted_breaks = "".join(self.row(index - 1)).count("\n")
        return bool(self.lines[index] - self.lines[index - 1] - quoted_breaks > usual_step)

    def fit(self, width: int) -> Mask:
        """Which rows have `width` cells, not counting empty ones beyond them."""
        return (self.used <= width) & (width <= self.lengths)

    def common_width(self) -> int:
        """The width that most rows fit. A row of one cell has less say, since it may be a title."""
        votes = np.where(self.used > 1, 5, 2)
        size = self.lengths.max() + 2
        fitting = np.cumsum(np.bincount(self.used, votes, size) - np.bincount(self.lengths + 1, votes, size))
        return int(max(np.unique(self.used), key=lambda width: (fitting[width], width)))


def gather(batches: Iterable[Batch], unit: str) -> Rows:
    """Join batches of rows, and stop at the first that passes a limit."""
    texts, shapes = [pa.array([], pa.string())], [np.empty((5, 0), np.int64)]
    row_count = cell_count = 0
    for batch, lines in batches:
        cells = pc.utf8_trim_whitespace(batch.flatten())
        edges = batch.offsets.to_numpy()
        full = np.flatnonzero(pc.binary_length(cells).to_numpy())
        full_before = np.searchsorted(full, edges)
        filled = np.diff(full_before)
        used = np.append(0, full + 1)[full_before[1:]] - edges[:-1]
        shape = np.stack([edges[:-1] + cell_count, np.diff(edges), used, filled, lines])
        texts.append(cells)
        shapes.append(shape[:, filled > 0])

        row_count += int(np.count_nonzero(filled))
        cell_count += len(cells)
        # Empty lines and cells take time and memory too, so they can't go on without end.
        check_rough_shape(row_count, int(np.median(used)))
        check_rough_shape(lines[-1] // 3, 1)
        check_cell_count(cell_count - SPARE_CELLS)
    starts, lengths, used, filled, lines = np.concatenate(shapes, axis=1)
    return Rows(pa.concat_arrays(texts), starts, lengths, used, filled, lines, unit)
