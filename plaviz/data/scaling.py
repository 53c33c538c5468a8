"""Standardising and min-max scaling.

They give the bits of scikit-learn's scalers, which take longer to check a fold than to scale it. And those take a
column for constant if its range is tiny, or small beside its mean, so their result depends on the column's unit.
"""

import numpy as np
from numpy.typing import NDArray

from plaviz.data.limits import MAX_MAGNITUDE

_ROUNDING = 10 * np.finfo(float).eps  # values that differ by this share of their size count as equal
_FAR = 1e6  # a column this many ranges away from zero loses digits in scaling, unless it is moved first
_TINY = 1e-50  # the squares of a smaller range could underflow
BLOCK_CELLS = 2**17  # so many stay in the processor's cache from one operation to the next

_Floats = NDArray[np.float64]


def is_constant(low: _Floats, high: _Floats) -> NDArray[np.bool_]:
    return high - low <= _ROUNDING * np.abs(low)


class Scaler:
    """Min-max scaling to `ends`, or else standardising. `low` and `high` are each training column's extremes."""

    def __init__(self, training: _Floats, low: _Floats, high: _Floats, ends: tuple[float, float] | None) -> None:
        self._low, self._high, self._is_minmax = low, high, ends is not None
        constant = is_constant(low, high)
        ranges = np.where(constant, 1, high - low)
        self._noisy = np.flatnonzero(constant & (low < high))
        self._origin = np.where(np.abs(low) > _FAR * ranges, low, 0)
        # Dividing by a power of two rounds nothing.
        self._unit = np.where(ranges < _TINY, np.ldexp(0.5, np.frexp(ranges)[1]), 1)
        self._is_moved = bool(len(self._noisy) or self._origin.any() or (self._unit != 1).any())
        if ends:
            least, most = self._moved(np.array([low, high]))
            self._scale = (ends[1] - ends[0]) / np.where(constant, 1, most - least)
            self._shift = ends[0] - least * self._scale
        else:
            self._shift, deviations = _means_and_deviations(self._moved(training))
            self._scale = np.where(constant, 1, deviations)

    @np.errstate(over="ignore")
    def transform(self, matrix: _Floats) -> _Floats:
        if self._is_minmax:
            scaled = self._moved(matrix) * self._scale
            scaled += self._shift
        else:
            scaled = self._moved(matrix) - self._shift
            scaled /= self._scale
        return scaled.clip(-MAX_MAGNITUDE, MAX_MAGNITUDE, out=scaled)  # a test example may be far outside a tiny range

    @np.errstate(over="ignore")
    def slopes_and_offsets(self) -> tuple[_Floats, _Floats]:
        if self._is_minmax:
            slopes, offsets = self._scale, self._shift
        else:
            slopes, offsets = 1 / self._scale, -self._shift / self._scale
        return slopes / self._unit, offsets - slopes * (self._origin / self._unit)

    def _moved(self, matrix: _Floats) -> _Floats:
        """The columns, shifted near zero and rescaled if their range is tiny."""
        if not self._is_moved:
            return matrix
        moved = matrix - self._origin
        for j in self._noisy:  # rounding errors must not be scaled up
            moved[(self._low[j] < matrix[:, j]) & (matrix[:, j] <= self._high[j]), j] = self._low[j] - self._origin[j]
        moved /= self._unit
        return moved


def _means_and_deviations(matrix: _Floats) -> tuple[_Floats, _Floats]:
    """Each column's mean and standard deviation, by the corrected two-pass algorithm."""
    n, step = len(matrix), max(1, BLOCK_CELLS // len(matrix))
    means, squares = np.empty((2, matrix.shape[1]))
    for columns in (slice(first, first + step) for first in range(0, len(means), step)):
        block = np.asfortranarray(matrix[:, columns])  # NumPy's order of adding depends on the layout
        means[columns] = block.sum(axis=0) / n
        centred = block - means[columns]
        correction = centred.sum(axis=0) ** 2 / n
        squares[columns] = np.square(centred, out=centred).sum(axis=0) - correction
    return means, np.sqrt(squares.clip(0) / n)
