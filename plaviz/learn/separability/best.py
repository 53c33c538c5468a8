"""The best line so far. Whoever proposes a line, its errors are counted here, on the rows."""

import time

import numpy as np
from scipy.linalg import norm

from plaviz.learn.arithmetic import Floats, scores
from plaviz.learn.separability.margin import widen
from plaviz.learn.separability.rounding import score_error, sides


class BestLine:
    """Begins by calling every row the larger class, and takes lines that are clear of all the rows."""

    def __init__(self, X: Floats, y: Floats) -> None:
        self.X, self.y = X, y
        self.line = np.r_[1.0 if y.sum() >= 0 else -1.0, np.zeros(X.shape[1])]
        self.errors = int((y != self.line[0]).sum())

    def offer(self, line: Floats) -> None:
        """Keep the line, slid to its best place or as it is, if it makes fewer errors."""
        if line[1:].any() and self.errors:
            self._keep(_slid(self.X, self.y, line), self.errors - 1)
            self._keep(line, self.errors - 1)

    def centre(self, others: list[Floats], deadline: float) -> None:
        """Of the lines that split the rows like this one or the others, keep the one with the most room.

        Room is measured as it is drawn, with each column's range as its unit.
        """
        low, span = self.X.min(axis=0), np.ptp(self.X, axis=0)
        # Rows this small need large weights, beside which the bias hardly counts in the margin.
        unit = 100 * np.where(span > 0, span, 1.0)
        drawn, most_room = (self.X - low) / unit, 0.0
        for line in [self.line, *others]:
            if time.monotonic() >= deadline:
                break
            split, in_units = sides(self.X, line), np.r_[line[0] + line[1:] @ low, line[1:] * unit]
            if np.ptp(split) == 2 and (sides(drawn, in_units) * split > 0).all():
                widest, _ = widen(drawn, split, in_units, deadline)
                room, slopes = (split * scores(drawn, widest)).min(), widest[1:] / unit
                centred = np.r_[widest[0] - slopes @ low, slopes] / norm(slopes)
                if room > most_room and self._keep(centred, self.errors):
                    most_room = room

    def follow_luck(self, line: Floats, errors: int) -> None:
        """Match a line whose count is owed to rounding: it splits rows that lie on it, on paper.

        There may be no float between their scores. A multiple of the line rounds differently, so try some.
        """
        for factor in np.linspace(1, 2, max(1, min(1000, 10**8 // self.X.size)), endpoint=False):
            products = scores(self.X, np.r_[0.0, factor * line[1:]])
            for bias in factor * line[0] + np.spacing(factor * line[0]) * np.arange(-2, 3):
                margins = self.y * (products + bias)
                if margins.all() and (wrong := int((margins < 0).sum())) < self.errors:
                    self.line, self.errors = np.r_[bias, factor * line[1:]], wrong
            if self.errors <= errors:
                return

    def _keep(self, line: Floats, most_errors: int) -> bool:
        split = sides(self.X, line)
        errors = int((split != self.y).sum())
        if errors > most_errors or not split.all():
            return False
        self.line, self.errors = line, errors
        return True


def _slid(X: Floats, y: Floats, line: Floats) -> Floats:
    """The line, or its opposite, moved to the middle of the widest gap that has the fewest errors."""
    line = np.r_[0.0, line[1:] / norm(line[1:])]
    positions = scores(X, line)
    order = np.argsort(positions)
    # The bias that is yet to come is as large as the other terms, and doubles the rounding.
    positions, reach = positions[order], 2 * score_error(X, np.r_[np.finfo(float).tiny, line[1:]])[order]
    gaps = np.diff(positions) - 2 * np.maximum(reach[:-1], reach[1:])
    wrong = (y < 0).sum() + np.cumsum(y[order])[:-1]
    errors = np.where(gaps > 0, np.minimum(wrong, len(y) - wrong), len(y))
    cut = np.argmax(np.where(errors == errors.min(), gaps, -np.inf))
    line[0] = -(positions[cut] + positions[cut + 1]) / 2
    return line if wrong[cut] == errors[cut] else -line
