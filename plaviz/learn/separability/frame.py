"""Coordinates without units or offsets, in which a solver's tolerances mean the same for every table."""

from dataclasses import dataclass, replace

import numpy as np

from plaviz.learn.arithmetic import Floats


def signed_rows(X: Floats, y: Floats, bias: bool = True) -> Floats:
    """z = y·(1, x), so that a row is right when z·w > 0. Without a bias, the 1 is a 0."""
    return y[:, None] * np.column_stack([np.full(len(X), float(bias)), X])


@dataclass(frozen=True)
class Frame:
    bias: bool
    centre: Floats
    scale: Floats
    stretch: Floats | None = None

    @classmethod
    def around(cls, X: Floats, bias: bool = True) -> "Frame":
        """Medians, so that one far row doesn't squeeze the others into a point."""
        centre = np.sort(X, axis=0)[len(X) // 2] if bias else np.zeros(X.shape[1])
        distances = np.sort(np.abs(X - centre), axis=0)
        middle_of_nonzero = (len(X) - 1 + (distances == 0).sum(axis=0)) // 2
        spread = distances[middle_of_nonzero, np.arange(X.shape[1])]
        spread = np.where(spread > 0, spread, np.where(centre == 0, 1.0, np.abs(centre)))
        # Dividing by a power of two rounds nothing.
        return cls(bias, centre, np.ldexp(1.0, np.frexp(np.maximum(spread, 1e-150))[1] - 1))

    def rows(self, X: Floats, y: Floats) -> Floats:
        Z = signed_rows((X - self.centre) / self.scale, y, self.bias)
        return Z if self.stretch is None else Z @ self.stretch

    def weights(self, in_frame: Floats) -> Floats:
        """The same line, in the columns' own units."""
        unstretched = in_frame if self.stretch is None else self.stretch @ in_frame
        slopes = unstretched[1:] / self.scale
        return np.r_[unstretched[0] - slopes @ self.centre if self.bias else 0.0, slopes]

    def magnified(self, Z: Floats) -> "Frame":
        """Stretch the directions in which the rows Z of this frame are thin, by up to 10,000."""
        _, widths, directions = np.linalg.svd(Z)
        widths = np.pad(widths, (0, len(directions) - len(widths)))
        stretch = directions.T / np.maximum(widths, 1e-4)
        return replace(self, stretch=stretch if self.stretch is None else self.stretch @ stretch)
