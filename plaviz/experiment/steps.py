"""A small run as a student would work it: every visit, also those that change nothing."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from plaviz.errors import InputError
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.experiment.training import make_task
from plaviz.learn.arithmetic import Floats, Integers, scores
from plaviz.learn.descent import batches, scheduled_eta
from plaviz.learn.learner import Batch
from plaviz.learn.learners.pocket import time_of_check
from plaviz.learn.models import MODELS, WORKABLE_MODELS
from plaviz.learn.penalty import Penalty
from plaviz.learn.recording.history import History, make_history
from plaviz.learn.visits import draw_epochs
from plaviz.settings import Settings
from plaviz.words import count_of

MAX_STEP_FEATURES = 6
MAX_STEP_EXAMPLES = 500
MAX_STEPS = 2_000


@dataclass(frozen=True, eq=False)
class PocketChecks:
    checks: NDArray[np.bool_]  # for each step, whether the pocket counted the errors
    states: Integers  # its state at the start, and after each step


@dataclass(frozen=True, eq=False)
class GradientTerms:
    factors: Floats  # each step's, as the learner gave them
    etas: list[float]  # each update's
    follow_the_formula: bool
    explain_the_updates: bool  # each is η · mean(factor · x), with the penalty's part


@dataclass(frozen=True, eq=False)
class Worksheet:
    """Step k is the visit at time k, counted from 1."""

    visited: Integers  # each step's position among the training examples
    scores: Floats  # that example's, before the step: one for each row of weights
    histories: dict[str, History]  # the worked model's, and then any pocket's, as far as the steps go
    pocket: PocketChecks | None
    gradient: GradientTerms | None
    total_steps: int
    cycle: tuple[int, int] | None  # the first step after which all is as it was after an earlier one, and that one

    def __len__(self) -> int:
        return len(self.visited)


def require_small(data: Prepared) -> None:
    examples, features = data.train.matrix.shape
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
    candidates = [
        settings.worked_model,
        *settings.models,
        *(MODELS[name].step_axis for name in settings.models),
        *workable,
    ]
    return next(name for name in candidates if name in workable)


def models_on_the_board(settings: Settings, model: str) -> list[str]:
    """The worked model, and the pocket if it is chosen and watches that one."""
    has_pocket = "pocket" in settings.models and MODELS["pocket"].step_axis == model
    return [model, "pocket"] if has_pocket else [model]


def worksheet_of(run: Run, model: str) -> Worksheet:
    return run.derive(_work_through, model)


def _work_through(run: Run, model: str) -> Worksheet:
    require_small(run.data)
    examples, fit, learner = run.data.train, run.training.fits[model], MODELS[model]
    trace, n = fit.trace, len(examples)
    if not run.settings.epochs:
        raise InputError("With 0 epochs there is no step to work. Raise the epochs, or see the errors on Compare.")
    if not trace.end:
        raise InputError(" ".join(map(str, fit.notes)) or "The start weights leave no mistake to visit.")
    count = min(trace.end, MAX_STEPS)
    shown = [name for name in models_on_the_board(run.settings, model) if name == model or name in run.models]
    histories = {name: _history_until(run, name, count) for name in shown}
    states, weights = trace.state_at(np.arange(count + 1)), histories[model].weights
    is_batch = isinstance(learner, Batch)
    visited = _visited(run, model, count)
    own_scores = scores(fit.features_of(examples.X), weights)[states[:-1], :, visited] * fit.unit
    return Worksheet(
        visited=visited,
        scores=own_scores,
        gradient=_gradient_terms(run, learner, visited, own_scores[:, 0]) if isinstance(learner, Batch) else None,
        histories=histories,
        pocket=_pocket_checks(run, count, len(weights)) if "pocket" in histories else None,
        total_steps=trace.end,
        cycle=_first_cycle(weights[states], states, n) if run.settings.order == "cyclic" and not is_batch else None,
    )


def _gradient_terms(run: Run, learner: Batch, visited: Integers, own_scores: Floats) -> GradientTerms:
    """A trace holds only weights, so the learner runs again, as far as the steps go."""
    [task] = make_task(learner, run.data.train, run.settings).two_class_tasks()
    by_formula = task.costs[visited] * learner.factor(task.y[visited], own_scores)
    factors, before, first, are_explained = by_formula.copy(), task.start, 0, True
    etas: list[float] = []
    for step in learner.learn(task):
        part = slice(first, step.time)
        if step.factors is not None:
            factors[part] = step.factors[: len(factors[part])]
        if step.time > len(visited):
            break
        etas.append(eta := scheduled_eta(task, len(etas) + 1))
        stepped = before + eta * factors[part] @ task.X[visited[part]] / (step.time - first)
        expected = Penalty.of(task.options).after_step(before, stepped, eta / len(task.y))
        are_explained &= _are_close(step.weights, expected)
        before, first = np.array(step.weights), step.time
    return GradientTerms(factors, etas, _are_close(factors, by_formula), are_explained)


def _are_close(found: Floats, expected: Floats) -> bool:
    return np.allclose(found, expected, rtol=0, atol=1e-9 * np.abs(expected).max())


def _history_until(run: Run, name: str, time: int) -> History:
    fit = run.training.fits[name]
    return make_history(fit, None, run.data.train, run.data.test, fit.trace.times[fit.trace.times <= time])


def _first_cycle(weights: Floats, states: Integers, n: int) -> tuple[int, int] | None:
    """`weights` and `states` are those after each step, from step 0. The later steps must repeat too."""
    first_seen: dict[tuple[int, bytes], int] = {}
    for step, each in enumerate(weights + 0.0):
        earlier = first_seen.setdefault((step % n, each.tobytes()), step)
        if states[earlier] < states[step] and np.array_equal(weights[step:], weights[earlier : earlier - step]):
            return step, earlier
    return None


def _visited(run: Run, model: str, count: int) -> Integers:
    """The trace holds only the visits that caused an update, so draw them all again from the seed."""
    task = make_task(MODELS[model], run.data.train, run.settings)
    if isinstance(MODELS[model], Batch):
        every = np.arange(len(task.y))
        return np.fromiter(chain.from_iterable(every[rows] for _, rows, _ in batches(task)), np.int64, count)
    if task.order == "random-mistake":
        return run.training.fits[model].trace.rows[1 : count + 1]
    return np.resize(draw_epochs(task, count // len(task.examples) + 1), count)


def _pocket_checks(run: Run, count: int, watched_states: int) -> PocketChecks:
    """A swap counts from its check, which may come later than its update."""
    pocket = run.training.fits["pocket"]
    swaps, held = set(pocket.updates.tolist()), 0
    checks, states = np.zeros(count, bool), np.zeros(count + 1, np.int64)
    for update, state in zip(range(watched_states), run.training.fits["perceptron"].trace.states(), strict=False):
        time = time_of_check(pocket.options["check"], len(run.data.train), state, held) if update else None
        if time is not None and time <= count:
            if update in swaps:
                held += 1
            checks[time - 1], states[time:] = True, held
    return PocketChecks(checks, states)
