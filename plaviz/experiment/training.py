"""Training within a budget of work. Work is counted in operations, so every machine stops at the same place."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from plaviz.experiment.prepared import Rows
from plaviz.learn.counting import operations_per_update
from plaviz.learn.perceptron import train
from plaviz.learn.pocket import Watch, choose_looks, watch
from plaviz.learn.rule import Check, Rule
from plaviz.learn.trace import Trace
from plaviz.settings import Settings
from plaviz.words import count_of

TRAINING_BUDGET = 20 * 10**9
CHECKING_BUDGET = 5 * 10**9
MAX_UPDATES = 10**7
_OPERATIONS_PER_PICK = 10  # besides one for each feature

Progress = Callable[[str, float], None]


def no_progress(_stage: str, _share_done: float) -> None:
    pass


@dataclass(frozen=True, eq=False)
class Training:
    trace: Trace
    watch: Watch
    check: Check
    stopped: str | None  # why the budget ended the run, if it did


def affordable_epochs(rows: Rows) -> int:
    return max(1, TRAINING_BUDGET // (len(rows) * (rows.X.shape[1] + _OPERATIONS_PER_PICK)))


def train_within_budget(rows: Rows, settings: Settings, progress: Progress = no_progress) -> Training:
    wish = Rule(
        settings.eta,
        settings.epochs,
        settings.order,
        settings.start_weights or settings.start,
        settings.tie,
        settings.fit_intercept,
        settings.max_updates,
    )
    per_look = rows.X.size + len(rows) if settings.check == "ratchet" else operations_per_update(len(rows), rows.X)
    max_looks = max(1, CHECKING_BUDGET // per_look)
    caps = [MAX_UPDATES, settings.max_updates or MAX_UPDATES]
    if settings.check == "update":
        caps.append(max_looks)
    if settings.order == "random-mistake":  # finding the wrong rows takes a pass for each update
        caps.append(affordable_epochs(rows))
    rule = replace(wish, epochs=min(wish.epochs, affordable_epochs(rows)), max_updates=min(caps))
    random = np.random.RandomState(settings.seed)
    trace = train(rows.X, rows.y, rule, random, lambda done: progress("Training", done))

    check: Check = "update" if trace.updates <= max_looks else "epoch"
    if settings.check != "auto":
        check = settings.check
    looks = choose_looks(trace, check, None if check == "epoch" else max_looks)
    if looks[-1] < trace.updates:
        trace = trace.until(int(looks[-1]))
    pocket = watch(trace, looks, lambda done: progress("Filling the pocket", done))
    looks_ran_out = settings.check in ("update", "ratchet") and len(looks) > max_looks
    return Training(trace, pocket, check, _why_stopped(trace, wish, looks_ran_out))


def _why_stopped(trace: Trace, wish: Rule, looks_ran_out: bool) -> str | None:
    all_epochs_done = trace.epochs == wish.epochs and trace.updates != trace.rule.max_updates
    if trace.converged or all_epochs_done or trace.updates == wish.max_updates:
        return None
    stopped = f"Stopped early, after {count_of(trace.updates, 'update')}, in epoch {trace.epochs:,}"
    if looks_ran_out:
        return (
            f"{stopped}: the pocket's checks used up their budget of {CHECKING_BUDGET:,} operations. "
            "To go on, set the pocket's check to auto or epoch."
        )
    if trace.updates == MAX_UPDATES:
        return f"{stopped}: that is the most that a run keeps."
    return f"{stopped}: training used up its budget of {TRAINING_BUDGET:,} operations."
