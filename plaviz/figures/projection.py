"""Where examples are drawn, and how a point of the picture becomes features."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np
import pandas as pd

from plaviz.data.datasets import DATASETS
from plaviz.data.feature_map import FeatureMap
from plaviz.data.formulas import Formula
from plaviz.data.preprocessing import Feature
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.experiment.thinning import MAX_DRAWN_EXAMPLES
from plaviz.figures.style import Spec, axis, named_ticks, plain
from plaviz.learn.arithmetic import Examples, Floats, Integers
from plaviz.learn.compiled.speed import scores
from plaviz.learn.expansion import Expansion
from plaviz.learn.kernel import Remembered
from plaviz.learn.recording.fit import Fit
from plaviz.settings import MAX_POINTS, PointClass

_MAX_DRAWN_INPUTS = 200_000
_MAX_DRAWN_FEATURES = 1_000_000
_MAX_HOVER_COLUMNS = 16
_DRAWING_AREA = 5.0
_PADDING = 0.07
_PILE = 0.22  # the height of the highest, beyond a probability of 0 or 1
_MAX_NAMED_ROWS = 12

Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Projection:
    """A number line for one input, their plane for two, and for more each example's distance to the boundary."""

    kind: Literal["line", "plane", "distance"]
    data: Prepared
    drawn: Integers  # positions among the training examples followed by the test examples
    titles: tuple[str, str]
    ranges: tuple[Range, Range] = ((0, 1), (0, 1))  # in a distance projection, the first depends on the weights instead
    inputs: tuple[Feature, ...] = ()  # what the axes show
    feature_map: FeatureMap = FeatureMap(())  # noqa: RUF009 (it is frozen) from those to the features
    formulas: tuple[tuple[Formula, Feature], ...] = ()  # further inputs of that map, which follow from the two axes
    has_equal_axes: bool = False  # unless the view says otherwise
    has_sigmoid: bool = False  # over a number line. The examples then lie at the probabilities 0 and 1
    own_features: Remembered | Expansion | None = None  # of the model whose weights it is given

    @property
    def is_lift(self) -> bool:
        """One input and its square, as a plane in which the boundary is straight."""
        return self.kind == "plane" and len(self.data.preprocessing.features) == 1

    @property
    def is_flat_plane(self) -> bool:
        """Its two axes are the features, so that a linear model's boundary is straight."""
        return self.kind == "plane" and self.is_straight

    @property
    def is_straight(self) -> bool:
        return self.feature_map.is_linear and not self.formulas and not self.own_features

    @property
    def caption(self) -> str:
        return f"{self.on_the_axes} {self.on_the_sample}".strip()

    @property
    def on_the_axes(self) -> str:
        if self.kind == "distance":
            across = "distance to that model's boundary, so its side is the prediction"
            if len(self.data.classes) > 2:
                across = "distance to its boundary with the best other class, so those on the left are misclassified"
            return (
                f"{len(self.data.features):,} features. Each class has a row, and across is an example's {across}. "
                "Examples beyond the window are marked at its edge."
            )
        if self.is_lift:
            return "Squaring lifts the examples onto a parabola, which a straight line can cut twice."
        return ""

    @property
    def on_the_sample(self) -> str:
        if len(self.drawn) == (total := len(self.data.train) + len(self.data.test)):
            return ""
        return f"A random {len(self.drawn):,} of the {total:,} examples are drawn; counts are over all."

    def for_fit(self, fit: Fit) -> "Projection":
        return replace(self, own_features=fit.own_features)

    def with_the_origin(self) -> "Projection":
        across, up = (
            ends if ends[0] < 0 < ends[1] else _padded(np.array([0, *ends]), _PADDING) for ends in self.ranges
        )
        return self if self.kind == "distance" else replace(self, ranges=(across, up))

    def features_of(self, X: Floats) -> Floats:
        return self.own_features.features_of(X) if self.own_features else X

    def _products(self, weights: Floats) -> Floats:
        """w·w′ for each two rows of weights."""
        if isinstance(self.own_features, Remembered):
            return self.own_features.products(weights, self.data.train.X)
        return weights[:, 1:] @ weights[:, 1:].T

    def distances(self, examples: Examples, weights: Floats) -> Floats:
        """Signed distances to the boundary. With many classes, it is the one between the actual and the best other."""
        class_scores, products = scores(self.features_of(examples.X), weights), self._products(weights)
        if len(weights) == 1:
            leads, squares = class_scores[0], products[0, 0]
        else:
            own, each = examples.class_indexes, np.arange(len(examples))
            rival = np.where(examples.targets.T > 0, -np.inf, class_scores).argmax(axis=0)
            leads = class_scores[own, each] - class_scores[rival, each]
            squares = products[own, own] + products[rival, rival] - 2 * products[own, rival]
        return leads / np.sqrt(np.where(squares > 0, squares, 1.0))

    def examples(self, positions: Integers) -> Examples:
        train, test = self.data.train, self.data.test
        X, in_train = np.empty((len(positions), train.width)), positions < len(train)
        X[in_train], X[~in_train] = train.take(positions[in_train]).X, test.take(positions[~in_train] - len(train)).X
        return Examples(X, self.data.problem.y[self.rows(positions)], train.classes)

    def rows(self, positions: Integers) -> Integers:
        """The problem's own row indexes."""
        return np.append(self.data.split.train, self.data.split.test)[positions]

    def place(self, examples: Examples, weights: Floats | None = None) -> tuple[Floats, Floats]:
        if self.kind == "distance":
            across = np.zeros(len(examples)) if weights is None else self.distances(examples, weights)
            return across, examples.class_indexes + np.random.RandomState(0).uniform(-0.35, 0.35, len(examples))
        scaled = self.feature_map.inputs_of(examples.X)
        own_units = [(scaled[:, j] - feature.offset) / feature.slope for j, feature in enumerate(self.inputs)]
        if self.has_sigmoid:
            piled = _stack(own_units[0], examples.y)
            return own_units[0], piled * (_PILE / max(5, piled.max())) * examples.y + examples.class_indexes
        return own_units[0], own_units[1] if self.kind == "plane" else _stack(own_units[0])

    def scores_at(self, across: Floats, up: Floats, weights: Floats) -> Floats:
        """For each row of weights, the scores at these points of the picture; in a distance projection, one row."""
        if self.kind == "distance":
            length = np.sqrt(max(0, self._products(weights)[0, 0])) if len(weights) == 1 else 1.0
            return (across * length if length else np.full(len(across), weights[0, 0]))[np.newaxis]
        scaled = [each.slope * values + each.offset for each, values in zip(self.inputs, (across, up), strict=False)]
        if self.formulas:
            columns = {
                each.name: (x - each.offset) / each.slope for each, x in zip(self.data.free_inputs, scaled, strict=True)
            }
            scaled += [each.slope * formula.compute(columns) + each.offset for formula, each in self.formulas]
        inputs = np.column_stack(scaled)
        found = scores(self.features_of(self.feature_map.transform(np.nan_to_num(inputs))), weights)
        return np.where(np.isnan(inputs).any(axis=1), np.nan, found)  # where a formula has no value

    def across_range(self, many_weights: Iterable[tuple[Fit | None, Floats]]) -> Range:
        """In a distance projection it fits the bulk of the examples under typical weights, each with its model.

        Far examples would squeeze the others.
        """
        if self.kind != "distance":
            return self.ranges[0]
        examples = self.examples(self.drawn)
        sizes = [
            np.abs((self.for_fit(fit) if fit else self).distances(examples, weights)) for fit, weights in many_weights
        ]
        reach = (
            np.median([min(each.max(), 2 * np.quantile(each, 0.85)) for each in sizes if each.any()] or [1.0]) or 1.0
        )
        # A round number changes less often, and axes that stay put make runs easier to compare.
        power = 10.0 ** np.floor(np.log10(reach))
        reach = (
            1.04 * power * next(size for size in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12) if size * power >= reach)
        )
        return (-reach if len(self.data.classes) == 2 else -reach / 2), reach

    def across_ranges(self, by_model: Mapping[str, Sequence[tuple[Fit, Floats]]]) -> dict[str, Range]:
        """The linear models share one. Any other's distances are in another space, so it has its own."""
        others = [name for name, each in by_model.items() if each[0][0].own_features]
        shared = self.across_range(pair for name, each in by_model.items() if name not in others for pair in each)
        return {name: self.across_range(each) if name in others else shared for name, each in by_model.items()}

    def axes(self, across: Range) -> tuple[Spec, Spec]:
        found = []
        for j, (title, ends) in enumerate(zip(self.titles, (across, self.ranges[1]), strict=True)):
            ranks = self.inputs[j].ranks if j < len(self.inputs) else ()
            found.append(axis(plain(title, 40), range=list(ends), **(named_ticks(ranks) if ranks else {})))
        if self.kind == "distance":
            names = self.data.classes if len(self.data.classes) <= _MAX_NAMED_ROWS else ()
            found[1] |= named_ticks(names, 10) | {"showgrid": False, "fixedrange": True}
        elif self.kind == "line":
            found[1] |= {"visible": self.has_sigmoid, "tickvals": [0, 0.5, 1], "fixedrange": True}
        return found[0], found[1]

    def describe(self, positions: Integers) -> dict[str, list[str]]:
        """The examples' own values by column, for hovering."""
        cells = self.data.problem.cells.take(self.rows(positions))
        return {name: cells.texts(j) for j, name in enumerate(cells.names[:_MAX_HOVER_COLUMNS])}


def can_become_points(projection: Projection) -> bool:
    """Whether “Your own points” can hold its examples, or at least the training examples."""
    data = projection.data
    is_small = len(data.train) <= MAX_POINTS and len(data.classes) <= len(get_args(PointClass))
    return is_small and projection.kind == "plane" and not projection.is_lift and not data.problem.formulas


def projection_of(run: Run, own_units: bool = True) -> Projection:
    """With `own_units` off, the axes are the scaled features, as the weights see them."""
    has_probabilities = len(run.data.classes) == 2 and any(each.can_show("probability") for each in run.models.values())
    has_sigmoid = has_probabilities and len(run.data.preprocessing.features) == 1
    return run.cache.call(_make_projection, run.data, run.settings.dataset, own_units, has_sigmoid)


def _make_projection(data: Prepared, dataset: str, own_units: bool, has_sigmoid: bool) -> Projection:
    inputs, total = data.free_inputs, len(data.train) + len(data.test)
    sent = _MAX_DRAWN_INPUTS * (8 if data.preprocessing.is_one_hot.all() else 1)  # a 0 or a 1 takes one byte
    most = min(sent // len(inputs), _MAX_DRAWN_FEATURES // len(data.features))
    most = int(np.clip(most, 100, MAX_DRAWN_EXAMPLES))
    drawn = np.arange(total) if total <= most else np.sort(np.random.RandomState(0).choice(total, most, False))
    if len(inputs) > 2:
        titles = ("distance to the boundary", "class")
        return Projection("distance", data, drawn, titles, ((0, 1), (-0.5, len(data.classes) - 0.5)))

    feature_map, is_scaled = data.feature_map, [(each.slope, each.offset) != (1, 0) for each in inputs]
    if not own_units:
        inputs = tuple(Feature(f"{each.name}, scaled", "") if is_scaled[j] else each for j, each in enumerate(inputs))
    if feature_map.monomials == ((0,), (0, 0)):
        inputs += (Feature(f"{data.features[1]}, after scaling" if is_scaled[0] else data.features[1], ""),)
        feature_map = FeatureMap(((0,), (1,)))
    unit = DATASETS[dataset].unit
    names = [f"{each.name} ({unit})" if unit and each.name == each.column else each.name for each in inputs]
    kind: Literal["line", "plane"] = "plane" if len(inputs) == 2 else "line"
    projection = Projection(kind, data, drawn, (names[0], [*names, ""][1]), inputs=inputs, feature_map=feature_map)
    if computed := data.preprocessing.features[len(data.free_inputs) :]:
        projection = replace(projection, formulas=tuple(zip(data.problem.formulas, computed, strict=True)))
    if kind == "plane" and not own_units:
        projection = replace(projection, has_equal_axes=True)
    elif kind == "plane" and not projection.is_lift:
        # A measured table is stretched to fill the picture once it is scaled, since its units then mean nothing to w.
        shares_a_unit = DATASETS[dataset].is_geometric or bool(unit and not any(is_scaled))
        projection = replace(projection, has_equal_axes=shares_a_unit)
    elif kind == "line" and has_sigmoid:
        projection = replace(projection, titles=(names[0], f"probability of {data.classes[1]}"), has_sigmoid=True)
    x, y = projection.place(projection.examples(drawn))
    padding = 0.3 if total <= 4 else _PADDING
    if dataset == "points" and own_units:
        x, padding = _with_drawing_area(np.append(x, -x)), _PADDING  # equal axes widen it around its middle
        y = _with_drawing_area(y) if kind == "plane" and not projection.is_lift else y
    up = (-1.0, max(4.0, y.max() + 1)) if kind == "line" else _padded(y, padding)
    if projection.has_sigmoid:
        up = _padded(np.array([-_PILE, 1 + _PILE]), _PADDING / 2)
    return replace(projection, ranges=(_padded(x, padding), up))


def _with_drawing_area(values: Floats) -> Floats:
    """A point that is clicked into the margin must not move the axes under the pointer."""
    return np.append(values[np.abs(values) > _DRAWING_AREA * (1 + 2 * _PADDING)], [-_DRAWING_AREA, _DRAWING_AREA])


def _stack(*values: Floats | Integers) -> Floats:
    """On a number line, examples of one value are piled up so that none hides another."""
    return pd.Series(values[0]).groupby(list(values)).cumcount().to_numpy(float)


def _padded(values: Floats, share: float) -> Range:
    low, high = float(values.min()), float(values.max())
    room = share * (high - low) or share * max(1.0, abs(low))
    return low - room, high + room
