"""What happened in a run, in sentences that stay true however it went."""

import numpy as np
import pandas as pd

from plaviz.data.reader import Reading
from plaviz.experiment.prepared import Prepared, Rows
from plaviz.experiment.result import Model, Result
from plaviz.learn.arithmetic import TIE_CLASS, Tie, scores
from plaviz.learn.separability import can_separate
from plaviz.settings import Settings
from plaviz.words import count_of, rounded

_SECONDS_TO_DECIDE = 1.0


def can_converge(prepared: Prepared, bias: bool, tie: Tie) -> bool | None:
    separable = can_separate(prepared.train.X, prepared.train.y, seconds=_SECONDS_TO_DECIDE, bias=bias)
    # Without a bias, the tie rule may let the perceptron converge with a margin of 0, but nothing promises it.
    return None if separable is False and not bias and tie != "mistake" else separable


def what_happened(result: Result, separable: bool | None) -> str:
    perceptron, pocket, train_rows = result.perceptron, result.pocket, len(result.prepared.train)
    if result.converged:
        return (
            f"The perceptron converged after {count_of(result.updates, 'update')}, in epoch {result.epochs:,}: "
            f"all {train_rows:,} training rows are right. The pocket holds the same weights.{_on_test(result)}"
        )
    ended = f"The perceptron ended with {perceptron.train_errors:,} of {train_rows:,} training rows wrong."
    if pocket.update == result.updates:
        kept = "The pocket holds the same weights: none that it saw were better."
    else:
        which = f"update {pocket.update:,}" if pocket.update else "the start weights"
        level = "also " if pocket.train_errors == perceptron.train_errors else ""
        kept = f"The pocket kept {which}, {level}with {pocket.train_errors:,}."
    return f"{ended} {kept}{_on_test(result)} {_outlook(result.settings, separable)}"


def _on_test(result: Result) -> str:
    last, kept = result.perceptron.test_errors, result.pocket.test_errors
    if last is None or kept is None:
        return ""
    on_rows = f" On the {count_of(len(result.prepared.test), 'test row')}"
    if last == kept:
        return f"{on_rows} both get {last:,} wrong."
    return f"{on_rows} the pocket does {'better' if kept < last else 'worse'}: {kept:,} wrong against {last:,}."


def _outlook(settings: Settings, separable: bool | None) -> str:
    line = "line" if settings.fit_intercept else "line through the origin"
    if separable is None:
        return "It has not converged yet; whether it ever can is undecided."
    if separable:
        return f"It has not converged yet, but will if it goes on: a {line} separates the training rows."
    return f"No {line} separates the training rows, so the perceptron can't converge."


def why_eta_is_idle(settings: Settings) -> str | None:
    starts_at_zero = not any(settings.start_weights) if settings.start_weights else settings.start == "zeros"
    if not starts_at_zero:
        return None
    return "From a zero start, eta changes nothing but the weights' size: every sign, update and line is the same."


def rule_of(result: Result, model: Model, most_terms: int = 6) -> str:
    """The model's score as a formula."""
    terms = [
        f"{'−' if weight < 0 else '+'} {rounded(abs(weight))} × {name}"
        for weight, name in zip(model.weights[:most_terms], result.features, strict=False)
    ]
    if len(result.features) > most_terms:
        terms.append(f"+ … ({len(result.features) - most_terms:,} more)")
    return f"score = {rounded(model.bias)} {' '.join(terms)}"


def how_to_read_a_score(result: Result) -> str:
    at_zero = {"positive": f"“{result.positive}”", "negative": f"“{result.negative}”", "mistake": "an error"}
    scaled = any((feature.slope, feature.offset) != (1, 0) for feature in result.prepared.recipe.features)
    return (
        f"A score above 0 means “{result.positive}”, below 0 “{result.negative}”, and exactly 0 counts as "
        f"{at_zero[result.settings.tie]}.{' The weights apply to the scaled features.' if scaled else ''}"
    )


def what_ran(result: Result) -> str:
    looked = {"update": "after every update", "epoch": "after each epoch", "ratchet": "by Gallant's ratchet"}
    return (
        f"{count_of(result.updates, 'update')} in {count_of(result.epochs, 'epoch')}; the pocket looked "
        f"{looked[result.check]}."
    )


def score_table(result: Result) -> pd.DataFrame:
    errors = {name: (model.train_errors, model.test_errors) for name, model in result.models.items()}
    errors[f"Always “{result.baseline_class}”"] = result.baseline_errors
    table = {}
    for part, (name, rows) in enumerate([("training", result.prepared.train), ("test", result.prepared.test)]):
        if rows:
            counts = [each[part] or 0 for each in errors.values()]
            table[f"{name} errors"] = [f"{count:,} of {len(rows):,}" for count in counts]
            table[f"{name} accuracy"] = [f"{1 - count / len(rows):.1%}" for count in counts]
    return pd.DataFrame(table, index=list(errors))


def confusion_table(result: Result, model: Model, rows: Rows) -> pd.DataFrame:
    """Under the tie rule `mistake`, a row on the line is given to neither class."""
    signs = np.sign(scores(rows.X, model.unit_weights))
    answers = np.where(signs == 0, TIE_CLASS[result.settings.tie], signs)
    classes = {1: result.positive, -1: result.negative}
    columns = {label: f"called {name}" for label, name in classes.items()} | (
        {} if answers.all() else {0: "on the line"}
    )
    counts = [[int(np.sum((rows.y == truth) & (answers == answer))) for answer in columns] for truth in classes]
    truths = [f"is {name}" for name in classes.values()]
    # Plain objects, since pandas' own text type is slow to set up, and this runs on every change.
    return pd.DataFrame(np.array(counts), pd.Index(truths, object), pd.Index(list(columns.values()), object))


def how_it_was_read(reading: Reading) -> str:
    rows, columns = reading.table.shape
    found = [
        f"{count:,} “{marker}”" if marker else f"{count:,} empty" for marker, count in reading.missing_counts.items()
    ]
    decisions = [
        f"sheet “{reading.sheet}”" if reading.sheet else f"separator: {reading.separator}",
        f"header: {'yes' if reading.header else 'no'}",
        f"decimal mark: {reading.decimal}",
        f"missing cells: {', '.join(found) or 'none'}",
    ]
    return " ".join(
        [f"Read {count_of(rows, 'row')} × {count_of(columns, 'column')}; {'; '.join(decisions)}.", *reading.notes]
    )
