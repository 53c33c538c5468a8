"""A seeded search over large settings: does each run end within its budget, and are its costs well estimated?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from random import Random
from time import process_time
from typing import Any

import click
from joblib import parallel_config
from threadpoolctl import threadpool_limits

from benchmarks.ratios import Ratio
from plaviz import InputError, Settings
from plaviz.effort import OPERATIONS_PER_SECOND
from plaviz.experiment.evaluation import evaluate, evaluated_learners
from plaviz.experiment.folds import EVALUATION_BUDGET, cost_of_folds
from plaviz.experiment.run import Runner
from plaviz.experiment.training import cost_of_an_epoch
from plaviz.learn.budget import (
    CHECKING_BUDGET,
    MAX_RECORDED_STEPS,
    OPERATIONS_PER_PYTHON_STEP,
    SOLVING_BUDGET,
    TRAINING_BUDGET,
    Budget,
    within,
)
from plaviz.learn.learner import Solver
from plaviz.learn.models import MODELS
from plaviz.screens.compare import screen_of_run

_RUNS, _EVALUATIONS = 72, 12
_WORTH_JUDGING = 1  # second. A lower estimate counts as this
_W = {"dataset": "line", "size": 9_700, "dimensions": 100, "degree": 2, "test_size": 0, "epochs": 1}
_KNOWN = [
    *(_W | {"models": [name]} for name in ("svm", "least-squares", "adaline")),
    _W | {"size": 4_000, "dimensions": 40, "degree": 3, "models": ["pocket"]},
    _W | {"size": 10_000, "degree": 1, "flip": 0.5, "models": ["svm"], "svm_c": 100},
]
_CHOICES: dict[str, list[Any]] = {
    "size": [300, 1_000, 1_500, 4_000, 10_000, 30_000, 100_000],
    "dimensions": [2, 5, 20, 40, 100],
    "degree": [1, 1, 2, 3, 6],
    "flip": [0, 0.05, 0.5],
    "test_size": [0, 0.25, 0.9],
    "scale": ["standard", "none"],
    "epochs": [1, 100, 10_000, 1_000_000],
    "order": ["cyclic", "shuffle", "random-mistake"],
    "fit_intercept": [True, True, False],
    "svm_c": [1, 100, 1e6, inf],
    "reg_lambda": [None, 0, 0.001, 10],
    "penalty": ["l2", "l2", "l1"],
    "batch_size": [None, None, 1, 100],
    "kernel": ["rbf", "polynomial", "linear"],
}


@dataclass(frozen=True)
class _Timed:
    seconds: float
    estimate: float
    whole: float  # with preparing the data and the screen


def _draw(random: Random, model: str) -> Settings:
    """One in four has the ten digits. Tables past the limit of size are drawn again."""
    while True:
        values = {name: random.choice(options) for name, options in _CHOICES.items()}
        if random.random() < 0.25:
            values |= {"dataset": "digits", "multiclass": "one-vs-rest", "degree": random.choice([1, 2])}
        with suppress(InputError):
            settings = Settings(**{"dataset": "line", "models": [model]} | values)
            Runner().prepared(settings)
            return settings


def _run(settings: Settings) -> _Timed:
    runner, counted, [learner] = Runner(), Budget(inf, InputError()), [MODELS[name] for name in settings.models]
    began, data = process_time(), runner.prepared(settings)
    prepared, run = process_time(), None
    with within(counted), suppress(InputError):
        run = runner.run(settings)
    seconds, operations = process_time() - prepared, counted.spent
    if run:
        with suppress(InputError):
            screen_of_run(run)
        if not isinstance(learner, Solver):
            fit = run.training.fits[learner.name]
            passes = max(fit.epochs, fit.total_updates if settings.order == "random-mistake" else 0)
            operations += min(TRAINING_BUDGET, passes * cost_of_an_epoch(learner, data.train))
            operations += min(fit.total_updates, MAX_RECORDED_STEPS) * OPERATIONS_PER_PYTHON_STEP
            operations += CHECKING_BUDGET if learner.can_show("swaps") else 0
    return _Timed(seconds, operations / OPERATIONS_PER_SECOND, process_time() - began)


def _evaluation(settings: Settings) -> _Timed:
    runner, counted = Runner(), Budget(inf, InputError())
    began, cost = process_time(), cost_of_folds(runner.prepared(settings), settings, evaluated_learners(settings))
    with within(counted), suppress(InputError), parallel_config(n_jobs=1):
        evaluate(runner, settings)
    seconds = process_time() - began
    return _Timed(seconds, (min(cost, EVALUATION_BUDGET) + counted.spent) / OPERATIONS_PER_SECOND, seconds)


def _told(found: _Timed, settings: Settings) -> _Timed:
    changes = settings.differences(Settings(dataset=settings.dataset))
    click.echo(f"{found.seconds:.1f} s, estimated {found.estimate:.1f}, in all {found.whole:.1f}: {changes}", err=True)
    return found


def budgets() -> Iterator[Ratio]:
    random, names = Random(0), [name for name in MODELS if name != "majority"]
    drawn = [_draw(random, names[k % len(names)]) for k in range(_RUNS + _EVALUATIONS)]
    small = {"test_size": 0.25, "degree": 1, "epochs": 100, "folds": 5, "repeats": 2}
    with threadpool_limits(1):  # as in the app
        runs = [_told(_run(each), each) for each in [*(Settings(**each) for each in _KNOWN), *drawn[:_RUNS]]]
        evaluations = [_told(_evaluation(each), each) for each in (each.change(**small) for each in drawn[_RUNS:])]
    of_a_model = (SOLVING_BUDGET + TRAINING_BUDGET + CHECKING_BUDGET) / OPERATIONS_PER_SECOND
    of_evaluate = 2 * EVALUATION_BUDGET / OPERATIONS_PER_SECOND
    for kind, found, budget in (("runs of a model", runs, of_a_model), ("evaluations", evaluations, of_evaluate)):
        longest = max(each.whole for each in found)
        yield Ratio(f"The longest of {len(found)} large {kind}", longest, "its budgets", budget, 1, unit="s")
        worst = max(found, key=lambda each: each.seconds / max(each.estimate, _WORTH_JUDGING))
        work = f"Of those {kind}, the furthest past its estimate"
        yield Ratio(work, worst.seconds, "estimated", max(worst.estimate, _WORTH_JUDGING), 3, "s")
