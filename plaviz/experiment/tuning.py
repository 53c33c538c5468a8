"""Choosing a setting by validation. The test examples have no part in it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, compress
from typing import Any

import numpy as np
import pandas as pd

from plaviz.data.problem import Problem, Split
from plaviz.data.splits import fold_rows, validation_rows
from plaviz.errors import InputError, Progress, fault_in, no_progress
from plaviz.experiment.folds import SAME_IN_EVERY_REPEAT, Fold, count_runs, run_on_each, usable
from plaviz.experiment.prepared import Prepared, prepare
from plaviz.experiment.run import Runner
from plaviz.experiment.scores import error_rate
from plaviz.experiment.table_notes import table_notes
from plaviz.experiment.training import train_models
from plaviz.experiment.varied import notes_by_value, values_to_try, with_value, written
from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.models import MODELS, settings_read_by
from plaviz.settings import OF_THE_DATA, Settings, names_in, option_title
from plaviz.words import count_of, exact, listed

USUAL_FOLDS = 5
_MAX_FEATURES = 2_000
_EQUAL_DIGITS = 12  # two means of the same errors may differ in their last bit


@dataclass(frozen=True, eq=False)
class Tuning:
    settings: Settings
    values: list[Any]
    table: pd.DataFrame  # value, model, and the mean train_error and validation_error as shares; with repeats, wins
    notes: tuple[str, ...]

    def errors_of(self, model: str) -> pd.DataFrame:
        """A line for each value, in their order."""
        return self.table[self.table["model"] == model].reset_index(drop=True)

    @property
    def best_values(self) -> dict[str, list[Any]]:
        """For each model that has an answer at any: the values with the lowest error."""
        errors = {name: self.errors_of(name)["validation_error"].round(_EQUAL_DIGITS) for name in self.settings.models}
        best = {name: list(compress(self.values, each == each.min())) for name, each in errors.items()}
        return {name: values for name, values in best.items() if values}

    @property
    def digits(self) -> int:
        """The decimals of a percentage that tell each model's lowest validation error from its next."""
        lowest = [
            np.unique(self.errors_of(name)["validation_error"].dropna().round(_EQUAL_DIGITS))[:2]
            for name in self.chosen
        ]
        return digits_apart(lowest)

    @property
    def chosen(self) -> dict[str, Any]:
        """Each model's best value; the first, if several are equally good."""
        return {name: values[0] for name, values in self.best_values.items()}


@dataclass(frozen=True, eq=False)
class _ValidationFold(Fold):
    rows: Integers | None = None  # the training examples

    def split(self) -> Split:
        problem, settings = self.first_problem, self.settings
        assert self.rows is not None
        if settings.validation:
            return validation_rows(problem, self.rows, settings.validation)
        return fold_rows(problem, settings.folds, settings.split_seed, self.number - 1, self.rows)


def digits_apart(groups: Sequence[Iterable[float]]) -> int:
    """The fewest decimals of a percentage, up to five, with which no two shares of one group look alike."""
    distinct = [{round(share, _EQUAL_DIGITS) for share in group if not np.isnan(share)} for group in groups]
    return next(
        (k for k in range(1, 5) if all(len({f"{share:.{k}%}" for share in each}) == len(each) for each in distinct)), 5
    )


def is_tuning(settings: Settings) -> bool:
    return settings.vary not in ("nothing", *OF_THE_DATA)


def tune(runner: Runner, settings: Settings, progress: Progress = no_progress) -> Tuning:
    return runner.cache.get("tuning", (runner.problem(settings), settings), lambda: _tune(runner, settings, progress))


def _tune(runner: Runner, settings: Settings, progress: Progress) -> Tuning:
    _require_something_to_choose(settings)
    _require_examples_to_spare(runner.problem(settings), runner.split(settings).train)
    settings, notes = _without_idle_models(settings)
    folded = settings.change(folds=0 if settings.validation else settings.folds or USUAL_FOLDS)
    trial = runner.copy()
    count_runs(folded)
    trials: dict[Any, tuple[Problem, Settings]] = {}
    for value in values_to_try(settings):
        each = with_value(folded, value)
        if (
            settings.varied == ("degree",)
            and not settings.values
            and value > settings.degree
            and _is_too_wide(trial, each)
        ):
            notes.append(f"From degree {value} on the features are too many, or too large, to train on in every fold.")
            break
        trial.prepared(each)  # a value that can't work is refused before any training
        trials[value] = trial.problem(each), each

    problem, split = runner.problem(settings), runner.split(settings)
    seeds = [folded.change(seed=(settings.seed + repeat) % 2**32) for repeat in range(settings.repeats)]
    folds = [
        _ValidationFold(problem, seeded, repeat + 1, number + 1, rows=split.train)
        for repeat, seeded in enumerate(seeds)
        for number in range(max(1, folded.folds))
    ]
    found, _ = usable(run_on_each(partial(_try_every_value, trials), folds, "Validating", progress))
    # A model that failed in any fold has no errors at that value.
    every = np.reshape([errors for errors, _ in found], (settings.repeats, -1, len(trials), len(settings.models), 2))
    means = every.mean(axis=(0, 1)).reshape(-1, 2)
    lines = pd.DataFrame([(value, name) for value in trials for name in settings.models], columns=["value", "model"])
    headlines = {value: [headline for _, by_value in found for headline in by_value[value]] for value in trials}
    if np.isnan(means).all():
        raise InputError(" ".join(dict.fromkeys(headline for each in headlines.values() for headline in each)))
    table = lines.assign(train_error=means[:, 0], validation_error=means[:, 1])
    if settings.repeats > 1:
        table["wins"] = _wins(every[..., 1].mean(axis=1)).ravel()
    if settings.repeats > 1 and (settings.validation or not settings.shuffle_rows):
        notes.append(SAME_IN_EVERY_REPEAT)
    notes = [*table_notes(runner, settings, split), *problem.notes, *notes, *notes_by_value(settings.vary, headlines)]
    tuning = Tuning(settings, list(trials), table, tuple(notes))
    return replace(tuning, notes=(*notes, *_notes_of_the_chosen(trial, tuning)))


def _wins(errors: Floats) -> Integers:
    """How many repeats would have chosen each value. `errors` has the axes repeat, value and model."""
    ranked = np.nan_to_num(errors.round(_EQUAL_DIGITS), nan=np.inf)
    is_winner = ranked.argmin(axis=1, keepdims=True) == np.arange(errors.shape[1])[:, np.newaxis]
    return np.sum(is_winner & np.isfinite(ranked), axis=0)


def _notes_of_the_chosen(runner: Runner, tuning: Tuning) -> list[str]:
    """The lowest error may be that of a model that has learned nothing."""
    notes, varied = [], tuning.settings.vary
    for name, value in tuning.chosen.items():
        with suppress(InputError):
            run = runner.run(with_value(tuning.settings, value).change(models=[name]))
            notes += [f"At the chosen value, {written(varied, value)}: {note}" for note in chain(*run.model_notes)]
    return notes


def _without_idle_models(settings: Settings) -> tuple[Settings, list[str]]:
    """A model on which the setting doesn't act has no value to choose."""
    idle, told = list[str](), ""
    for varied in (name for name in settings.varied if name in names_in("training")):
        if own := [name for name in settings.models if varied not in settings_read_by([name], vars(settings))]:
            idle += own
            told += f"{', and' if told else 'With these settings,'} “{option_title('vary', varied)}” does nothing for "
            told += listed([MODELS[name].title_with(vars(settings)) for name in own])
    if {*idle} == {*settings.models}:
        raise InputError(f"{told}. Vary something else.")
    acting = [name for name in settings.models if name not in idle]
    return settings.change(models=acting), [f"{told}, so that is left out."] if idle else []


def _require_something_to_choose(settings: Settings) -> None:
    if settings.vary in OF_THE_DATA:
        raise InputError(f"“{option_title('vary', settings.vary)}” shapes the data, so validation can't choose it.")
    if not is_tuning(settings):
        raise InputError("Name the setting to choose a value for, such as reg_lambda, svm_c, gamma or degree.")
    if settings.vary == settings.second_vary:
        raise InputError(f"A grid needs two different settings, and not “{option_title('vary', settings.vary)}” twice.")
    for name, values in zip(settings.varied, (settings.values, settings.second_values), strict=False):
        if values and name in ("scale", "check"):
            raise InputError(f"“{option_title('vary', name)}” takes no numbers, such as {exact(values[0])}.")


def _require_examples_to_spare(problem: Problem, training_rows: Integers) -> None:
    for name, count in problem.class_counts(training_rows):
        if count < 2:
            raise InputError(
                f"Class “{name}” has only {count_of(count, 'training example')}, so none can be kept out to validate "
                "on. Choose a dataset with more examples."
            )


def _is_too_wide(runner: Runner, settings: Settings) -> bool:
    return bool(fault_in(runner.prepared, settings)) or len(runner.prepared(settings).features) > _MAX_FEATURES


def _try_every_value(
    trials: dict[Any, tuple[Problem, Settings]], fold: Fold, progress: Progress
) -> tuple[list[list[float]], dict[Any, list[str]]]:
    """Each value's and model's two errors, and each value's notes. Most settings leave the fold's features alone."""
    assert isinstance(fold, _ValidationFold)
    split, errors, headlines = fold.split(), [], {}
    data: Prepared | None = None
    for value, (problem, each) in trials.items():
        if data is None or {"degree", "scale"} & {*each.varied}:
            data = prepare(problem, split, each.degree, each.terms)
        seeded = each.model_copy(update={"seed": fold.settings.seed})
        training = train_models(data.train, seeded, [MODELS[name] for name in each.models], progress)
        errors += [
            [error_rate(training.fits.get(name), part) for part in (data.train, data.test)] for name in each.models
        ]
        headlines[value] = [note.headline for note in training.notes]
    return errors, headlines
