"""What is kept of a pinned run: enough to draw it faintly."""

from collections.abc import Mapping
from dataclasses import dataclass

from plaviz.experiment.run import Run
from plaviz.figures.projection import Projection, projection_of
from plaviz.figures.style import Spec
from plaviz.learn.arithmetic import Floats
from plaviz.player.explainers import has_contours, path_of
from plaviz.player.generative import expansion_spec
from plaviz.player.trend import TrendChart, trend_views
from plaviz.settings import Settings


@dataclass(frozen=True, eq=False)
class Pin:
    settings: Settings
    axes: object
    scoring: Spec
    models: dict[str, Spec]
    trends: dict[str, list[TrendChart]]
    features: object
    paths: dict[str, Floats]  # the weights at each state, of the models that have loss contours

    def fits(self, projection: Projection) -> bool:
        """A boundary means something only on the axes that it was drawn on."""
        return projection.kind != "distance" and self.axes == _axes_of(projection)

    def paths_in(self, run: Run, slices: Mapping[str, Spec]) -> dict[str, Floats]:
        """A weight means something only for the feature that it was learned for, in the same units."""
        names = slices.keys() & self.paths.keys() if self.features == _features_of(run) else ()
        return {name: self.paths[name][:, slices[name]["places"]] for name in names}


def pin_run(run: Run) -> Pin:
    projection, train, test = projection_of(run), len(run.data.train), len(run.data.test)

    def model(name: str) -> Spec:
        outcome = run.outcome(name)
        errors = f"{outcome.train_errors:,} of {train:,}"
        if test:
            errors += f", test {outcome.test_errors:,} of {test:,}"
        if projection.kind == "distance":
            return {"errors": errors, "weights": None}
        kept = run.training.fits[name].remembered
        return {
            "errors": errors,
            "weights": outcome.weights,
            "kernel": kept and vars(kept.kernel) | {"centres": kept.X},
            "expansion": expansion_spec(run.training.fits[name]),
        }

    models = {name: model(name) for name in run.models}
    paths = {name: path_of(history) for name, history in run.histories().items() if has_contours(run.models[name])}
    axes, trends = _axes_of(projection), run.derive(trend_views)
    return Pin(run.settings, axes, scoring_of(projection), models, trends, _features_of(run), paths)


def _features_of(run: Run) -> object:
    return run.data.preprocessing.features, run.data.feature_map


def scoring_of(projection: Projection) -> Spec:
    """How a point of the picture becomes features: each axis is scaled, and each feature has a power of both."""
    monomials = projection.feature_map.monomials
    return {
        "slopes": [each.slope for each in projection.inputs],
        "offsets": [each.offset for each in projection.inputs],
        "exponents": [
            (each.count(0), each.count(1)) for each in monomials[: len(monomials) - len(projection.formulas)]
        ],
        "columns": [each._asdict() for each in projection.data.free_inputs] if projection.formulas else (),
        "formulas": [{"tree": formula.tree, **feature._asdict()} for formula, feature in projection.formulas],
    }


def _axes_of(projection: Projection) -> object:
    """A lift's second axis depends on the scaling."""
    return projection.inputs if projection.is_lift else [(feature.name, feature.ranks) for feature in projection.inputs]
