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
        """About the pocket if it is among the models, and otherwise the first."""
        name = "pocket" if "pocket" in models else models[0]
        lines, title = self.table[self.table["model"] == name], option_title("vary", self.varied)
        found = []
        for part, errors in (("training", lines["train_error"]), ("test", lines["test_error"])):
            if errors.notna().all() and np.ptp(errors) == 0:
                found.append(f"its {part} error stays at {errors.iloc[0]:.1%}")
            elif errors.notna().all():
                least, most = (self._written(lines["value"][at]) for at in (errors.idxmin(), errors.idxmax()))
                found.append(
                    f"its {part} error is lowest at {least} ({errors.min():.1%}) "
                    f"and highest at {most} ({errors.max():.1%})"
                )
        return f"{title}, for {MODELS[name].phrase}: {'; '.join(found)}."

    def bound_sentence(self) -> str:
        assert self.updates is not None
        known = self.updates.dropna(subset="updates")
        ends = [
            f"{line.updates:,.1f} updates at {self._written(line.Index)}" for line in known.iloc[[0, -1]].itertuples()
        ]
        return (
            f"The perceptron converged in {self.updates['converged'].mean():.0%} of the runs. On average those took "
            f"{listed(list(dict.fromkeys(ends)))}. The bound (R/γ)² is for the worst case, from a zero start."
        )

    def _written(self, value: Any) -> str:
        if isinstance(value, str):
            return f"“{option_title(self.varied, value)}”"
        return f"{value:.0%}" if self.varied == "share" else exact(value)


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
        values = sorted({*values, getattr(settings, varied)})
    trial, folds, cost = runner.copy(), list[Fold](), Cost()
    for value in values:
        each = settings if varied in ("share", "scale") else settings.change(**{varied: value})
        if varied == "degree" and value > settings.degree and _has_too_many_features(trial, each):
            notes.append(f"From degree {value} on the features are too many, or too large, to train on in every fold.")
            break
        cost += cost_of_folds(trial.prepared(each.change(test_size=0)), each)
        folds += [replace(fold, varied=value) for fold in make_folds(trial.problem(each), each)]
    require_budget(cost, len(folds))
    found = run_on_each(_sweep_fold, folds, cost, "Varying", progress)
    lines = pd.DataFrame([line for lines in found for line in lines])
    means = lines.groupby(["value", "model"], sort=False)[["train_error", "test_error"]].mean()
    notes += ["The budget of work stopped some runs early."] * bool(lines["stopped"].any())
    return Sweep(varied, means.reset_index(), _updates(lines) if varied in OF_A_GENERATOR else None, tuple(notes))


def _has_too_many_features(runner: Runner, settings: Settings) -> bool:
    whole = settings.change(test_size=0)
    return bool(fault_in(runner.prepared, whole)) or len(runner.prepared(whole).features) > _MAX_FEATURES


def _updates(lines: pd.DataFrame) -> pd.DataFrame:
    runs = lines[lines["model"] == "perceptron"]
    converged = runs[runs["converged"]].groupby("value")[["updates", "bound"]].mean()
    return runs.groupby("value")[["converged"]].mean().join(converged)


def _sweep_fold(fold: Fold, progress: Progress) -> list[dict[str, Any]]:
    settings, data = fold.settings, _prepare_varied(*fold.cut(), fold.settings, fold.varied)
    training = train_models(data.train, settings, ["averaged", *settings.models], progress)
    run = {
        "stopped": training.was_stopped,
        "converged": training.converged,
        "updates": training.updates,
        "bound": np.nan,
    }
    if settings.vary in OF_A_GENERATOR and training.converged and len(data.classes) == 2:
        found = separability(
            data.train.X, data.train.y, seconds=_SECONDS_FOR_A_BOUND, fit_intercept=settings.fit_intercept
        )
        run["bound"] = found.bound or np.nan
    return [
        {"value": fold.varied, "model": name, "train_error": 1 - accuracies(fit, data.train)[1]}
        | {"test_error": 1 - accuracies(fit, data.test)[1] if data.test else np.nan, **run}
        for name, fit in training.fits.items()
    ]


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
