"""A small run as a student would work it: every visit, also those that change nothing."""

from dataclasses import dataclass

import numpy as np

from plaviz.errors import InputError
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.experiment.training import make_task
from plaviz.learn.arithmetic import Floats, Integers, misclassified, scores
from plaviz.learn.learner import Batch
from plaviz.learn.learners.pocket import time_of_check
from plaviz.learn.models import MODELS, WORKABLE_MODELS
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
    ending: str  # why training ended
    cycle: tuple[int, int] | None  # the first step after which all is as it was after an earlier one, and that one


def require_small(data: Prepared) -> None:
    examples, features = data.train.X.shape
    if examples > MAX_STEP_EXAMPLES or features > MAX_STEP_FEATURES:
        raise InputError(
            f"Step by step is for small data: up to {MAX_STEP_FEATURES} features and {MAX_STEP_EXAMPLES} training "
            f"examples. This run has {count_of(features, 'feature')} and {examples:,} examples. Choose fewer "
            "features, raise the test share, or open a preset such as the OR gate."
        )


def workable_models(class_count: int) -> list[str]:
    return [name for name in WORKABLE_MODELS if class_count == 2 or not isinstance(MODELS[name], Batch)]


def worked_model(settings: Settings, class_count: int) -> str:
    workable = workable_models(class_count)
    wishes = [settings.worked_model, *settings.models, *(MODELS[name].pace for name in settings.models), *workable]
    return next(name for name in wishes if name in workable)


def models_on_the_board(settings: Settings, model: str) -> list[str]:
    """The worked model, and the pocket if it is chosen and watches that one."""
    return [model, *["pocket"] * ("pocket" in settings.models and MODELS["pocket"].pace == model)]


def worksheet_of(run: Run, model: str) -> Worksheet:
    return run.derive(_work_through, model)


def _work_through(run: Run, model: str) -> Worksheet:
    require_small(run.data)
    examples, fit, learner = run.data.train, run.training.fits[model], MODELS[model]
    trace, n = fit.trace, len(examples)
    if not trace.end:
        raise InputError(" ".join(map(str, fit.notes)) or "The start weights leave no mistake to visit.")
    count = min(trace.end, MAX_STEPS)
    states = trace.state_at(np.arange(count + 1))
    weights = trace.weights_at(np.arange(states[-1] + 1))
    all_scores, is_wrong = scores(examples.X, weights), misclassified(examples, weights, fit.tie)
    sizes, errors = scores(np.abs(examples.X), np.abs(weights)), is_wrong.sum(axis=1)
    visited, terms, checks = np.arange(count) % n, None, None
    if isinstance(learner, Batch):
        terms = _gradient_terms(run, learner, all_scores[states[:-1], 0, visited])
    else:
        visited = _visited(run, model, count)
    if "pocket" in run.models and MODELS["pocket"].pace == model:
        checks = _pocket_checks(run, count, errors.tolist())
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
            pocket=checks[k] if checks else None,
            gradient=terms[k] if terms else None,
        )
        for k, (row, old, new) in enumerate(zip(visited.tolist(), states, states[1:], strict=False))
    ]
    is_in_rounds = not terms and run.settings.order == "cyclic"
    cycle = _first_cycle(weights[states], states, n) if is_in_rounds else None
    return Worksheet(model, steps, trace.end, fit.unit, int(errors[0]), _ending(run, model), cycle)


def _ending(run: Run, model: str) -> str:
    fit, settings = run.training.fits[model], run.settings
    if fit.converged:
        return "No mistake is left: converged."
    if fit.total_updates == settings.max_updates:
        return f"Training ends here, at the maximum of {count_of(fit.total_updates, 'update')}."
    if fit.trace.end == settings.epochs * len(run.data.train):
        return f"Training ends here, after the last of {count_of(settings.epochs, 'epoch')}."
    return " ".join(["Training ends here.", *(note.gist for note in fit.notes[-1:])])


def _first_cycle(weights: Floats, states: Integers, n: int) -> tuple[int, int] | None:
    """`weights` and `states` are those after each step, from step 0. The rest of the steps must bear it out."""
    first_seen: dict[tuple[int, bytes], int] = {}
    for step, each in enumerate(weights + 0.0):
        earlier = first_seen.setdefault((step % n, each.tobytes()), step)
        if states[earlier] < states[step] and np.array_equal(weights[step:], weights[earlier : earlier - step]):
            return step, earlier
    return None


def _visited(run: Run, model: str, count: int) -> Integers:
    """The trace holds only the visits that caused an update, so draw them all again from the seed."""
    task = make_task(MODELS[model], run.data.train, run.settings)
    if task.order == "random-mistake":
        return run.training.fits[model].trace.rows[1 : count + 1]
    return np.resize(draw_epochs(task, count // len(task.examples) + 1), count)


def _pocket_checks(run: Run, count: int, errors: list[int]) -> list[PocketCheck]:
    pocket = run.training.fits["pocket"]
    swaps, held, streak = set(pocket.updates.tolist()), 0, 0
    checked: dict[int, int] = {}  # by time, the state that the pocket holds after its check
    for update, state in zip(range(len(errors)), run.training.fits["perceptron"].trace.states(), strict=False):
        if update and (time := time_of_check(pocket.options["check"], len(run.data.train), state, streak)) is not None:
            held, streak = (update, streak + 1) if update in swaps else (held, streak)
            checked[time] = held
    checks, held = [], 0
    for time in range(1, count + 1):
        before, held = held, checked.get(time, held)
        checks.append(PocketCheck(errors[before], errors[held], time in checked))
    return checks


def _gradient_terms(run: Run, learner: Batch, step_scores: Floats) -> list[GradientTerm]:
    task = make_task(learner, run.data.train, run.settings)
    terms: list[GradientTerm] = []
    for k, factor in enumerate(learner.factor(np.resize(task.y, len(step_scores)), step_scores)):
        row = k % len(task.y)
        terms.append(GradientTerm(factor, (terms[-1].total if row else 0) + factor * task.X[row]))
    return terms
