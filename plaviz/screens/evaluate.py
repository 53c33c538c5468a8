"""Evaluate: which model is really better?"""

from collections.abc import Callable
from functools import partial

import pandas as pd

from plaviz.errors import Progress, no_progress
from plaviz.experiment.evaluation import COUNTS, CrossValidation, evaluate
from plaviz.experiment.run import Runner
from plaviz.experiment.tuning import is_tuning
from plaviz.figures.evaluation import convergence_histogram, fold_scores, mean_curves
from plaviz.figures.style import without_results
from plaviz.learn.models import MODELS
from plaviz.screens import tuning, vary
from plaviz.screens.blocks import Blocks, Caption, Chart, Notes, Sentence, Table, measured_chart, notes_of, stacked
from plaviz.screens.run_notes import eta_offers
from plaviz.screens.screen import Screen, Slide
from plaviz.settings import Settings
from plaviz.words import capitalised, count_of, listed, possessive

MEASURES = {"accuracy": "accuracy", "balanced-accuracy": "balanced_accuracy"}  # by picture
_WHO_WINS = "Which model will be the most accurate, and by how much?"
_HOW_LONG = "How many updates will training take?"


def screen(runner: Runner, settings: Settings, progress: Progress = no_progress, picture: str = "") -> Screen:
    """While the data is varied, the scores with the settings as they are wait until their `picture` is wanted."""
    if is_tuning(settings):
        return tuning.screen(runner, settings, progress)
    if settings.vary != "nothing" and picture not in MEASURES:
        return vary.screen(runner, settings, progress)
    return scores_screen(evaluate(runner, settings, progress))


def scores_screen(evaluation: CrossValidation) -> Screen:
    findings = {picture: accuracy_sentence(evaluation, measure) for picture, measure in MEASURES.items()}
    charts = {picture: _scores_chart(evaluation, measure, findings[picture]) for picture, measure in MEASURES.items()}
    convergence = convergence_sentence(evaluation)
    warnings = [note for note in evaluation.notes if note in evaluation.warnings]
    warned = Notes(tuple(warnings), "warning", eta_offers(evaluation.working_eta)) if warnings else None
    below = stacked(
        Caption(caveat(evaluation)),
        notes_of(note for note in evaluation.notes if note not in warnings),
        Table.of(summary(evaluation)),
    )

    def scores_by(picture: str) -> Blocks:
        return (*stacked(Sentence(findings[picture]), warned), charts[picture], *below)

    def scores_slide(picture: str) -> Slide:
        return Slide(findings[picture], (charts[picture],), _WHO_WINS, (*scores_by(picture), *training))

    slides: dict[str, Callable[[], Slide]] = {picture: partial(scores_slide, picture) for picture in MEASURES}
    scores = scores_by("accuracy")
    training: Blocks = ()
    if evaluation.leader:
        training = (Sentence(convergence),)
        if len(evaluation.updates_to_converge()) > 1:
            histogram = measured_chart(
                convergence_histogram(evaluation), f"Histogram of the updates. {convergence}", "xaxis", "yaxis"
            )
            slides["convergence"] = lambda: Slide(convergence, (histogram,), _HOW_LONG)
            training += (histogram,)
        followed = listed([MODELS[name].phrase for name in evaluation.followed])
        trend = f"The errors of {followed} during training, as the mean over the {evaluation.run_word}s."
        curves = measured_chart(mean_curves(evaluation), trend, "xaxis", "yaxis", height=340)
        slides["errors"] = lambda: Slide(trend, (curves,), "How will the errors go?")
        training += (curves,)
    # Without test examples, what repeats can tell is how long training takes.
    if evaluation.is_about_convergence:
        return Screen("evaluate", (*training, *scores), {"convergence": slides["convergence"]} | slides)
    return Screen("evaluate", (*scores, *training), slides)


def _scores_chart(evaluation: CrossValidation, measure: str, description: str) -> Chart:
    frame = without_results(fold_scores(evaluation, measure, with_means=False), "xaxis")
    return Chart(fold_scores(evaluation, measure), description, frame=frame)


def accuracy_sentence(evaluation: CrossValidation, measure: str = "accuracy") -> str:
    """Say how accurate the chosen models were."""
    chosen = [name for name in evaluation.settings.models if name in evaluation.models]
    if not chosen:
        return "No chosen model has an answer in every run, so only the baselines have scores."
    means = {name: f"{evaluation.mean_and_spread(name, measure)[0]:.1%}" for name in chosen}
    runs, accuracy = len(evaluation.outcomes), f"{evaluation.scored_on} accuracy"
    if measure == "balanced_accuracy":
        accuracy = f"balanced {accuracy}"
    over = "In one run"
    if runs > 1:
        over, accuracy = f"Over {count_of(runs, evaluation.run_word)}", f"mean {accuracy}"
    if len(chosen) != 2:
        each = [f"{means[name]} for {MODELS[name].phrase}" for name in chosen]
        return f"{over}, the {accuracy} is {listed(each)}."
    rival, model = (MODELS[name] for name in chosen)
    found = f"{over}, {possessive(model.phrase)} {accuracy} is {means[model.name]}"
    found += f", and {possessive(rival.phrase)} {means[rival.name]}."
    wins, ties, losses = evaluation.record(model.name, rival.name, measure).values()
    record = f"{model.phrase} wins {count_of(wins, evaluation.run_word)}, ties {ties:,} and loses {losses:,}"
    return found if runs == 1 else f"{found} Side by side, {record}."


def convergence_sentence(evaluation: CrossValidation) -> str:
    if not evaluation.leader:
        return ""
    updates, runs = evaluation.updates_to_converge(), count_of(len(evaluation.outcomes), evaluation.run_word)
    subject = capitalised(evaluation.leader.phrase)
    if len(evaluation.outcomes) == 1:
        how = "converged after" if updates else "had not converged after"
        return f"{subject} {how} {count_of(evaluation.convergences[0].updates, 'update')}."
    if not updates:
        return f"{subject} converged in none of the {runs}."
    return (
        f"{subject} converged in {len(updates):,} of {runs}, after {sum(updates) / len(updates):,.1f} updates on "
        f"average (from {min(updates):,} to {max(updates):,})."
    )


def caveat(evaluation: CrossValidation) -> str:
    balanced = "Balanced accuracy is the mean of the classes' accuracies."
    if len(evaluation.outcomes) == 1:
        return f"One run proves little: use folds or repeats. {balanced}"
    reason = "Each has new examples. It" if evaluation.has_fresh_examples else "They share examples, so it"
    return (
        f"± is the standard deviation over the {evaluation.run_word}s. {reason} is no confidence interval, "
        f"and no difference here is claimed to be significant. {balanced}"
    )


def summary(evaluation: CrossValidation) -> pd.DataFrame:
    measures = {"accuracy": "accuracy", "balanced accuracy": "balanced_accuracy"}
    form = "{:.1%} ± {:.1%}" if len(evaluation.outcomes) > 1 else "{:.1%}"
    columns = {
        title: [form.format(*evaluation.mean_and_spread(model, measure)) for model in evaluation.models]
        for title, measure in measures.items()
    }
    for count in COUNTS:
        if means := {
            m: evaluation.values(m, count).mean() for m in evaluation.models if count in evaluation.counts_of(m)
        }:
            title = ("mean " if len(evaluation.outcomes) > 1 else "") + count.replace("_", " ")
            columns[title] = [f"{means[m]:,.1f}".removesuffix(".0") if m in means else "" for m in evaluation.models]
    return pd.DataFrame(
        columns, index=[MODELS[model].title_with(vars(evaluation.settings)) for model in evaluation.models]
    )
