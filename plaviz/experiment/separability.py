"""What any linear classifier can do on a run's training examples, and that in sentences."""

import math
from dataclasses import dataclass

import pandas as pd

from plaviz.errors import Progress, no_progress
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.learn import separability as exact
from plaviz.learn.recording.fit import Fit
from plaviz.learn.separability import FewestErrors, MaximumMargin, Separability
from plaviz.words import count_of, rounded

SEPARABILITY_MODELS = ("perceptron", "pocket")  # the bound is the one's, and the other hunts for the fewest errors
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


def _perceptron(run: Run) -> Fit:
    return run.training.fits["perceptron"]


def verdict_sentence(run: Run, verdict: Separability) -> str:
    settings = run.settings
    examples = f"these {count_of(len(run.data.train), 'training example')}"
    how = f" at degree {settings.degree}" * (settings.degree > 1) + " through the origin" * (not settings.fit_intercept)
    if verdict.separable or (_perceptron(run).converged and settings.fit_intercept):
        return f"T{examples[1:]} are linearly separable{how}."
    if verdict.separable is None:
        return f"Undecided: {SECONDS_TO_DECIDE} seconds didn't settle whether {examples} are linearly separable{how}."
    if not settings.fit_intercept:
        return f"No boundary through the origin separates {examples} with a margin."
    return f"T{examples[1:]} are not linearly separable{how}, so the perceptron can't converge."


def bound_applies(run: Run) -> bool:
    return not _perceptron(run).trace.stored[0].any()


def bound_sentence(run: Run, verdict: Separability) -> str:
    updates, bound = _perceptron(run).total_updates, verdict.bound or 0
    made = (
        f"it took {updates:,}" if _perceptron(run).converged else f"it has made {updates:,} and has not converged yet"
    )
    most = f"at most {count_of(math.floor(bound), 'update')}" if bound < 1e15 else "very many updates, at worst"
    if bound_applies(run):
        return f"The perceptron must converge after {most}; {made}."
    return f"From a zero start the perceptron would need {most}. That bound doesn't apply to this run's start; {made}."


def bound_table(run: Run, answer: Answer) -> pd.DataFrame:
    verdict, separator, bound = answer.verdict, answer.separator, answer.verdict.bound or 0
    figures = {}
    if separator:
        figures["Maximum margin" + ", at least" * (not separator.is_exact)] = rounded(separator.margin)
        figures["Support vectors"] = f"{len(separator.support):,}"
    written = (
        f"{bound:,.2f}".removesuffix(".00") if bound < 1e9 else f"{bound:,.0f}" if bound < 1e15 else rounded(bound)
    )
    figures |= {
        "The bound's γ" + ", at least" * (not verdict.widest): rounded(verdict.margin or 0),
        "Radius R": rounded(verdict.radius, 7),
        "Bound (R/γ)²" + ", for a zero start" * (not bound_applies(run)): written,
        "Updates made": f"{_perceptron(run).total_updates:,}",
    }
    return pd.DataFrame({"": figures.values()}, index=list(figures))


def fewest_sentence(run: Run, best: FewestErrors) -> str:
    classifier = "linear classifier" + " with a bias" * (not run.settings.fit_intercept)
    pocket, perceptron = (run.outcome(name).train_errors for name in ("pocket", "perceptron"))
    others = f"The pocket makes {pocket:,} and the perceptron {perceptron:,}."
    if best.proven:
        return f"The optimal {classifier} makes {count_of(best.errors, 'error')}: that is proven. {others}"
    return (
        f"The best {classifier} found in {SECONDS_TO_SEARCH} seconds makes {count_of(best.errors, 'error')}. A better "
        f"one may exist, though none below {best.lower_bound:,}. {others}"
    )
