"""The pocket: watch the perceptron, and keep the weights that make the fewest training errors."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from plaviz.learn.arithmetic import TIE_CLASS, Floats, Integers, count_errors
from plaviz.learn.counting import errors_at
from plaviz.learn.rule import Check
from plaviz.learn.trace import Trace


@dataclass(frozen=True, eq=False)
class Watch:
    """What the pocket saw. `looks` and `swaps` are update numbers, and both begin with the start, 0."""

    looks: Integers
    errors: Integers  # the perceptron's training errors at each look
    swaps: Integers
    weights: Floats

    @property
    def best_update(self) -> int:
        return int(self.swaps[-1])

    def held_at(self, updates: Integers) -> Integers:
        """For each of `updates`, the update whose weights were in the pocket then."""
        return self.swaps[np.searchsorted(self.swaps, updates, side="right") - 1]


def watch(trace: Trace, looks: Integers, progress: Callable[[float], None] | None = None) -> Watch:
    """The pocket rule: at each look, swap if the current weights make strictly fewer errors."""
    errors = errors_at(trace, looks, trace.X, trace.y, progress)
    fewest_so_far = np.minimum.accumulate(errors)
    is_swap = np.append(True, errors[1:] < fewest_so_far[:-1])
    swaps = looks[is_swap]
    return Watch(looks, errors, swaps, trace.weights_after(swaps[-1]))


def choose_looks(trace: Trace, check: Check, max_looks: int | None = None) -> Integers:
    """The updates after which the pocket looks: always the start, and always the last one it can afford."""
    if check == "update":
        looks = np.arange(trace.updates + 1, dtype=np.int32)
    elif check == "epoch":
        looks = np.unique(trace.epoch_ends())
    else:
        looks = np.union1d(_ratchet_looks(trace, max_looks or trace.updates), [trace.updates])
    return looks if max_looks is None else looks[: max_looks + 1]


def _ratchet_looks(trace: Trace, max_looks: int) -> list[int]:
    """Gallant's ratchet looks only at weights whose run of right picks is longer than the pocket's was."""
    runs = np.diff(trace.picks, prepend=-1, append=trace.total_picks) - 1
    candidates = np.append(0, np.flatnonzero(runs > runs[0]))
    looks: list[int] = []
    pocket_run, pocket_errors = -1, len(trace.X) + 1
    weights_of_candidates = (weights for batch in trace.walk(candidates, 1024) for weights in batch)
    for update, weights in zip(candidates.tolist(), weights_of_candidates, strict=True):
        if runs[update] > pocket_run:
            looks.append(update)
            errors = count_errors(trace.X, trace.y, weights[np.newaxis], TIE_CLASS[trace.rule.tie])[0]
            if errors < pocket_errors:
                pocket_run, pocket_errors = runs[update], errors
            if len(looks) > max_looks:
                break
    return looks
