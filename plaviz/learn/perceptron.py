"""The perceptron: visit the rows, and move the weights towards each row that they get wrong."""

from collections.abc import Callable

import numpy as np

from plaviz.learn.arithmetic import TIE_CLASS, Floats, Integers, compiled
from plaviz.learn.mistakes import next_mistake, random_mistake
from plaviz.learn.rule import Rule, choose_origin, draw_epochs
from plaviz.learn.trace import Trace

_BATCH_PICKS = 2**20
_BATCH_OPERATIONS = 2**28


@compiled
def run_epochs(
    X: Floats,
    y: Floats,
    weights: Floats,
    draws: Integers,
    epochs: int,
    only_mistakes: bool,
    tie_class: float,
    step: float,
    bias: bool,
    max_updates: int,
) -> tuple[Integers, Integers, int, bool]:
    """Train `weights` in place. Returns each update's row and pick, the epochs begun, and if all is right."""
    n = len(X)
    rows, picks = np.empty(max_updates, np.int32), np.empty(max_updates, np.int64)
    updates = 0
    for epoch in range(epochs):
        visits, updates_before, turn = draws[epoch % len(draws)], updates, 0
        while turn < n and updates < max_updates:
            if only_mistakes:
                row = random_mistake(X, y, weights, tie_class, visits[turn])
            else:
                turn = next_mistake(X, y, weights, tie_class, visits, turn)
                row = visits[turn] if turn < n else -1
            if row < 0:
                break

            # The update rule: w += eta·y·x, b += eta·y.
            move = step * y[row]
            for j in range(X.shape[1]):
                weights[j + 1] += move * X[row, j]
            if bias:
                weights[0] += move

            rows[updates], picks[updates] = row, epoch * n + turn
            updates, turn = updates + 1, turn + 1
        # Random picks can miss a wrong row, so an epoch without updates isn't proof enough.
        quiet = only_mistakes or updates == updates_before
        converged = quiet and next_mistake(X, y, weights, tie_class, np.arange(n), 0) == n
        if converged or updates == max_updates:
            break
    return rows[:updates], picks[:updates], epoch + 1, converged


def train(
    X: Floats, y: Floats, rule: Rule, random: np.random.RandomState, progress: Callable[[float], None] | None = None
) -> Trace:
    """Run the compiled loop in growing batches of epochs, so that long work can report and be abandoned."""
    n, tie_class, only_mistakes = len(X), TIE_CLASS[rule.tie], rule.order == "random-mistake"
    origin = choose_origin(rule, X.shape[1], random)
    weights = origin.weights.copy()
    epoch_operations = X.size * (n if only_mistakes else 1)
    largest_batch = max(1, min(_BATCH_PICKS // n, _BATCH_OPERATIONS // epoch_operations))
    max_updates = rule.max_updates or rule.epochs * n
    all_rows, all_picks = [], []
    epochs, updates, converged = 0, 0, False
    while epochs < rule.epochs and updates < max_updates and not converged:
        batch = min(epochs + 32, largest_batch, rule.epochs - epochs)
        draws, room = draw_epochs(rule.order, n, batch, random), min(batch * n, max_updates - updates)
        rows, picks, begun, converged = run_epochs(
            X, y, weights, draws, batch, only_mistakes, tie_class, float(origin.step), rule.bias, room
        )
        all_rows.append(rows.copy())
        all_picks.append(picks + epochs * n)
        epochs, updates = epochs + begun, updates + len(rows)
        if progress:
            progress(max(epochs / rule.epochs, updates / max_updates))
    converged = converged or next_mistake(X, y, weights, tie_class, np.arange(n, dtype=np.int64), 0) == n
    return Trace(X, y, rule, origin, np.concatenate(all_rows), np.concatenate(all_picks), weights, epochs, converged)
