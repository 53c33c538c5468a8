"""What training leaves behind. Every model, curve and replay is a reading of a trace."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from plaviz.learn.arithmetic import Floats, Integers, compiled, wrong_rows
from plaviz.learn.rule import Origin, Rule


@dataclass(frozen=True, eq=False)
class Trace:
    """Update k, counted from 1, was caused by `rows[k - 1]` at `picks[k - 1]`; "update 0" is the start.

    A pick is one visit to a row, counted from 0 across epochs. Storing these integers instead of the
    weights makes millions of updates affordable. All weights here are in multiples of `origin.unit`.
    """

    X: Floats
    y: Floats
    rule: Rule
    origin: Origin
    rows: Integers
    picks: Integers
    final: Floats
    epochs: int
    converged: bool

    @property
    def updates(self) -> int:
        return len(self.rows)

    @property
    def total_picks(self) -> int:
        if self.rule.order == "random-mistake":
            return self.updates
        if self.updates == self.rule.max_updates:
            return int(self.picks[-1]) + 1
        return self.epochs * len(self.X)

    def epoch_ends(self) -> Integers:
        """The number of updates made by the start (0) and by the end of each epoch."""
        return np.searchsorted(self.picks, np.arange(self.epochs + 1, dtype=np.int64) * len(self.X))

    def epochs_of(self, updates: Integers) -> Integers:
        """The epoch, counted from 1, in which each update was made; 0 for the start."""
        epochs = np.zeros(len(updates), np.int64)
        made = updates > 0
        epochs[made] = self.picks[updates[made] - 1] // len(self.X) + 1
        return epochs

    def walk(self, updates: Integers, batch: int) -> Iterator[Floats]:
        """The weights after each of `updates`, which must ascend, in batches that bound the memory."""
        weights, done = self.origin.weights.copy(), 0
        for first in range(0, len(updates), batch):
            stops = updates[first : first + batch].astype(np.int64)
            step = float(self.origin.step)
            yield _replay(self.X, self.y, self.rows, weights, done, stops, step, self.rule.bias)
            done = int(stops[-1])

    def weights_at(self, updates: Integers) -> Floats:
        return next(self.walk(updates, len(updates)))

    def weights_after(self, update: int) -> Floats:
        return self.weights_at(np.array([update]))[0]

    def until(self, update: int) -> "Trace":
        """The trace that training would have left with a cap of `update` updates."""
        final = self.weights_after(update)
        return replace(
            self,
            rule=replace(self.rule, max_updates=update),
            rows=self.rows[:update],
            picks=self.picks[:update],
            final=final,
            epochs=int(self.picks[update - 1]) // len(self.X) + 1,
            converged=not wrong_rows(self.X, self.y, final, self.rule.tie).any(),
        )

    def averaged(self) -> Floats:
        """The averaged perceptron: the mean of the weights after every pick.

        An update is part of the weights from its own pick to the last, so it counts by that share.
        """
        if not self.updates:
            return self.final
        lasting = np.bincount(self.rows, self.total_picks - self.picks, len(self.X)) / self.total_picks
        moves = self.origin.step * self.y * lasting
        bias_move = moves.sum() if self.rule.bias else 0.0
        return self.origin.weights + np.append(bias_move, (moves[:, np.newaxis] * self.X).sum(axis=0))


@compiled
def _replay(
    X: Floats, y: Floats, rows: Integers, weights: Floats, done: int, stops: Integers, step: float, bias: bool
) -> Floats:
    found = np.empty((len(stops), len(weights)))
    for k in range(len(stops)):
        for row in rows[done : stops[k]]:
            move = step * y[row]
            for j in range(X.shape[1]):
                weights[j + 1] += move * X[row, j]
            if bias:
                weights[0] += move
        done = stops[k]
        for j in range(len(weights)):
            found[k, j] = weights[j]
    return found
