"""The folds and repeats of an evaluation, and running work on each through joblib."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import get_active_backend
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from plaviz.data.datasets import DATASETS
from plaviz.data.problem import Problem, Split, fold_rows, split_rows
from plaviz.errors import InputError
from plaviz.experiment.runner import Runner
from plaviz.experiment.training import Progress
from plaviz.settings import Settings

MAX_RUNS = 5_000
_PROGRESS_REPORTS = 25

_Outcome = TypeVar("_Outcome")


@dataclass(frozen=True, eq=False)
class Fold:
    """Its rows are cut when they are needed: thousands of splits of a large table wouldn't fit in memory."""

    first_problem: Problem
    settings: Settings  # with this repeat's seed
    repeat: int  # counted from 1, like `number`
    number: int

    def cut(self) -> tuple[Problem, Split]:
        problem, settings = self.first_problem, self.settings
        try:
            if self.repeat > 1 and DATASETS[settings.dataset].is_generated:
                problem = Runner().problem(settings)
            if settings.folds:
                return problem, fold_rows(problem, settings.folds, settings.seed, self.number - 1)
            return problem, split_rows(problem, settings.test_size, settings.stratify, settings.seed)
        except InputError as error:
            raise InputError(f"With seed {settings.seed}: {error}") if self.repeat > 1 else error from None


def make_folds(problem: Problem, settings: Settings) -> list[Fold]:
    if (runs := max(1, settings.folds) * settings.repeats) > MAX_RUNS:
        raise InputError(f"That is {runs:,} runs, past the limit of {MAX_RUNS:,}. Use fewer folds or repeats.")
    seeded = [settings.change(seed=(settings.seed + repeat) % 2**32) for repeat in range(settings.repeats)]
    return [
        Fold(problem, each, repeat + 1, number + 1)
        for repeat, each in enumerate(seeded)
        for number in range(max(1, settings.folds))
    ]


def run_on_each(
    work: Callable[[Fold], _Outcome], folds: Sequence[Fold], stage: str, progress: Progress
) -> list[_Outcome]:
    """On threads and all cores, unless the caller's `joblib.parallel_config` says otherwise."""
    workers = get_active_backend()[1] or -1
    outcomes: list[_Outcome] = []
    with warnings.catch_warnings(), threadpool_limits(1), Parallel(n_jobs=workers, prefer="threads") as parallel:
        warnings.simplefilter("ignore", ConvergenceWarning)
        # Batches, because not every backend can hand results over as they come.
        batch = max(effective_n_jobs(workers), len(folds) // _PROGRESS_REPORTS)
        for first in range(0, len(folds), batch):
            progress(stage, first / len(folds))
            outcomes += parallel(delayed(work)(fold) for fold in folds[first : first + batch])
    return outcomes
