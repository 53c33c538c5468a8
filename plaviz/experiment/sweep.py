"""Vary one thing, on the same folds, and see what it does to the errors."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from plaviz.data.plan import checked
from plaviz.data.problem import Problem, Split
from plaviz.experiment.contenders import readings_of_the_trace, score_model
from plaviz.experiment.folds import Fold, make_folds, run_on_each
from plaviz.experiment.prepared import Prepared, prepare
from plaviz.experiment.training import Progress, no_progress, train_within_budget
from plaviz.settings import Settings

_VALUES: dict[str, list[Any]] = {
    "eta": [0.001, 0.01, 0.1, 1.0, 10.0],
    "epochs": [1, 3, 10, 30, 100, 300],
    "share": [0.1, 0.2, 0.4, 0.6, 0.8, 1.0],
    "scale": ["none", "minmax", "standard"],
    "check": ["update", "ratchet", "epoch"],
}


@dataclass(frozen=True, eq=False)
class Sweep:
    varied: str
    table: pd.DataFrame  # value, model, and the mean train_error and test_error as shares
    stopped_early: bool


def sweep(problem: Problem, settings: Settings, progress: Progress = no_progress) -> Sweep:
    values = _VALUES[settings.vary]
    if settings.vary in ("eta", "epochs"):
        values = sorted({*values, getattr(settings, settings.vary)})
    found = run_on_each(partial(_sweep_fold, values), make_folds(problem, settings), "Varying", progress)
    lines = pd.DataFrame([line for lines in found for line in lines])
    means = lines.groupby(["value", "model"], sort=False)[["train_error", "test_error"]].mean()
    return Sweep(settings.vary, means.reset_index(), bool(lines["stopped"].any()))


def _sweep_fold(values: list[Any], fold: Fold) -> list[dict[str, Any]]:
    varied, (problem, split), lines = fold.settings.vary, fold.cut(), []
    changes_features = varied in ("share", "scale")
    shared = None if changes_features else prepare(problem, split)
    for value in values:
        prepared = shared or _prepare_varied(problem, split, fold.settings, value)
        settings = fold.settings if changes_features else fold.settings.change(**{varied: value})
        training = train_within_budget(prepared.train, settings)
        for model, find_wrong in readings_of_the_trace(training).items():
            score = score_model(find_wrong, prepared)
            train_error = score.train_errors / len(prepared.train)
            test_error = np.nan if score.test_errors is None else score.test_errors / len(prepared.test)
            errors = {"train_error": train_error, "test_error": test_error}
            lines.append({"value": value, "model": model, **errors, "stopped": bool(training.stopped)})
    return lines


def _prepare_varied(problem: Problem, split: Split, settings: Settings, value: Any) -> Prepared:
    if settings.vary == "scale":
        plans = tuple(
            plan if plan.encode == "one-hot" else checked(replace(plan, scale=value)) for plan in problem.plans
        )
        return prepare(replace(problem, plans=plans), split)
    # A larger share adds rows to a smaller one, and each keeps the mix of classes and the test rows.
    shuffled = np.random.RandomState(settings.seed).permutation(split.train)
    by_class = [shuffled[problem.y[shuffled] == label] for label in (-1, 1)]
    chosen = np.concatenate([rows[: max(1, round(value * len(rows)))] for rows in by_class])
    return prepare(problem, Split(split.train[np.isin(split.train, chosen)], split.test))
