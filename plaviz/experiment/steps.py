"""A small run as a student would work it: every visit, also those that change nothing."""

from dataclasses import dataclass

import numpy as np

from plaviz.errors import InputError
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.experiment.training import make_task
from plaviz.learn.arithmetic import Floats, misclassified, scores
from plaviz.learn.models import MODELS, WORKABLE_MODELS
from plaviz.learn.pocket import time_of_check
from plaviz.learn.task import Gradient
from plaviz.learn.visits import draw_epochs
from plaviz.settings import Settings
from plaviz.words import count_of

MAX_STEP_FEATURES = 6
MAX_STEP_EXAMPLES = 500
MAX_STEPS = 2_000
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class PocketCheck:
    errors_before: int  # those of the pocket's weights
    errors_after: int
    is_made: bool


@dataclass(frozen=True, eq=False)
class GradientTerm:
    factor: float  # this example adds factor × x to the epoch's sum
    total: Floats  # that sum so far, with the bias first


@dataclass(frozen=True, eq=False)
class WorkedStep:
    number: int  # counted from 1
    epoch: int
    example: int  # its position among the training examples
    x: Floats
    y: float
    scores: Floats  # one for each row of weights
    is_misclassified: bool
    is_update: bool
    before: Floats  # the rows of weights, in the fit's unit
    after: Floats
    errors: int  # the training errors after this step
    tie_on_paper: bool  # a score is 0 but for rounding
    pocket: PocketCheck | None
    gradient: GradientTerm | None


@dataclass(frozen=True, eq=False)
class Worksheet:
    model: str
    steps: list[WorkedStep]
    total_steps: int
    unit: float
    start_errors: int


def require_small(data: Prepared) -> None:
    examples, features = data.train.X.shape
    if examples > MAX_STEP_EXAMPLES or features > MAX_STEP_FEATURES:
        raise InputError(
            f"Step by step is for small data: up to {MAX_STEP_FEATURES} features and {MAX_STEP_EXAMPLES} training "
            f"examples. This run has {count_of(features, 'feature')} and {examples:,} examples. Choose fewer "
            "features, raise the test share, or open a preset such as the OR gate."
        )


def workable_models(class_count: int) -> list[str]:
    return WORKABLE_MODELS if class_count == 2 else ["perceptron"]


def worked_model(settings: Settings, class_count: int) -> str:
    wishes = [settings.worked_model or "", *settings.models, "perceptron"]
    return next(name for name in wishes if name in workable_models(class_count))


def worksheet_of(run: Run, model: str) -> Worksheet:
    return run.derive(_work_through, model)


def _work_through(run: Run, model: str) -> Worksheet:
    require_small(run.data)
    examples, fit, gradient = run.data.train, run.training.fits[model], MODELS[model].learner.gradient
    trace, n = fit.trace, len(examples)
    if not trace.end:
        raise InputError(" ".join(run.training.warnings[model]) or "The start weights leave no mistake to visit.")
    count = min(trace.end, MAX_STEPS)
    states = trace.state_at(np.arange(count + 1))
    weights = trace.weights_at(np.arange(states[-1] + 1))
    all_scores, is_wrong = scores(examples.X, weights), misclassified(examples, weights, fit.tie)
    sizes, errors = scores(np.abs(examples.X), np.abs(weights)), is_wrong.sum(axis=1)
    visited = np.arange(count) % n if gradient else _visited(run, count)
    terms = _gradient_terms(run, gradient, all_scores[states[:-1], 0, visited]) if gradient else [None] * count
    checks = [None] * count if gradient else _pocket_checks(run, count, errors.tolist())
    steps = [
        WorkedStep(
            number=k + 1,
            epoch=k // n + 1,
            example=row,
            x=examples.X[row],
            y=examples.y[row],
            scores=all_scores[old, :, row] * fit.unit,
            is_misclassified=bool(is_wrong[old, row]),
            is_update=bool(new > old),
            before=weights[old],
            after=weights[new],
            errors=int(errors[new]),
            tie_on_paper=bool(0 < abs(all_scores[old, 0, row]) < _ROUNDING * sizes[old, 0, row]),
            pocket=checks[k],
            gradient=terms[k],
        )
        for k, (row, old, new) in enumerate(zip(visited.tolist(), states, states[1:], strict=False))
    ]
    return Worksheet(model, steps, trace.end, fit.unit, int(errors[0]))


def _visited(run: Run, count: int) -> np.ndarray:
    """The trace holds only the visits that caused an update, so draw them all again from the seed."""
    task, _ = make_task(run.data.train, run.settings)
    if task.order == "random-mistake":
        return run.training.fits["perceptron"].trace.rows[1 : count + 1]
    return np.resize(draw_epochs(task, count // len(task.examples) + 1), count)


def _pocket_checks(run: Run, count: int, errors: list[int]) -> list[PocketCheck]:
    task, _ = make_task(run.data.train, run.settings, run.training.check)
    swaps, held, streak = set(run.training.fits["pocket"].updates.tolist()), 0, 0
    checked: dict[int, int] = {}  # by time, the state that the pocket holds after its check
    for update, state in zip(range(len(errors)), run.training.fits["perceptron"].trace.states(), strict=False):
        if update and (time := time_of_check(task, state, streak)) is not None:
            held, streak = (update, streak + 1) if update in swaps else (held, streak)
            checked[time] = held
    checks, held = [], 0
    for time in range(1, count + 1):
        before, held = held, checked.get(time, held)
        checks.append(PocketCheck(errors[before], errors[held], time in checked))
    return checks


def _gradient_terms(run: Run, gradient: Gradient, step_scores: Floats) -> list[GradientTerm]:
    task, _ = make_task(run.data.train, run.settings)
    terms: list[GradientTerm] = []
    for k, factor in enumerate(gradient.factor(np.resize(task.y, len(step_scores)), step_scores)):
        row = k % len(task.y)
        terms.append(GradientTerm(factor, (terms[-1].total if row else 0) + factor * task.X[row]))
    return terms
