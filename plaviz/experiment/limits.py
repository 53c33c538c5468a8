"""What a line can do on a run's training rows, in sentences."""

import math

import numpy as np

from plaviz.experiment.prepared import Prepared
from plaviz.experiment.result import Result
from plaviz.learn.separability import FewestErrors, Separability, fewest_errors, separability
from plaviz.words import count_of, rounded

SECONDS_TO_DECIDE = 5
SECONDS_TO_SEARCH = 10


def decide(prepared: Prepared, fit_intercept: bool) -> Separability:
    return separability(prepared.train.X, prepared.train.y, seconds=SECONDS_TO_DECIDE, fit_intercept=fit_intercept)


def search(result: Result) -> FewestErrors:
    train = result.prepared.train
    return fewest_errors(train.X, train.y, SECONDS_TO_SEARCH, start=np.array(result.pocket.unit_weights))


def verdict_sentence(result: Result, verdict: Separability) -> str:
    rows = f"these {count_of(len(result.prepared.train), 'training row')}"
    line = "line" if result.settings.fit_intercept else "line through the origin"
    if verdict.separable or (result.converged and result.settings.fit_intercept):
        return f"A {line} separates {rows}."
    if verdict.separable is None:
        return f"Undecided: {SECONDS_TO_DECIDE} seconds were not enough to settle whether a {line} separates {rows}."
    if not result.settings.fit_intercept:
        return f"No {line} keeps all {rows} strictly on their own sides."
    return f"No line separates {rows}, so the perceptron can't converge."


def bound_applies(result: Result) -> bool:
    return not result.training.trace.origin.weights.any()


def bound_sentence(result: Result, verdict: Separability) -> str:
    made = (
        f"it took {result.updates:,}"
        if result.converged
        else f"it has made {result.updates:,} and has not converged yet"
    )
    bound = (
        f"at most {count_of(math.floor(verdict.bound or 0), 'update')}"
        if (verdict.bound or 0) < 1e15
        else "very many updates, at worst"
    )
    if bound_applies(result):
        return f"The perceptron must converge after {bound}; {made}."
    return f"From a zero start the perceptron would need {bound}. That bound doesn't apply to this run's start; {made}."


def bound_figures(result: Result, verdict: Separability) -> dict[str, str]:
    bound = verdict.bound or 0
    return {
        "Widest margin γ" if verdict.widest else "Margin γ, at least": rounded(verdict.margin or 0),
        "Radius R": rounded(verdict.radius, 7),
        "Bound (R/γ)²" + ("" if bound_applies(result) else ", for a zero start"): (
            f"{bound:,.2f}".removesuffix(".00") if bound < 1e4 else f"{bound:,.0f}" if bound < 1e15 else rounded(bound)
        ),
        "Updates made": f"{result.updates:,}",
    }


def fewest_sentence(result: Result, best: FewestErrors) -> str:
    line = "line" if result.settings.fit_intercept else "line with a bias"
    others = (
        f"The pocket's makes {result.pocket.train_errors:,} and the perceptron's {result.perceptron.train_errors:,}."
    )
    if best.proven:
        return f"The best possible {line} makes {count_of(best.errors, 'error')}: that is proven. {others}"
    return (
        f"The best {line} found in {SECONDS_TO_SEARCH} seconds makes {count_of(best.errors, 'error')}. A better "
        f"one may exist, though none below {best.lower_bound:,}. {others}"
    )
