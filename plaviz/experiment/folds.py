"""The folds and repeats of an evaluation, and running work on each through joblib, within a budget."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import get_active_backend
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from plaviz.data.datasets import DATASETS
from plaviz.data.problem import Problem, Split, fold_rows, split_rows
from plaviz.errors import InputError, Progress
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Runner
from plaviz.experiment.training import CHECKING_BUDGET, TRAINING_BUDGET, check_operations, epoch_operations
from plaviz.learn import speed
from plaviz.learn.models import MODELS
from plaviz.settings import Settings

MAX_RUNS = 5_000
EVALUATION_BUDGET = 150 * 10**9
_OPERATIONS_PER_RUN = 10**7  # what setting up a run costs in Python, in that measure
_OPERATIONS_PER_CELL = 300  # preprocessing, and the solvers
_OPERATIONS_PER_PYTHON_STEP = 20_000
_BATCHES = 25

_Outcome = TypeVar("_Outcome")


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
            raise InputError(f"With seed {settings.seed}: {error}") if self.repeat > 1 else error from None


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


def run_operations(data: Prepared, settings: Settings) -> int:
    """What one fold costs if it never converges, and one visit in eight causes an update that the pocket checks."""
    examples, rows = data.train, data.train.targets.shape[1]
    epoch = epoch_operations(examples)
    passes = settings.epochs * (len(examples) if settings.order == "random-mistake" else 1)
    checks = settings.epochs * len(examples) // 8 * check_operations(examples) * (settings.check != "epoch")
    descents = sum(MODELS[name].learner.kind == "gradient" for name in settings.models)
    pairs = len(examples) * epoch * ("svm" in settings.models)  # its solver compares every two examples
    return (
        rows * (_OPERATIONS_PER_RUN + _OPERATIONS_PER_CELL * examples.X.size)
        + min(TRAINING_BUDGET, passes * epoch)
        + min(CHECKING_BUDGET, checks) // 4
        + descents * min(TRAINING_BUDGET, settings.epochs * (epoch + rows * _OPERATIONS_PER_PYTHON_STEP))
        + min(TRAINING_BUDGET, pairs)
    )


def require_budget(operations: int, runs: int) -> None:
    if operations > EVALUATION_BUDGET:
        raise InputError(
            f"These {runs:,} runs could take {operations / EVALUATION_BUDGET:,.1f} times the budget of "
            f"{EVALUATION_BUDGET // 10**9} billion operations. Use fewer repeats, folds, epochs or examples."
        )


def run_on_each(
    work: Callable[[Fold, Progress], _Outcome], folds: Sequence[Fold], stage: str, progress: Progress
) -> list[_Outcome]:
    """On threads and all cores, unless the caller's `joblib.parallel_config` says otherwise."""
    workers = get_active_backend()[1] or -1
    speed.use_compiled(len(folds) * speed.PRODUCTS_PER_RUN)  # many small runs are large work together
    outcomes: list[_Outcome] = []
    with warnings.catch_warnings(), threadpool_limits(1), Parallel(n_jobs=workers, prefer="threads") as parallel:
        warnings.simplefilter("ignore", ConvergenceWarning)
        # Batches, because not every backend can hand results over as they come.
        batch = max(effective_n_jobs(workers), len(folds) // _BATCHES)
        for first in range(0, len(folds), batch):
            report = partial(_report, progress, stage, first / len(folds))
            report()
            outcomes += parallel(delayed(work)(fold, report) for fold in folds[first : first + batch])
    return outcomes


def _report(progress: Progress, stage: str, share_done: float, *_within_the_fold: object) -> None:
    progress(stage, share_done)
