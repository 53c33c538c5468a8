"""What is kept of a pinned run: enough to draw it faintly."""

from dataclasses import dataclass

from plaviz.experiment.run import Run
from plaviz.figures.projection import Projection, projection_of
from plaviz.figures.style import Spec
from plaviz.player.trend import TrendChart, trend_views
from plaviz.settings import Settings


@dataclass(frozen=True, eq=False)
class Pin:
    settings: Settings
    axes: object
    scoring: Spec
    models: dict[str, Spec]
    trends: dict[str, list[TrendChart]]

    def fits(self, projection: Projection) -> bool:
        """A boundary means something only on the axes that it was drawn on."""
        return projection.kind != "distance" and self.axes == _axes_of(projection)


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
        }

    models = {name: model(name) for name in run.models}
    return Pin(run.settings, _axes_of(projection), scoring_of(projection), models, run.derive(trend_views))


def scoring_of(projection: Projection) -> Spec:
    """How a point of the picture becomes features: each axis is scaled, and each feature has a power of both."""
    return {
        "slopes": [each.slope for each in projection.inputs],
        "offsets": [each.offset for each in projection.inputs],
        "exponents": [(monomial.count(0), monomial.count(1)) for monomial in projection.feature_map.monomials],
    }


def _axes_of(projection: Projection) -> object:
    """A lift's second axis depends on the scaling."""
    return projection.inputs if projection.is_lift else [(feature.name, feature.ranks) for feature in projection.inputs]
