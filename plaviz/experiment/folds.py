"""The folds and repeats of an evaluation, and running work on each through joblib."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from joblib import Parallel, delayed
from joblib.parallel import get_active_backend
from sklearn import config_context

from plaviz.data.datasets import DATASETS
from plaviz.data.problem import Problem, Split, fold_rows, split_rows
from plaviz.effort import expect
from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Runner
from plaviz.experiment.training import cost_of_an_epoch
from plaviz.learn.compiled import speed
from plaviz.learn.costs import (
    OPERATIONS_PER_PYTHON_STEP,
    QUICK_CHECKS,
    check_operations,
)
from plaviz.learn.learner import Batch, Learner, Online, Solver, Wrapper
from plaviz.settings import Settings

MAX_RUNS = 5_000
_OPERATIONS_PER_RUN = 10**7  # what setting up a run costs in Python, in that measure
_OPERATIONS_PER_CELL = 300  # preprocessing, and the solvers
_WORTH_STARTING_PROCESSES = 5 * 10**9  # that takes about two seconds

_Outcome = TypeVar("_Outcome")


class UnluckyRepeat(InputError):
    """Its examples, or its split, lack a class. The other repeats go on."""


@dataclass(frozen=True, eq=False)
class Fold:
    """Its rows are cut when they are needed: thousands of splits of a large table wouldn't fit in memory."""

    first_problem: Problem
    settings: Settings  # with this repeat's seed
    repeat: int  # counted from 1, like `number`
    number: int
    varied: object = None  # in a sweep, the value that this fold tries

    def cut(self) -> tuple[Problem, Split]:
        problem, settings = self.first_problem, self.settings
        try:
            if self.repeat > 1 and settings.redraw and DATASETS[settings.dataset].is_generated:
                problem = Runner().problem(settings)
            if settings.folds:
                return problem, fold_rows(problem, settings.folds, settings.seed, self.number - 1)
            return problem, split_rows(problem, settings.test_size, settings.stratify, settings.seed)
        except InputError as error:
            raise (UnluckyRepeat(f"With seed {settings.seed}: {error}") if settings.repeats > 1 else error) from None


def usable(outcomes: Sequence[_Outcome | UnluckyRepeat]) -> tuple[list[_Outcome], list[str]]:
    """Those that could be run, and a note that counts the rest."""
    unlucky = [each for each in outcomes if isinstance(each, UnluckyRepeat)]
    if len(unlucky) == len(outcomes):
        raise unlucky[0]
    notes = [f"Left out {len(unlucky):,} of {len(outcomes):,} runs. {unlucky[0]}"] if unlucky else []
    return [each for each in outcomes if not isinstance(each, UnluckyRepeat)], notes


def count_runs(settings: Settings) -> int:
    if (runs := max(1, settings.folds) * settings.repeats) > MAX_RUNS:
        raise InputError(f"That is {runs:,} runs, past the limit of {MAX_RUNS:,}. Use fewer folds or repeats.")
    return runs


def make_folds(problem: Problem, settings: Settings) -> list[Fold]:
    seeded = [settings.change(seed=(settings.seed + repeat) % 2**32) for repeat in range(settings.repeats)]
    return [
        Fold(problem, each, repeat + 1, number + 1)
        for repeat, each in enumerate(seeded)
        for number in range(max(1, settings.folds))
    ]


def cost_of_folds(data: Prepared, settings: Settings, learners: Sequence[Learner]) -> int:
    """If no run converges, and one visit in eight causes an update whose errors are counted."""
    examples, rows, runs = data.train, data.train.rows_of_weights, count_runs(settings)
    each_run = rows * (_OPERATIONS_PER_RUN + _OPERATIONS_PER_CELL * examples.X.size)
    most_updates, is_among_mistakes = settings.max_updates or 10**12, settings.order == "random-mistake"
    # An online learner passes over the examples at most once for each update, and once more to find no mistake.
    passes = min(settings.epochs * (len(examples) if is_among_mistakes else 1), most_updates + 1)
    for learner in {*learners, *(each.wraps for each in learners if isinstance(each, Wrapper))}:
        epoch = cost_of_an_epoch(learner, examples)
        if isinstance(learner, Online):
            each_run += passes * epoch
        elif isinstance(learner, Batch):
            batches = -(-len(examples) // (vars(settings)["batch_size"] or len(examples)))
            steps = min(settings.epochs * batches, most_updates)
            each_run += steps * (epoch // batches + rows * OPERATIONS_PER_PYTHON_STEP)
        elif isinstance(learner, Solver):
            each_run += learner.operations(examples)
        elif learner.can_show("swaps") and vars(settings)["check"] != "epoch":
            checks = min(settings.epochs * len(examples) // 8, most_updates)
            each_run += min(QUICK_CHECKS, checks * check_operations(examples)) // 4
    return runs * each_run


def run_on_each(
    work: Callable[[Fold, Progress], _Outcome], folds: Sequence[Fold], cost: int, stage: str, progress: Progress
) -> list[_Outcome | UnluckyRepeat]:
    """On all cores if there is much work, unless the caller's `joblib.parallel_config` says otherwise."""
    expect(cost)
    attempt, (backend, workers) = partial(_attempt, work, len(folds)), get_active_backend()
    workers = workers or (-1 if cost >= _WORTH_STARTING_PROCESSES else 1)
    if backend.effective_n_jobs(workers) == 1:  # a cluster's backend counts its own
        return [attempt(fold, partial(_report, progress, stage, k / len(folds))) for k, fold in enumerate(folds)]
    parallel = Parallel(
        workers, max_nbytes=None, return_as="generator" if backend.supports_return_generator else "list"
    )
    outcomes: list[_Outcome | UnluckyRepeat] = []
    progress(stage, 0)
    for outcome in parallel(delayed(attempt)(fold, no_progress) for fold in folds):
        outcomes.append(outcome)
        progress(stage, len(outcomes) / len(folds))
    return outcomes


def _attempt(
    work: Callable[[Fold, Progress], _Outcome], runs: int, fold: Fold, progress: Progress
) -> _Outcome | UnluckyRepeat:
    speed.is_worth_compiling(runs * speed.PRODUCTS_PER_RUN)  # many small runs are large work together
    try:
        with config_context(skip_parameter_validation=True):
            return work(fold, progress)
    except UnluckyRepeat as unlucky:
        return unlucky


def _report(progress: Progress, stage: str, share_done: float, *_within_the_fold: object) -> None:
    progress(stage, share_done)
