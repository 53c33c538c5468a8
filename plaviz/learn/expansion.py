"""A model's own further features, such as QDA's products. With them it is still weights times features."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from plaviz.learn.arithmetic import Floats, Integers

_FAR = 1_000  # spreads from zero. The square of such a feature would lose its spread to rounding
_SAMPLE = 2_000
_CELLS_AT_ONCE = 2**19
_WIDEST = 500  # with more features, parts would get too short for NumPy


class Indicator(NamedTuple):
    """1 where a feature is at least `low` and below `high`, and otherwise 0."""

    name: str
    feature: int
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Expansion:
    """The run's features, measured from `origin`; then the products of `pairs` of those; then the indicators."""

    origin: Floats
    pairs: Integers
    indicators: tuple[Indicator, ...] = ()

    @property
    def width(self) -> int:
        return len(self.origin) + len(self.pairs) + len(self.indicators)

    def features_of(self, X: Floats) -> Floats:
        features = np.empty((self.width, len(X)))
        moved = np.subtract(X.T, self.origin[:, np.newaxis], out=features[: len(self.origin)])
        for k, (first, second) in enumerate(self.pairs.tolist(), len(moved)):
            np.multiply(moved[first], moved[second], out=features[k])
        for k, (_, j, low, high) in enumerate(self.indicators, len(moved) + len(self.pairs)):
            features[k] = (low <= X[:, j]) & (X[:, j] < high)
        return features.T

    def in_parts(self, X: Floats) -> list[Floats]:
        """Cut the rows into parts whose features take little memory."""
        return np.array_split(X, 1 + len(X) * min(self.width, _WIDEST) // _CELLS_AT_ONCE)


def near_origin(X: Floats) -> Floats:
    """Zero, so that the weights can be read; but for a feature such as a Unix time, a round number among its values."""
    sample = X[:: 1 + len(X) // _SAMPLE]
    centres, spreads = sample.mean(axis=0), sample.std(axis=0)
    steps = 10.0 ** np.floor(np.log10(np.where(spreads > 0, spreads, 1)))
    return np.where((spreads > 0) & (np.abs(centres) > _FAR * spreads), np.round(centres / steps) * steps, 0.0)
