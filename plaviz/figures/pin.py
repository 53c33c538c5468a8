"""What is kept of a pinned run: enough to draw it faintly, and none of its rows."""

from dataclasses import dataclass

from plaviz.experiment.result import Result
from plaviz.figures.trend import Curves
from plaviz.figures.view import View
from plaviz.settings import Settings


@dataclass(frozen=True, eq=False)
class Pin:
    settings: Settings
    axes: object
    lines: list[list[float]]  # the perceptron's and the pocket's, in the columns' own units
    errors: list[str]
    curves: dict[str, Curves]

    def fits(self, view: View) -> bool:
        """A line means something only on the axes that it was drawn on."""
        return view.kind != "distance" and self.axes == _axes_of(view)


def pin_run(result: Result, view: View, curves: dict[str, Curves]) -> Pin:
    models, train, test = result.models.values(), result.prepared.train, result.prepared.test
    errors = [
        f"{model.train_errors:,} of {len(train):,}" + (f", test {model.test_errors:,} of {len(test):,}" if test else "")
        for model in models
    ]
    lines = [view.in_picture(model.unit_weights).tolist() for model in models]
    return Pin(result.settings, _axes_of(view), lines, errors, curves)


def _axes_of(view: View) -> object:
    return [(feature.name, feature.ranks) for feature in view.features[:3]]
