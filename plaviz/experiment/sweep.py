"""Vary one thing, on the same folds, and see what it does to the errors and to the updates."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from plaviz.data.plan import checked
from plaviz.data.problem import Problem, Split
from plaviz.errors import InputError, Progress, fault_in, no_progress
from plaviz.experiment.folds import Cost, Fold, cost_of_folds, make_folds, require_budget, run_on_each
from plaviz.experiment.prepared import Prepared, prepare
from plaviz.experiment.run import Runner
from plaviz.experiment.scores import accuracies
from plaviz.experiment.training import train_models
from plaviz.learn.arithmetic import Examples
from plaviz.learn.models import MODELS
from plaviz.learn.separability import separability
from plaviz.settings import OF_A_GENERATOR, Settings, can_vary, option_title
from plaviz.words import exact, listed

_VALUES: dict[str, list[Any]] = {
    "eta": [0.001, 0.01, 0.1, 1.0, 10.0],
    "epochs": [1, 3, 10, 30, 100, 300],
    "share": [0.1, 0.2, 0.4, 0.6, 0.8, 1.0],
    "scale": ["none", "minmax", "standard"],
    "check": ["update", "ratchet", "epoch"],
    "degree": list(range(1, 11)),
    "size": [20, 50, 100, 200, 500, 1000],
    "gap": [0.2, 0.5, 1.0, 2.0, 3.0, 5.0],
    "dimensions": [2, 5, 10, 20, 50, 100],
}
_MAX_FEATURES = 2_000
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

    def sentence(self, models: tuple[str, ...]) -> str:
        """About a model that keeps its best weights, whose errors are the least erratic; or else about the first."""
        scored = self.table.dropna(subset="train_error")
        name = max(models, key=lambda name: ((scored["model"] == name).any(), MODELS[name].can_show("swaps")))
        lines, title = scored[scored["model"] == name], option_title("vary", self.varied)
        found = []
        for part, errors in (("training", lines["train_error"]), ("test", lines["test_error"])):
            if errors.notna().all() and np.ptp(errors) == 0:
                found.append(f"its {part} error stays at {errors.iloc[0]:.1%}")
            elif errors.notna().all():
                least, most = (_written(self.varied, lines["value"][at]) for at in (errors.idxmin(), errors.idxmax()))
                found.append(
                    f"its {part} error is lowest at {least} ({errors.min():.1%}) "
                    f"and highest at {most} ({errors.max():.1%})"
                )
        return f"{title}, for {MODELS[name].phrase}: {'; '.join(found)}."

    def bound_sentence(self) -> str:
        assert self.updates is not None
        known = self.updates.dropna(subset="updates")
        ends = [
            f"{line.updates:,.1f} updates at {_written(self.varied, line.Index)}"
            for line in known.iloc[[0, -1]].itertuples()
        ]
        return (
            f"The perceptron converged in {self.updates['converged'].mean():.0%} of the runs. On average those took "
            f"{listed(list(dict.fromkeys(ends)))}. The bound (R/γ)² is for the worst case, from a zero start."
        )


@dataclass(frozen=True)
class _Trial:
    """One value on one fold."""

    value: Any
    lines: list[dict[str, Any]]
    course: dict[str, Any] | None
    gists: list[str]


def _written(varied: str, value: Any) -> str:
    if isinstance(value, str):
        return f"“{option_title(varied, value)}”"
    return f"{value:.0%}" if varied == "share" else exact(value)


def what_can_vary(settings: Settings) -> list[str]:
    return ["nothing", *(name for name in _VALUES if can_vary(name, settings.dataset))]


def sweep(runner: Runner, settings: Settings, progress: Progress = no_progress) -> Sweep:
    return runner.cache.get("sweep", (runner.problem(settings), settings), lambda: _sweep(runner, settings, progress))


def _sweep(runner: Runner, settings: Settings, progress: Progress) -> Sweep:
    varied, notes = settings.vary, []
    if varied not in what_can_vary(settings):
        raise InputError(f"The setting “{varied}” doesn't shape this dataset. Vary something else.")
    values = _VALUES[varied]
    if varied not in ("share", "scale", "check"):
        values = sorted({*values, getattr(settings, varied)} - {None})
    trial, folds, cost = runner.copy(), list[Fold](), Cost()
    for value in values:
        each = settings if varied in ("share", "scale") else settings.change(**{varied: value})
        if varied == "degree" and value > settings.degree and _has_too_many_features(trial, each):
            notes.append(f"From degree {value} on the features are too many, or too large, to train on in every fold.")
            break
        cost += cost_of_folds(trial.prepared(each.change(test_size=0)), each, [MODELS[name] for name in each.models])
        folds += [replace(fold, varied=value) for fold in make_folds(trial.problem(each), each)]
    require_budget(cost, len(folds))
    found = run_on_each(_sweep_fold, folds, cost, "Varying", progress)
    lines = pd.DataFrame([line for each in found for line in each.lines])
    if lines["train_error"].isna().groupby([lines["value"], lines["model"]]).any().all():
        raise InputError(" ".join(dict.fromkeys(gist for each in found for gist in each.gists)))
    # A model that failed in any fold has no point at that value.
    means = lines.groupby(["value", "model"], sort=False)[["train_error", "test_error"]].mean(skipna=False)
    courses = pd.DataFrame([each.course for each in found if each.course])
    updates = _updates(courses) if varied in OF_A_GENERATOR and len(courses) else None
    return Sweep(varied, means.reset_index(), updates, (*notes, *_models_notes(varied, found)))


def _models_notes(varied: str, found: list[_Trial]) -> list[str]:
    values_of: dict[str, dict[Any, None]] = {}
    for trial in found:
        for gist in trial.gists:
            values_of.setdefault(gist, {})[trial.value] = None
    every = len({trial.value for trial in found})
    return [
        gist if len(values) == every else f"At {listed([_written(varied, each) for each in values])}: {gist}"
        for gist, values in values_of.items()
    ]


def _has_too_many_features(runner: Runner, settings: Settings) -> bool:
    whole = settings.change(test_size=0)
    return bool(fault_in(runner.prepared, whole)) or len(runner.prepared(whole).features) > _MAX_FEATURES


def _updates(courses: pd.DataFrame) -> pd.DataFrame:
    converged = courses[courses["converged"]].groupby("value")[["updates", "bound"]].mean()
    return courses.groupby("value")[["converged"]].mean().join(converged)


def _sweep_fold(fold: Fold, progress: Progress) -> _Trial:
    settings, data = fold.settings, _prepare_varied(*fold.cut(), fold.settings, fold.varied)
    training = train_models(data.train, settings, [MODELS[name] for name in settings.models], progress)

    def error(name: str, examples: Examples) -> float:
        return 1 - accuracies(training.fits[name], examples)[1] if examples and name in training.fits else np.nan

    lines = [
        {
            "value": fold.varied,
            "model": name,
            "train_error": error(name, data.train),
            "test_error": error(name, data.test),
        }
        for name in settings.models
    ]
    course = None
    if settings.vary in OF_A_GENERATOR and (fit := training.fits.get("perceptron")):  # the bound is that one's
        course = {"value": fold.varied, "converged": fit.converged, "updates": fit.total_updates, "bound": np.nan}
        if fit.converged and len(data.classes) == 2:
            X, y, bias = data.train.X, data.train.y, settings.fit_intercept
            course["bound"] = separability(X, y, seconds=_SECONDS_FOR_A_BOUND, fit_intercept=bias).bound or np.nan
    return _Trial(fold.varied, lines, course, [note.gist for note in training.notes])


def _prepare_varied(problem: Problem, split: Split, settings: Settings, value: Any) -> Prepared:
    if settings.vary == "scale":
        plans = (plan if plan.encode == "one-hot" else checked(replace(plan, scale=value)) for plan in problem.plans)
        problem = replace(problem, plans=tuple(plans))
    elif settings.vary == "share":
        # A larger share adds examples to a smaller one, and each keeps the mix of classes and the test examples.
        shuffled = np.random.RandomState(settings.seed).permutation(split.train)
        by_class = [shuffled[problem.y[shuffled] == label] for label in np.unique(problem.y)]
        chosen = np.concatenate([rows[: max(1, round(value * len(rows)))] for rows in by_class])
        split = Split(split.train[np.isin(split.train, chosen)], split.test)
    return prepare(problem, split, settings.degree, settings.terms)
