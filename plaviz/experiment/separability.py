"""What any linear classifier can do on a run's training examples."""

from dataclasses import dataclass

from plaviz.errors import Progress, no_progress
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.learn import separability as exact
from plaviz.learn.separability import FewestErrors, MaximumMargin, Separability

SEPARABILITY_MODELS = ("perceptron", "pocket")  # the perceptron has the bound, and the pocket seeks the fewest errors
SECONDS_TO_DECIDE = 5
SECONDS_TO_SEARCH = 10


@dataclass(frozen=True, eq=False)
class Answer:
    verdict: Separability
    separator: MaximumMargin | None


def decide(run: Run, progress: Progress = no_progress) -> Answer:
    inputs = run.data, run.settings.fit_intercept
    return run.cache.get("separability", inputs, lambda: _decide(*inputs, progress))


def _decide(data: Prepared, fit_intercept: bool, progress: Progress) -> Answer:
    X, y = data.train.X, data.train.y
    verdict = exact.separability(X, y, seconds=SECONDS_TO_DECIDE, fit_intercept=fit_intercept)
    if not verdict.separable:
        return Answer(verdict, None)
    progress("Finding the maximum margin", 0.5)
    return Answer(verdict, exact.maximum_margin(X, y, seconds=SECONDS_TO_DECIDE, fit_intercept=fit_intercept))


def search(run: Run, progress: Progress) -> FewestErrors:
    arguments = run.data.train.X, run.data.train.y, SECONDS_TO_SEARCH, run.training.fits["pocket"].trace.final[0]
    return run.cache.get("fewest errors", run.training, lambda: exact.optimal_classifier(*arguments, progress))


def bound_applies(run: Run) -> bool:
    """It is for a zero start, and updates of one size."""
    fit = run.training.fits["perceptron"]
    return not fit.trace.stored[0].any() and fit.class_costs is None
