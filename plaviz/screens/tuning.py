"""Evaluate, choosing a setting: the validation curve beside the boundary, and last of all the test error."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from plaviz.data.splits import count_among
from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.run import Run, Runner
from plaviz.experiment.tuning import USUAL_FOLDS, Tuning, tune
from plaviz.experiment.varied import as_assigned, name_of, why_the_first_wins, with_value
from plaviz.figures.tuning import ValueAxis, weight_paths
from plaviz.learn.models import MODELS
from plaviz.player.tuning import tuning_payload
from plaviz.screens.blocks import (
    Blocks,
    Caption,
    Chart,
    Heading,
    Notes,
    Offer,
    Sentence,
    ValidationCurve,
    measured_chart,
    notes_of,
    stacked,
)
from plaviz.screens.narration import learning_rate_note
from plaviz.screens.screen import Screen, Slide
from plaviz.settings import Settings
from plaviz.words import capitalised, count_of, listed

_MAX_WINNERS = 4


def screen(runner: Runner, settings: Settings, progress: Progress = no_progress) -> Screen:
    tuning = tune(runner, settings, progress)
    return runner.cache.get("tuning's screen", tuning, lambda: screen_of_tuning(runner.copy(), tuning, progress))


def screen_of_tuning(runner: Runner, tuning: Tuning, progress: Progress = no_progress) -> Screen:
    settings, runs = tuning.settings, _run_every_value(runner, tuning, progress)
    finding, tested = choice_sentence(tuning), final_test_sentence(tuning, dict(zip(tuning.values, runs, strict=True)))
    curve, prompt = (
        ValidationCurve(tuning_payload(tuning, runs)),
        f"Which {listed(list(map(name_of, settings.varied)))} will do best?",
    )
    slides: dict[str, Callable[[], Slide]] = {"vary": lambda: Slide(finding, (curve, Caption(tested)), prompt)}
    paths = _weight_paths(tuning, runs)
    if paths:
        first, *others = paths
        page = (Sentence(first.description), first, *_titled(others), Sentence(finding), curve)
        slides["weights"] = lambda: Slide(
            first.description, (first,), "What will become of the weights?", (*page, *below)
        )
    below = stacked(
        Notes(tuple(filter(None, [wins_sentence(tuning), tested])), offers=_offers(tuning)),
        Caption(method(tuning, len(runner.split(settings).train))),
        notes_of(
            [
                learning_rate_note(runner.run(settings.change(vary="nothing"), progress))
                if settings.vary == "eta"
                else None,
                *tuning.notes,
            ]
        ),
    )
    return Screen("evaluate", (Sentence(finding), curve, *below, *_titled(paths)), slides)


def _titled(charts: Sequence[Chart]) -> Blocks:
    return tuple(block for chart in charts for block in (Heading(chart.description), chart))


def _run_every_value(runner: Runner, tuning: Tuning, progress: Progress) -> list[Run | None]:
    runs: list[Run | None] = []
    for value in tuning.values:
        runs.append(None)
        with suppress(InputError):  # no model has an answer there, and the notes say why
            runs[-1] = runner.run(with_value(tuning.settings, value), progress)
    return runs


def _setting(tuning: Tuning, model: str) -> str:
    return as_assigned(tuning.settings, tuning.chosen[model])


def choice_sentence(tuning: Tuning) -> str:
    choices = [
        f"{_setting(tuning, name)} for {MODELS[name].phrase} "
        f"({tuning.errors_of(name)['validation_error'].min():.{tuning.digits}%})"
        for name in tuning.chosen
    ]
    return " ".join([f"The validation error is lowest at {', and at '.join(choices)}.", *_ties(tuning)])


def wins_sentence(tuning: Tuning) -> str:
    """A choice by one repeat alone may fall otherwise."""
    sentences = []
    for name in tuning.chosen if "wins" in tuning.table else ():
        lines = tuning.errors_of(name).query("wins > 0").sort_values("wins", ascending=False, kind="stable")
        counts = [
            f"{as_assigned(tuning.settings, line.value)} wins {line.wins:,}"
            for line in lines[:_MAX_WINNERS].itertuples()
        ]
        counts += [f"others win {rest:,}"] if (rest := lines["wins"][_MAX_WINNERS:].sum()) else []
        sentences.append(f"Of the {tuning.settings.repeats:,} repeats for {MODELS[name].phrase}, {'; '.join(counts)}.")
    return " ".join(sentences)


def _ties(tuning: Tuning) -> list[str]:
    counts = {name: len(values) for name, values in tuning.best_values.items() if len(values) > 1}
    if not counts:
        return []
    if len(tuning.chosen) == 1:
        tied = f"{max(counts.values())} values tie there"
    else:
        tied = "Values tie: " + listed([f"{count} for {MODELS[name].phrase}" for name, count in counts.items()])
    return [f"{tied}; {why_the_first_wins(tuning.settings)}."]


def final_test_sentence(tuning: Tuning, runs: Mapping[Any, Run | None]) -> str:
    """Give the test error, for the chosen values alone."""
    results = []
    for name, value in tuning.chosen.items():
        if (run := runs[value]) and name in run.models:
            if not run.data.test:
                return (
                    "There are no test examples. The lowest validation error flatters its value, as the best of many."
                )
            errors, size = run.outcome(name).test_errors, len(run.data.test)
            counted = f"{errors:,} of {count_of(size, 'test example')} ({errors / size:.1%})"
            results.append(f"{MODELS[name].phrase} with {_setting(tuning, name)} misclassifies {counted}")
    if not results:
        return "On all the training examples, the chosen value has no answer."
    return f"Last, the test. {capitalised(listed(results))}."


def method(tuning: Tuning, examples: int) -> str:
    settings = tuning.settings
    if settings.validation:
        last = count_among(settings.validation, examples)
        how = f"come from validation on the last {last:,} of the {examples:,} training examples"
    else:
        parts = "folds" if settings.shuffle_rows else "consecutive blocks"
        how = f"are means over {settings.folds or USUAL_FOLDS} {parts} of the {examples:,} training examples"
    repeated = f", in {settings.repeats:,} repeats" if settings.repeats > 1 else ""
    return (
        f"The errors {how}{repeated}. The test examples have no part in the choice. "
        "For its boundary and its test, a model is trained again on all training examples."
    )


def _offers(tuning: Tuning) -> tuple[Offer, ...]:
    """One setting serves all models, so where they disagree there is a button for each value."""
    offers = {}
    for name, value in tuning.chosen.items():
        changed = with_value(tuning.settings, value)
        if different := changed.differences(tuning.settings):
            offers[value] = Offer(
                f"Use {_setting(tuning, name)}", changed.model_dump(mode="json", include={*different})
            )
    return tuple(offers.values())


def _weight_paths(tuning: Tuning, runs: Sequence[Run | None]) -> tuple[Chart, ...]:
    varied, data = tuning.settings.vary, next((run.data for run in runs if run), None)
    if tuning.settings.varied not in (("reg_lambda",), ("svm_c",)) or not data:
        return ()
    charts, unknown = [], np.full(len(data.features), np.nan)
    of_class = f", for “{data.classes[0]}”" if len(data.classes) > 2 else ""
    for name in tuning.chosen:
        if varied in MODELS[name].options and not MODELS[name].has_kernel:
            weights = [run.outcome(name).weights[0, 1:] if run and name in run.models else unknown for run in runs]
            title = f"{MODELS[name].title}: each weight against {name_of(varied)}{of_class}"
            charts.append(
                measured_chart(
                    weight_paths(ValueAxis.of(tuning), data.features, np.array(weights)), title, "yaxis", height=440
                )
            )
    return tuple(charts)
