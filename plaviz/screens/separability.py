"""Separability: the margin of separable examples, and the fewest errors on others."""

import math

from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.run import Run, Runner
from plaviz.experiment.separability import (
    SECONDS_TO_DECIDE,
    SECONDS_TO_SEARCH,
    SEPARABILITY_MODELS,
    Answer,
    bound_applies,
    decide,
    search,
)
from plaviz.figures.projection import projection_of
from plaviz.figures.separability import classifier_picture, error_bars, examples_picture, separator_picture
from plaviz.figures.style import Spec
from plaviz.learn.separability import FewestErrors, Separability
from plaviz.screens.blocks import (
    Block,
    Caption,
    Chart,
    Notes,
    Offer,
    Prose,
    Row,
    Sentence,
    Table,
    caption_of,
    notes_of,
    stacked,
)
from plaviz.screens.screen import Screen, Slide
from plaviz.settings import Settings
from plaviz.words import count_of, short_number

_PROMPT = "Are these examples linearly separable? Where would you put the decision boundary?"
_HEIGHT = 540
_HUGE_BOUND = 10**9
_MARGIN = "The **margin** is the distance from the boundary to the nearest example, after preprocessing."
_GAMMA = (
    "The proof of the bound treats the bias as one more weight, on a feature that is always 1. So its **γ** is "
    "measured with the bias inside the norm: it is never larger, and may belong to another boundary."
)
_RADIUS = "**R** is the length of the longest example. A narrow margin or far-out examples allow many updates."


def screen(
    runner: Runner, settings: Settings, progress: Progress = no_progress, searches: bool | None = None
) -> Screen:
    """Unless `searches` says, the optimal classifier is sought with up to two features. With more it takes long."""
    if len(runner.problem(settings).classes) > 2:
        raise InputError("Separability needs two classes. Choose a pair in the settings.")
    if runner.labels(settings).absent:
        raise InputError("Separability needs examples of both classes. Add one of the other class.")
    run = runner.run(settings.change(models=SEPARABILITY_MODELS), progress)
    progress("Solving a linear program", 0)
    answer = decide(run, progress)
    verdict = verdict_sentence(run, answer.verdict)
    if answer.verdict.separable:
        return _margin(run, answer, f"{verdict} {bound_sentence(run, answer.verdict)}")
    if not (len(run.data.features) <= 2 if searches is None else searches):
        return _before_the_search(run, verdict)
    best = search(run, progress)
    return _fewest(run, best, f"{verdict} {fewest_sentence(run, best)}")


def _screen(run: Run, finding: str, picture: Block, *below: Block | None) -> Screen:
    slides = {"boundary": lambda: Slide(finding, (picture,), _PROMPT)}
    return Screen("limits", stacked(Sentence(finding), picture, *below, notes_of(run.notes)), slides)


def _among_the_examples(run: Run, figure: Spec, finding: str) -> Chart:
    """While the class is asked, it has the examples alone. Their distances to a boundary would tell."""
    frame = None if projection_of(run).kind == "distance" else examples_picture(run)
    return Chart(figure, finding, _HEIGHT, frame, zooms=True)


def _margin(run: Run, answer: Answer, finding: str) -> Screen:
    picture = Row(
        ((_among_the_examples(run, separator_picture(run, answer), finding),), (_bound_table(run, answer),)), (8, 3)
    )
    gamma = _GAMMA if run.settings.fit_intercept else "Without a bias, it is the bound's **γ**."
    return _screen(run, finding, picture, caption_of(projection_of(run).caption), Prose(f"{_MARGIN} {gamma} {_RADIUS}"))


def _before_the_search(run: Run, verdict: str) -> Screen:
    bars = Chart(error_bars(run, None), f"The perceptron's and the pocket's errors. {verdict}", 200)
    reason = "With more than two features, finding the classifier with the fewest errors is hard, and may not finish."
    if len(run.data.features) <= 2:
        reason = "The search for the classifier with the fewest errors was stopped."
    label = f"Search for the optimal classifier, for up to {SECONDS_TO_SEARCH} seconds"
    return _screen(run, verdict, bars, Notes((reason,), offers=(Offer(label, starts_search=True),)))


def _fewest(run: Run, best: FewestErrors, finding: str) -> Screen:
    bars = Chart(error_bars(run, best), fewest_sentence(run, best), 240)
    picture = Row(((_among_the_examples(run, classifier_picture(run, best), finding),), (bars,)), (7, 3))
    reason = None
    if not run.settings.fit_intercept:
        reason = Caption("This classifier has a bias, which the perceptron and the pocket don't learn in this run.")
    elif best.errors < run.outcome("pocket").train_errors:
        reason = Caption("The pocket can only keep weights that it checked on the perceptron's way. It missed these.")
    return _screen(run, finding, picture, caption_of(projection_of(run).caption), reason)


def verdict_sentence(run: Run, verdict: Separability) -> str:
    settings, examples = run.settings, count_of(len(run.data.train), "training example")
    separable = "linearly separable"
    if settings.degree > 1:
        separable += f" at degree {settings.degree}"
    if not settings.fit_intercept:
        separable += " through the origin"
    if verdict.separable or (run.training.fits["perceptron"].converged and settings.fit_intercept):
        return f"These {examples} are {separable}."
    if verdict.separable is None:
        return f"Undecided: {SECONDS_TO_DECIDE} seconds didn't settle whether these {examples} are {separable}."
    if not settings.fit_intercept:
        return f"No boundary through the origin separates these {examples} with a margin."
    return f"These {examples} are not {separable}, so the perceptron can't converge."


def bound_sentence(run: Run, verdict: Separability) -> str:
    fit, bound = run.training.fits["perceptron"], verdict.bound or 0
    updates = f"{fit.total_updates:,}"
    made = f"it took {updates}" if fit.converged else f"it has made {updates} and has not converged yet"
    most = f"about {short_number(bound)} updates at worst"
    if bound < _HUGE_BOUND:
        most = f"at most {count_of(math.floor(bound), 'update')}"
    if bound_applies(run):
        return f"The perceptron must converge after {most}; {made}."
    if fit.class_costs is not None:
        return f"Without class weights the perceptron would need {most}. That bound doesn't apply here; {made}."
    return f"From a zero start the perceptron would need {most}. That bound doesn't apply to this run's start; {made}."


def _bound_table(run: Run, answer: Answer) -> Table:
    verdict, separator, bound = answer.verdict, answer.separator, answer.verdict.bound or 0
    figures = {}
    if separator:
        figures["Maximum margin" if separator.is_exact else "Margin, at least"] = short_number(separator.margin)
        figures["Support vectors"] = f"{len(separator.support):,}"
    figures["The bound's γ" if verdict.widest else "The bound's γ, at least"] = short_number(verdict.margin or 0)
    figures["Radius R"] = short_number(verdict.radius)
    written = f"{bound:,.1f}".removesuffix(".0") if bound < _HUGE_BOUND else short_number(bound)
    figures["Bound (R/γ)²" if bound_applies(run) else "Bound (R/γ)², for the plain rule from zero"] = written
    figures["Updates made"] = f"{run.training.fits['perceptron'].total_updates:,}"
    return Table((), tuple(figures.items()))


def fewest_sentence(run: Run, best: FewestErrors) -> str:
    classifier = "linear classifier" if run.settings.fit_intercept else "linear classifier with a bias"
    pocket, perceptron = (run.outcome(name).train_errors for name in ("pocket", "perceptron"))
    others = f"The pocket makes {pocket:,} and the perceptron {perceptron:,}."
    if best.proven:
        return f"The optimal {classifier} makes {count_of(best.errors, 'error')}: that is proven. {others}"
    return (
        f"The best {classifier} found in {SECONDS_TO_SEARCH} seconds makes {count_of(best.errors, 'error')}. A better "
        f"one may exist, though none below {best.lower_bound:,}. {others}"
    )
