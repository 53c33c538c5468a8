"""Where rows are drawn: on a number line, in the plane, or by their distance to a boundary."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from plaviz.data.datasets import DATASETS
from plaviz.data.recipe import Feature
from plaviz.experiment.prepared import Prepared
from plaviz.figures.style import Spec, axis, named_ticks, plain
from plaviz.learn.arithmetic import Floats, Integers, scores

MAX_DRAWN_ROWS = 2_000
_MAX_DRAWN_CELLS = 200_000
_MAX_HOVER_COLUMNS = 16
_DRAWING_BOARD = 5.0

Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class View:
    kind: Literal["line", "plane", "distance"]
    prepared: Prepared
    features: tuple[Feature, ...]
    titles: tuple[str, str]
    ranges: tuple[Range, Range]  # in a distance view, the first depends on the weights instead
    component: tuple[Floats, Floats] | None  # the training rows' mean and first principal direction
    drawn: Integers  # positions among the training rows followed by the test rows

    @property
    def caption(self) -> str:
        if self.kind != "distance":
            return ""
        return (
            f"{len(self.features):,} features: across is a row's signed distance to that model's boundary, so its "
            "side is the model's answer; up is the training rows' first principal component."
        )

    @property
    def sample_note(self) -> str:
        total = len(self.prepared.train) + len(self.prepared.test)
        if len(self.drawn) == total:
            return ""
        return f"A random {len(self.drawn):,} of the {total:,} rows are drawn; counts are over all of them."

    def rows(self, positions: Integers) -> tuple[Floats, Floats, Integers]:
        """The features, the classes and the problem's own row indexes at these positions."""
        train, test, split = self.prepared.train, self.prepared.test, self.prepared.split
        X, in_train = np.empty((len(positions), len(self.features))), positions < len(train)
        X[in_train], X[~in_train] = train.X[positions[in_train]], test.X[positions[~in_train] - len(train)]
        indexes = np.append(split.train, split.test)[positions]
        return X, self.prepared.problem.y[indexes], indexes

    def place(self, X: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
        if self.component:
            mean, direction = self.component
            across = np.zeros(len(X)) if weights is None else distances(X, weights)
            return across, (X - mean) @ direction
        own_units = [(X[:, j] - feature.offset) / feature.slope for j, feature in enumerate(self.features)]
        return own_units[0], own_units[1] if self.kind == "plane" else _stack(own_units[0])

    def in_picture(self, weights: Floats) -> Floats:
        """(c, a, b) such that the score at the picture's point (x, y) has the sign of c + a·x + b·y."""
        if self.kind == "distance":
            return np.array([0.0, 1, 0] if weights[1:].any() else [weights[0], 0, 0])
        slopes, offsets = np.array([(feature.slope, feature.offset) for feature in self.features]).T
        across_and_up = np.append(weights[1:] * slopes, 0.0)[:2]
        return np.append(weights[0] + weights[1:] @ offsets, across_and_up)

    def across_range(self, many_weights: Floats) -> Range:
        if self.kind != "distance":
            return self.ranges[0]
        X = self.rows(self.drawn)[0]
        reach = max(np.abs(distances(X, weights)).max() for weights in many_weights) or 1.0
        # A round number changes less often, and axes that stay put make runs easier to compare.
        power = 10.0 ** np.floor(np.log10(reach))
        reach = (
            1.04 * power * next(size for size in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12) if size * power >= reach)
        )
        return -reach, reach

    def axes(self, across: Range) -> tuple[Spec, Spec]:
        found = []
        for j, (title, ends) in enumerate(zip(self.titles, (across, self.ranges[1]), strict=True)):
            ranks = self.features[j].ranks if self.kind != "distance" and j < len(self.features) else ()
            found.append(axis(plain(title, 40), range=list(ends), **(named_ticks(ranks) if ranks else {})))
        if self.kind == "line":
            found[1] |= {"visible": False, "fixedrange": True}
        return found[0], found[1]

    def describe(self, indexes: Integers) -> dict[str, list[str]]:
        """The rows' own values by column, for hovering."""
        cells = self.prepared.problem.cells.take(indexes.astype(np.intp))
        return {name: cells.texts(j) for j, name in enumerate(cells.names[:_MAX_HOVER_COLUMNS])}


def distances(X: Floats, weights: Floats) -> Floats:
    length = np.linalg.norm(weights[1:])
    return scores(X, weights) / length if length else np.zeros(len(X))


def make_view(prepared: Prepared, dataset: str, own_units: bool = True) -> View:
    """With `own_units` off, the axes are the scaled features, as the weights see them."""
    features, unit = prepared.recipe.features, DATASETS[dataset].unit
    if not own_units:
        features = tuple(
            each if (each.slope, each.offset) == (1, 0) else Feature(f"{each.name}, scaled", "") for each in features
        )
    names = [f"{each.name} ({unit})" if unit and each.name == each.column else each.name for each in features]
    total = len(prepared.train) + len(prepared.test)
    most = int(np.clip(_MAX_DRAWN_CELLS // len(features), 100, MAX_DRAWN_ROWS))
    drawn = np.arange(total) if total <= most else np.sort(np.random.RandomState(0).choice(total, most, False))
    kind: Literal["line", "plane", "distance"] = "distance"
    titles, component = ("distance to the boundary", "principal component"), None
    if len(features) > 2:
        component = _first_component(prepared.train.X)
    else:
        kind, titles = ("plane", (names[0], names[1])) if len(features) == 2 else ("line", (names[0], ""))
    unranged = View(kind, prepared, features, titles, ((0, 1), (0, 1)), component, drawn)
    x, y = unranged.place(unranged.rows(drawn)[0])
    if dataset == "points" and own_units:
        # A point that is clicked into the margin must not move the axes under the pointer.
        x, y = (
            np.append(each[np.abs(each) > _DRAWING_BOARD * 1.15], [-_DRAWING_BOARD, _DRAWING_BOARD]) for each in (x, y)
        )
    padding = 0.3 if total <= 4 and dataset != "points" else 0.07
    up = (-1.0, max(4.0, y.max() + 1)) if kind == "line" else _padded(y, padding)
    return View(kind, prepared, features, titles, (_padded(x, padding), up), component, drawn)


def _first_component(X: Floats) -> tuple[Floats, Floats]:
    if not np.ptp(X, axis=0).any():
        return X[0], np.zeros(X.shape[1])
    from sklearn.decomposition import PCA

    fitted = PCA(1, random_state=0).fit(X - X[0])  # a column far from 0 would cost PCA its digits
    return fitted.mean_ + X[0], fitted.components_[0]


def _stack(values: Floats) -> Floats:
    """On a number line, rows of one value are piled up so that none hides another."""
    return pd.Series(values).groupby(values).cumcount().to_numpy(float)


def _padded(values: Floats, share: float) -> Range:
    low, high = float(values.min()), float(values.max())
    room = share * (high - low) or share * max(1.0, abs(low))
    return low - room, high + room
