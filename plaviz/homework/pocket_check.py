"""Is it a pocket? Its perceptron must be right, and it must keep the first weights with the fewest errors."""

from dataclasses import replace
from functools import partial
from itertools import combinations, product
from typing import Any

import numpy as np

from plaviz.homework.perceptron_check import PerceptronCheck
from plaviz.homework.references import Reference, Runs, find_among
from plaviz.homework.submission import Submission, Verdict, on_table, seeded_randomness, written
from plaviz.homework.tables import AMPLE_EPOCHS, FEW_EPOCHS, MAX_UPDATES, Tables, reachable
from plaviz.learn.arithmetic import Examples, Floats

_SEEDS = 6
_NOT_COPIED = (
    "the pocket keeps the weights without copying them. After `best = w` both names mean one array, so `w += …` "
    "changes the pocket too. Write `best = w.copy()`."
)
_LAST = "the perceptron's last weights are handed over. It gives `w` for `best`, or doesn't remember the fewest errors"


def _kept(
    runs: Runs, is_better: Any = np.less, remembers: bool = True, by_epoch: bool = False, lag: int = 0
) -> list[Floats]:
    """For each number of errors that the start may be given. With a `lag`, it counts those of the weights before."""
    latest = np.maximum.accumulate(np.where(np.isfinite(runs.errors), np.arange(runs.errors.shape[1]), 0), axis=1)
    counts, found = np.take_along_axis(runs.errors, latest, axis=1), []
    for start in (0,) if is_better is np.greater else (np.inf, *range(2, runs.examples + 1)):
        best, fewest = np.zeros(len(counts), int), np.full(len(counts), float(start))
        for time in range(1, counts.shape[1]):
            is_checked = time % runs.examples == 0 if by_epoch else np.isfinite(runs.errors[:, time])
            swaps = is_checked & is_better(counts[:, time - lag], fewest)
            best[swaps], fewest = time, np.where(swaps & remembers, counts[:, time - lag], fewest)
        found.append(runs.at(best))
    return found


def _mixed(runs: Runs, bias: str, weights: str) -> list[Floats]:
    sources = ({"kept": kept, "last": runs.last, "zero": 0 * kept} for kept in _kept(runs))
    return [np.column_stack([each[bias][:, 0], each[weights][:, 1:]]) for each in sources]


RIGHT = Reference(keep=_kept)
# fmt: off
FAULTS = [Reference(f"{_LAST}, or {_NOT_COPIED}", ("pocket",), doubt="weights")]
FAULTS += [Reference(cause, ("pocket",), keep=keep) for cause, keep in [
    (_NOT_COPIED, partial(_mixed, bias="kept", weights="last")),
    ("the bias isn't kept in the pocket with the weights.", partial(_mixed, bias="last", weights="kept")),
    ("the bias isn't kept in the pocket with the weights.", partial(_mixed, bias="zero", weights="kept")),
    ("it swaps when the errors are equal. The pocket swaps only for strictly fewer: write < and not <=.",
     partial(_kept, is_better=np.less_equal)),
    ("it doesn't remember the fewest errors at each swap, so it gives up weights for worse ones.",
     partial(_kept, remembers=False)),
    ("it counts the errors only after each epoch, and misses swaps. Count them after every update.",
     partial(_kept, by_epoch=True)),
    ("it counts the errors of the weights before the update, and keeps those after it.", partial(_kept, lag=1)),
    ("it keeps the weights with the most errors. The comparison is reversed.", partial(_kept, is_better=np.greater)),
]]
# fmt: on


def check_pocket(mine: Submission, tables: Tables) -> Verdict:
    """On separable tables a pocket ends as its perceptron does, so those show whether that one is right."""
    inner = PerceptronCheck(mine, tables, RIGHT)
    if fault := inner.wrong_updates():
        return replace(fault, lost=(*fault.lost, "pocket"))
    if mine.program.form == "a generator" and any(_shares_an_array(mine, each) for each in tables.noisy):
        return Verdict(("pocket",), cause=_NOT_COPIED)
    return _misses_the_best(inner) or inner.wrong_epochs() or inner.passed


def _misses_the_best(inner: PerceptronCheck) -> Verdict | None:
    """This holds in any order, and however it counts its epochs."""
    for seed, table in product(range(_SEEDS), inner.tables.tiny):
        _, best = reachable(table, inner.starts_at_zero, inner.step_size, MAX_UPDATES, until=1)
        final = inner.ends(table, AMPLE_EPOCHS, seed)
        if find_among(final, best) is None and (inner.starts_at_zero or final[1:].any()):  # a random start may be best
            told = "it doesn't end with the first weights that had the fewest errors, in any order of mistakes."
            evidence = f"It ends with {written(inner.mine.final(table, AMPLE_EPOCHS, seed))}, bias first."
            return Verdict(("pocket",), told, f"{evidence}\n{on_table(table, AMPLE_EPOCHS)}")
    return None


def _shares_an_array(mine: Submission, table: Examples) -> bool:
    """Whether two of the generator's variables mean one array of weights at a yield, and it changes afterwards.

    The yields alone needn't show this: plaviz copies each, which hides the fault of a pocket that yields at swaps.
    """
    shared: list[tuple[Any, Floats]] = []

    def watch(generator: Any) -> None:
        variables = generator.gi_frame.f_locals.values()
        arrays = [each for each in variables if isinstance(each, list | np.ndarray) and _is_like_weights(each, table)]
        shared.extend(
            (one, np.array(one))
            for one, other in combinations(arrays, 2)
            if one is other or np.shares_memory(one, other)
        )

    with seeded_randomness(0):
        list(mine.program.outputs(table.X, mine.interpretation.labels(table.y), FEW_EPOCHS, watch))
    return any(not np.array_equal(array, then) for array, then in shared)


def _is_like_weights(array: Any, table: Examples) -> bool:
    return len(array) - table.X.shape[1] in (0, 1) and all(np.isscalar(each) for each in array)
