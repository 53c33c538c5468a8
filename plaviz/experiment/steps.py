"""A small run as a student would work it: every pick, the right ones too."""

from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np

from plaviz.errors import InputError
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.result import Result
from plaviz.learn.arithmetic import Floats, score, wrong_rows
from plaviz.learn.rule import choose_origin, draw_epochs
from plaviz.words import count_of

MAX_STEP_FEATURES = 6
MAX_STEP_ROWS = 500
MAX_STEPS = 2_000
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Step:
    number: int  # counted from 1
    epoch: int
    row: int  # its position among the training rows
    x: Floats
    y: float
    score: float
    is_wrong: bool
    update: int  # how many have been made, this step's included
    before: Floats  # (bias, w1, …) as shown
    after: Floats
    errors: int  # the training errors after this step
    pocket_looked: bool
    pocket_errors_before: int
    pocket_errors: int
    tie_on_paper: bool  # the score is 0 but for rounding


@dataclass(frozen=True, eq=False)
class Worksheet:
    steps: list[Step]
    total_steps: int
    unit_weights: Floats  # after each update, from the start on
    id: str = field(default_factory=lambda: uuid4().hex)


def require_small(prepared: Prepared) -> None:
    X, n = prepared.train.X, len(prepared.train)
    if n > MAX_STEP_ROWS or X.shape[1] > MAX_STEP_FEATURES:
        raise InputError(
            f"Step by step is for small data: up to {MAX_STEP_FEATURES} features and {MAX_STEP_ROWS} training "
            f"rows. This run has {count_of(X.shape[1], 'feature')} and {n:,} rows. Choose fewer features, raise the "
            "test share, or open a preset such as the OR gate."
        )


def work_through(result: Result) -> Worksheet:
    require_small(result.prepared)
    trace, watch = result.training.trace, result.training.watch
    X, y, rule, unit, n = trace.X, trace.y, trace.rule, trace.origin.unit, len(trace.X)
    if not trace.total_picks:
        raise InputError("The start weights get every row right, so there is no wrong row to pick.")
    count = min(trace.total_picks, MAX_STEPS)
    made = np.searchsorted(trace.picks, np.arange(-1, count), side="right")
    weights = trace.weights_at(np.arange(made[-1] + 1))
    errors = [int(wrong_rows(X, y, each, rule.tie).sum()) for each in weights]
    look_picks = _picks_with_a_look(result)
    steps, held = [], 0
    for pick, row in enumerate(_visited_rows(result, count)):
        old, new, held_before = int(made[pick]), int(made[pick + 1]), held
        if pick in look_picks:
            held = int(watch.held_at(np.array([new]))[0])
        total = score(X, row, weights[old])
        size = np.abs(weights[old]) @ np.abs(np.append(1, X[row]))
        steps.append(
            Step(
                number=pick + 1,
                epoch=pick // n + 1,
                row=row,
                x=X[row],
                y=y[row],
                score=total * unit,
                is_wrong=new > old,
                update=new,
                before=weights[old] * unit,
                after=weights[new] * unit,
                errors=errors[new],
                pocket_looked=pick in look_picks,
                pocket_errors_before=errors[held_before],
                pocket_errors=errors[held],
                tie_on_paper=bool(0 < abs(total) < _ROUNDING * size),
            )
        )
    return Worksheet(steps, trace.total_picks, weights)


def _visited_rows(result: Result, count: int) -> list[int]:
    """The trace holds only the wrong picks, so draw them all again from the seed."""
    trace = result.training.trace
    if trace.rule.order == "random-mistake":
        return trace.rows[:count].tolist()
    random = np.random.RandomState(result.settings.seed)
    choose_origin(trace.rule, trace.X.shape[1], random)
    return np.resize(draw_epochs(trace.rule.order, len(trace.X), count // len(trace.X) + 1, random), count).tolist()


def _picks_with_a_look(result: Result) -> set[int]:
    trace, last = result.training.trace, result.training.trace.total_picks - 1
    looks = result.training.watch.looks[1 : MAX_STEPS + 1]
    if result.check == "update":
        return set(trace.picks[looks - 1].tolist())
    if result.check == "epoch":
        return set(np.minimum(trace.epochs_of(looks) * len(trace.X) - 1, last).tolist())
    # The ratchet knows a run's length when it ends: at the last pick before the next update.
    return set(np.append(trace.picks - 1, last)[looks].tolist())
