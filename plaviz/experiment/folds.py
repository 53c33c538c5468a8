"""The folds and repeats of an evaluation, and running work on each through joblib."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TypeVar

from joblib import Parallel, delayed
from joblib.parallel import get_active_backend
from sklearn import config_context

from plaviz.data.datasets import DATASETS
from plaviz.data.problem import Problem, Split
from plaviz.data.splits import fold_rows, split_rows
from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.run import Runner
from plaviz.learn.compiled import speed
from plaviz.settings import Settings

MAX_RUNS = 5_000
_SECONDS_TO_JUDGE_BY = 0.5
_SECONDS_WORTH_ALL_CORES = 4  # starting their processes takes about two

_Outcome = TypeVar("_Outcome")
SAME_IN_EVERY_REPEAT = (
    "Every repeat is scored on the same examples, so the repeats add no evidence beyond a model's own random choices."
)


class RepeatLacksClass(InputError):
    """Its examples, or its split, lack a class. The other repeats go on."""


@dataclass(frozen=True, eq=False)
class Fold:
    """One fold of one repeat. It is split on demand, since thousands of large splits wouldn't fit in memory."""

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
                return problem, fold_rows(problem, settings.folds, settings.split_seed, self.number - 1)
            return problem, split_rows(problem, settings.test_size, settings.stratify, settings.split_seed)
        except InputError as error:
            raise (RepeatLacksClass(f"With seed {settings.seed}: {error}") if settings.repeats > 1 else error) from None


def usable(outcomes: Sequence[_Outcome | RepeatLacksClass]) -> tuple[list[_Outcome], list[str]]:
    """The outcomes of the folds that could be run, and a note that counts the rest."""
    unlucky = [each for each in outcomes if isinstance(each, RepeatLacksClass)]
    if len(unlucky) == len(outcomes):
        raise unlucky[0]
    notes = [f"Left out {len(unlucky):,} of {len(outcomes):,} runs. {unlucky[0]}"] if unlucky else []
    return [each for each in outcomes if not isinstance(each, RepeatLacksClass)], notes


def count_runs(settings: Settings) -> int:
    if (runs := max(1, settings.folds) * settings.repeats) > MAX_RUNS:
        raise InputError(f"That is {runs:,} runs, past the limit of {MAX_RUNS:,}. Use fewer folds or repeats.")
    return runs


def make_folds(problem: Problem, settings: Settings) -> list[Fold]:
    count_runs(settings)
    seeded = [settings.change(seed=(settings.seed + repeat) % 2**32) for repeat in range(settings.repeats)]
    return [
        Fold(problem, each, repeat + 1, number + 1)
        for repeat, each in enumerate(seeded)
        for number in range(max(1, settings.folds))
    ]


def run_on_each(
    work: Callable[[Fold, Progress], _Outcome], folds: Sequence[Fold], stage: str, progress: Progress
) -> list[_Outcome | RepeatLacksClass]:
    """On all cores once the first folds show that it pays, unless the caller's `joblib.parallel_config` decides."""
    attempt, (backend, chosen) = partial(_attempt, work, len(folds)), get_active_backend()
    workers, outcomes = chosen or -1, list[_Outcome | RepeatLacksClass]()
    is_asked_for = backend.effective_n_jobs(chosen or 1) > 1  # a cluster's backend counts its own
    is_possible = backend.effective_n_jobs(workers) > 1
    _prepare_for(len(folds))  # before the clock starts
    began = monotonic()
    for done, fold in enumerate(folds):
        if is_asked_for or (is_possible and _is_worth_all_cores(monotonic() - began, done, len(folds) - done)):
            break
        outcomes.append(attempt(fold, partial(_report, progress, stage, done / len(folds))))
    else:
        return outcomes
    return_as = "generator" if backend.supports_return_generator else "list"
    tasks = [delayed(attempt)(fold, no_progress) for fold in folds[len(outcomes) :]]
    progress(stage, len(outcomes) / len(folds))
    for outcome in Parallel(workers, max_nbytes=None, return_as=return_as)(tasks):
        outcomes.append(outcome)
        progress(stage, len(outcomes) / len(folds))
    return outcomes


def _is_worth_all_cores(seconds: float, done: int, left: int) -> bool:
    return seconds > _SECONDS_TO_JUDGE_BY and left > 1 and seconds * left > _SECONDS_WORTH_ALL_CORES * done


def _attempt(
    work: Callable[[Fold, Progress], _Outcome], runs: int, fold: Fold, progress: Progress
) -> _Outcome | RepeatLacksClass:
    _prepare_for(runs)
    try:
        with config_context(skip_parameter_validation=True):
            return work(fold, progress)
    except RepeatLacksClass as unlucky:
        return unlucky


def _prepare_for(runs: int) -> None:
    """Load the compiled code if it pays: many small runs are large work together."""
    speed.is_worth_compiling(runs * speed.PRODUCTS_PER_RUN)


def _report(progress: Progress, stage: str, share_done: float, *_within_the_fold: object) -> None:
    progress(stage, share_done)
