"""What happened in a run, in sentences that stay true however it went."""

from itertools import compress

import numpy as np
import pandas as pd

from plaviz.data.reader import Reading
from plaviz.experiment.coefficients import coefficients_of
from plaviz.experiment.run import Run
from plaviz.experiment.scores import baseline_errors
from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Batch, Online
from plaviz.learn.models import MODELS, settings_read_by
from plaviz.links import to_text
from plaviz.settings import Settings, declared, option_title
from plaviz.words import capitalised, count_of, equals, listed, short_number

_CHECKS = {"update": "after every update", "epoch": "after each epoch", "ratchet": "by Gallant's ratchet"}


def what_happened(run: Run) -> str:
    if run.settings.epochs and sorted(run.training.chosen) == ["perceptron", "pocket"]:
        return _perceptron_against_pocket(run)
    train, test = len(run.data.train), len(run.data.test)
    outcomes = [(run.models[name].phrase, run.outcome(name)) for name in run.models]
    counts = [
        f"{phrase} {'' if k else 'misclassifies '}{each.train_errors:,}" for k, (phrase, each) in enumerate(outcomes)
    ]
    stepping = [model.phrase for model in run.models.values() if model.step_axis]
    opening = "In the end, of" if stepping and run.settings.epochs else "Of"
    sentences = [f"{opening} {count_of(train, 'training example')}, {listed(counts)}."]
    if test:
        test_counts = listed([f"{each.test_errors:,}" for _, each in outcomes])
        sentences.append(f"Of {count_of(test, 'test example')}: {test_counts}.")
    if stepping and not run.settings.epochs:
        sentences.append(f"With 0 epochs, those are the start weights' errors for {listed(stepping)}.")
    for name, learner in run.models.items():
        if isinstance(learner, Batch) and (epochs := run.training.fits[name].epochs) < run.settings.epochs:
            sentences.append(f"{capitalised(learner.phrase)} stopped in epoch {epochs:,}.")
        if isinstance(learner, Online) and run.settings.epochs:
            fit, outlook = run.training.fits[name], _outlook(run) if name == "perceptron" else "has not converged"
            converged = f"converged after {count_of(fit.total_updates, 'update')}"
            sentences.append(f"{capitalised(learner.phrase)} {converged if fit.converged else outlook}.")
    return " ".join(sentences)


def _perceptron_against_pocket(run: Run) -> str:
    last, kept = run.outcome("perceptron"), run.outcome("pocket")
    fit, size = run.training.fits["perceptron"], len(run.data.train)
    if fit.converged:
        ended = (
            f"The perceptron converged after {count_of(fit.total_updates, 'update')}, and classifies all {size:,} "
            "training examples correctly."
        )
        if fit.trace.times[-1] <= (fit.epochs - 1) * size:
            ended += f" Epoch {fit.epochs:,} needed no update."
    else:
        ended = f"The perceptron ends with {last.train_errors:,} of {size:,} training examples misclassified, and "
        ended += f"{_outlook(run)}."
    if kept.update == fit.total_updates:
        pocket = "The pocket holds the same weights."
    else:
        which = f"the weights from update {kept.update:,}" if kept.update else "the start weights"
        also = "also " if kept.train_errors == last.train_errors else ""
        pocket = f"The pocket kept {which}, which {also}misclassify {kept.train_errors:,}."
    if not run.data.test:
        return f"{ended} {pocket}"
    on_test = f"both misclassify {last.test_errors:,}"
    if kept.test_errors != last.test_errors:
        how = "better" if kept.test_errors < last.test_errors else "worse"
        on_test = f"it does {how}: {count_of(kept.test_errors, 'error')} against {last.test_errors:,}"
    return f"{ended} {pocket} On the {count_of(len(run.data.test), 'test example')} {on_test}."


def _outlook(run: Run) -> str:
    """Say whether more epochs would converge. Only a margin above 0 promises it, though a lucky tie may do."""
    separable, settings = run.is_separable, run.settings
    if separable is None:
        return "has not converged"
    if separable:
        return "has not converged yet, but will: the examples are linearly separable"
    if settings.fit_intercept:
        at_degree = f" at degree {settings.degree}" if settings.degree > 1 else ""
        return f"can't converge: the examples are not linearly separable{at_degree}"
    return "need not converge: no boundary through the origin separates the examples with a margin"


def learning_rate_note(run: Run) -> str | None:
    settings = run.settings
    idle = [model.phrase for name, model in run.models.items() if run.training.fits[name].eta_only_scales]
    others = [model.phrase for model in run.models.values() if isinstance(model, Batch)]
    if not idle or (any(settings.start_weights) if settings.start_weights else settings.start != "zeros"):
        return None
    return (
        f"From a zero start, the learning rate changes nothing for {listed(idle)} but the size of the weights: "
        f"every sign, update and boundary is the same.{f' It does matter to {listed(others)}.' if others else ''}"
    )


def score_formulas(run: Run, name: str, most_terms: int = 6) -> list[str]:
    """A model's score as a formula; with many classes, each class's. Under L1 it lists the weights that are kept."""
    one_hot, rows = _one_hot_features(run), (found := coefficients_of(run, name)).weights
    features = [f"[{feature}]" if feature in one_hot else feature for feature in run.features_of(name)]
    options = run.training.fits[name].options
    is_sparse = bool(options.get("reg_lambda")) and options["penalty"] == "l1"

    def formula(title: str, row: Floats) -> str:
        bias, weights = row[0], row[1:]
        kept = np.flatnonzero(weights) if is_sparse else np.delete(np.arange(len(row)), [0, *found.fixed]) - 1
        shown = kept[: 3 * most_terms if is_sparse else most_terms]
        terms = [f"{'−' if weights[j] < 0 else '+'} {short_number(abs(weights[j]))} × {features[j]}" for j in shown]
        if len(shown) < len(kept):
            terms.append(f"+ … ({len(kept) - len(shown):,} more)")
        if is_sparse and len(kept) < len(weights):
            terms.append(f"(L1 has dropped {count_of(len(weights) - len(kept), 'feature')})")
        return " ".join([title, equals(bias, *weights[shown]), short_number(bias), *terms])

    titles = ["score"] if len(rows) == 1 else [f"score of “{each}”" for each in run.data.classes]
    return list(map(formula, titles, rows))


def _one_hot_features(run: Run) -> set[str]:
    preprocessing = run.data.preprocessing
    return {feature.name for feature in compress(preprocessing.features, preprocessing.is_one_hot)}


def how_to_read_a_score(run: Run) -> str:
    applies = " The weights apply to the scaled features." if run.data.preprocessing.is_scaled else ""
    if _one_hot_features(run):
        applies += " A feature in brackets is 1 where it is true, and otherwise 0."
    if len(run.data.classes) > 2:
        return f"The class with the highest score is predicted, and the first of equals.{applies}"
    negative, positive = run.data.classes
    meanings = {"positive": f"“{positive}”", "negative": f"“{negative}”", "mistake": "an error"}
    by_tie: dict[str, list[str]] = {}
    for name, model in run.models.items():
        by_tie.setdefault(meanings[run.training.fits[name].tie], []).append(model.phrase)
    at_zero = ", and as ".join(
        f"{meaning} for {listed(phrases)}" if len(by_tie) > 1 else meaning for meaning, phrases in by_tie.items()
    )
    return f"A score above 0 means “{positive}”, below 0 “{negative}”, and exactly 0 counts as {at_zero}.{applies}"


def what_ran(run: Run) -> str:
    sentences = []
    for name, fit in run.training.fits.items():
        if fit.converged is not None and (learner := MODELS[name]).step_axis == name:
            made = f"{count_of(fit.total_updates, 'update')} in {count_of(fit.epochs, 'epoch')}"
            pocket = run.training.fits.get("pocket") if name == "perceptron" else None
            checked = f"; the pocket checked {_CHECKS[pocket.options['check']]}" if pocket else ""
            sentences.append(f"{capitalised(learner.phrase)} made {made}{checked}.")
    return " ".join(sentences)


def what_was_done(run: Run) -> str | None:
    """Say what was done to the user's own table that an exercise would not do, such as scaling it."""
    data, settings, done = run.data, run.settings, []
    for scale, verb in (("standard", "standardised"), ("minmax", "scaled")):
        if count := sum(plan.scale == scale for plan in data.problem.plans):
            done.append(f"{count_of(count, 'column')} {'was' if count == 1 else 'were'} {verb}")
    is_split = data.test and not data.problem.source.has_test_file
    if is_split and not settings.shuffle_rows:
        done.append(f"the last {len(data.test):,} of {len(data.problem.y):,} examples were kept for testing")
    if is_split and settings.shuffle_rows:
        done.append(f"a random {len(data.test):,} of {len(data.problem.y):,} examples were kept for testing")
        done.append("the rest are not in the file's order")
    elif settings.order != "cyclic" and "order" in settings_read_by(settings.models, vars(settings)):
        done.append("the examples are not visited in the file's order")
    return f"Before training, {listed(done)}." if done and settings.dataset == "file" else None


def score_rows(run: Run) -> list[tuple[str, tuple[int, int]]]:
    """Each line's title, and its training and test errors. The last is the baseline."""
    outcomes = {run.title_of(name): run.outcome(name) for name in run.models}
    lines = [(title, (outcome.train_errors, outcome.test_errors)) for title, outcome in outcomes.items()]
    return [*lines, (f"Always “{run.data.classes[run.data.majority]}”", baseline_errors(run.data))]


def score_table(run: Run) -> pd.DataFrame:
    titles, errors = zip(*score_rows(run), strict=True)
    parts = {"training error": len(run.data.train), "test error": len(run.data.test)}
    columns = {
        title: [f"{counts[part]:,} of {size:,} ({counts[part] / size:.1%})" for counts in errors]
        for part, (title, size) in enumerate(parts.items())
        if size
    }
    return pd.DataFrame(columns, index=titles)


def how_it_was_read(reading: Reading) -> str:
    rows, columns = reading.table.shape
    found = [
        f"{count:,} “{marker}”" if marker else f"{count:,} empty" for marker, count in reading.missing_counts.items()
    ]
    if reading.format not in ("text", "workbook"):
        shape = f"Read {count_of(rows, 'row')} × {count_of(columns, 'column')}; format: {reading.format}"
        return " ".join([f"{shape}; missing cells: {', '.join(found) or 'none'}.", *reading.notes])
    decisions = [
        f"separator: {reading.separator}" if reading.separator else "format: workbook",
        f"header: {'yes' if reading.header else 'no'}",
        f"decimal mark: {reading.decimal}",
        f"missing cells: {', '.join(found) or 'none'}",
        *([f"encoding: {reading.encoding}"] if reading.encoding else []),
    ]
    return " ".join(
        [f"Read {count_of(rows, 'row')} × {count_of(columns, 'column')}; {'; '.join(decisions)}.", *reading.notes]
    )


def change_of(name: str, before: Settings, now: Settings) -> str:
    """
    >>> change_of("seed", Settings(), Settings(seed=5))
    'Seed 0 → 5'
    """

    def shown(settings: Settings) -> str:
        value = getattr(settings, name)
        if isinstance(value, str) and declared(name, "titles"):
            return option_title(name, value)
        if name == "models":
            return listed([MODELS[each].phrase for each in value])
        return to_text(name, value)[:40] or "unset"

    title = str(Settings.model_fields[name].title)
    return title if name in ("points", "recipe") else f"{title} {shown(before)} → {shown(now)}"
