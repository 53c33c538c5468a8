"""Vary the data, and see what that does to the errors and to the updates. Nothing is chosen here: see tuning.py."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from plaviz.data.problem import Problem, Split
from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.folds import Fold, make_folds, run_on_each, usable
from plaviz.experiment.prepared import prepare
from plaviz.experiment.run import Runner
from plaviz.experiment.scores import error_rate
from plaviz.experiment.training import train_models
from plaviz.experiment.varied import notes_by_value, values_to_try, with_value
from plaviz.learn.models import MODELS
from plaviz.learn.separability.margin import bound_on_updates
from plaviz.settings import OF_A_GENERATOR, Settings, can_vary

_SECONDS_FOR_A_BOUND = 2


@dataclass(frozen=True, eq=False)
class Sweep:
    varied: str
    table: pd.DataFrame  # value, model, and the mean train_error and test_error as shares
    updates: pd.DataFrame | None  # by value: the share of runs that converged, and their mean updates and bound
    notes: tuple[str, ...]

    @property
    def has_convergence(self) -> bool:
        return self.updates is not None and bool(self.updates["updates"].notna().any())


@dataclass(frozen=True)
class _Trial:
    """One value on one fold."""

    value: Any
    lines: list[dict[str, Any]]
    convergence: dict[str, Any] | None
    headlines: list[str]


def sweep(runner: Runner, settings: Settings, progress: Progress = no_progress) -> Sweep:
    return runner.cache.get("sweep", (runner.problem(settings), settings), lambda: _sweep(runner, settings, progress))


def _sweep(runner: Runner, settings: Settings, progress: Progress) -> Sweep:
    if len(settings.varied) > 1:
        raise InputError("A grid is for choosing two settings of the models. Vary the data by itself.")
    varied, values = settings.vary, sorted(values_to_try(settings))
    if not can_vary(varied, settings.dataset):
        raise InputError(f"The setting “{varied}” doesn't shape this dataset. Vary something else.")
    if varied == "share" and not 0 < values[0] <= values[-1] <= 1:
        raise InputError("A share of the training examples is above 0 and at most 1.")
    trial, folds = runner.copy(), list[Fold]()
    for value in values:
        each = settings if varied == "share" else with_value(settings, value)
        trial.prepared(each.change(test_size=0))  # a value that can't work is refused before any training
        folds += [replace(fold, varied=value) for fold in make_folds(trial.problem(each), each)]
    found, left_out = usable(run_on_each(_sweep_fold, folds, "Varying", progress))
    headlines = {
        value: [headline for each in found if each.value == value for headline in each.headlines] for value in values
    }
    lines = pd.DataFrame([line for each in found for line in each.lines])
    if lines["train_error"].isna().groupby([lines["value"], lines["model"]]).any().all():
        raise InputError(" ".join(notes_by_value(varied, headlines)))
    # A model that failed in any fold has no point at that value.
    errors = lines.groupby(["value", "model"], sort=False)[["train_error", "test_error"]]
    means = errors.mean().where(errors.count().eq(errors.size(), axis=0))
    convergences = pd.DataFrame([each.convergence for each in found if each.convergence])
    updates = _updates(convergences) if len(convergences) else None
    return Sweep(varied, means.reset_index(), updates, (*left_out, *notes_by_value(varied, headlines)))


def _updates(convergences: pd.DataFrame) -> pd.DataFrame:
    converged = convergences[convergences["converged"]].groupby("value")[["updates", "bound"]].mean()
    return convergences.groupby("value")[["converged"]].mean().join(converged)


def _sweep_fold(fold: Fold, progress: Progress) -> _Trial:
    settings, (problem, split) = fold.settings, fold.cut()
    if settings.vary == "share":
        split = _with_a_share(problem, split, fold.varied, settings.seed)
    data = prepare(problem, split, settings.degree, settings.terms)
    training = train_models(data.train, settings, [MODELS[name] for name in settings.models], progress)
    lines = [
        {
            "value": fold.varied,
            "model": name,
            "train_error": error_rate(training.fits.get(name), data.train),
            "test_error": error_rate(training.fits.get(name), data.test),
        }
        for name in settings.models
    ]
    convergence = None
    if settings.vary in OF_A_GENERATOR and (fit := training.fits.get("perceptron")):  # the bound is for it alone
        convergence = {"value": fold.varied, "converged": fit.converged, "updates": fit.total_updates, "bound": np.nan}
        if fit.converged and len(data.classes) == 2 and fit.class_costs is None:
            X, y, bias = data.train.X, data.train.y, settings.fit_intercept
            bound = bound_on_updates(X, y, fit.trace.final[0], seconds=_SECONDS_FOR_A_BOUND, fit_intercept=bias)
            convergence["bound"] = bound or np.nan
    return _Trial(fold.varied, lines, convergence, [note.headline for note in training.notes])


def _with_a_share(problem: Problem, split: Split, share: Any, seed: int) -> Split:
    """A larger share adds examples to a smaller one, and each keeps the mix of classes and the test examples."""
    shuffled = np.random.RandomState(seed).permutation(split.train)
    by_class = [shuffled[problem.y[shuffled] == label] for label in np.unique(problem.y)]
    chosen = np.concatenate([rows[: max(1, round(share * len(rows)))] for rows in by_class])
    return Split(split.train[np.isin(split.train, chosen)], split.test)
