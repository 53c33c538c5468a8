"""Is it a pocket? Its perceptron must be right, and it must keep the first weights with the fewest errors."""

from collections.abc import Callable
from itertools import combinations, pairwise
from operator import gt, le, lt
from typing import Any

import numpy as np

from plaviz.homework.perceptron_check import PerceptronCheck
from plaviz.homework.submission import Submission, Verdict, is_multiple, on_table, seeded_randomness, written
from plaviz.homework.tables import AMPLE_EPOCHS, FEW_EPOCHS, TIES, Tables, errors, textbook_run
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.task import Step

_NOT_COPIED = (
    "the pocket keeps the weights without copying them. After `best = w` both names mean one array, so `w += …` "
    "changes the pocket too. Write `best = w.copy()`."
)
_LAST = (
    "the perceptron's last weights are handed over. It gives `w` in place of `best`, or doesn't remember the fewest "
    f"errors, or {_NOT_COPIED}"
)
_NOT_STRICT = "it swaps when the errors are equal. The pocket swaps only for strictly fewer: write < and not <=."
_FORGETS = "it doesn't remember the fewest errors at each swap, so it gives up weights for worse ones."
_BY_EPOCH = "it counts the errors only after each epoch, and misses swaps. Count them after every update."
_BIAS = "the bias isn't kept in the pocket with the weights."
_WORST = "it keeps the weights with the most errors. The comparison is reversed."
_MISSES = (
    "it doesn't keep the weights with the fewest errors. Count all errors after every update, with the new weights."
)

Keep = Callable[[Examples, list[Step], float], Floats]  # from the perceptron's run, and the errors given to the start


def _keeping(is_better: Callable[[float, float], bool] = lt, remembers: bool = True, by_epoch: bool = False) -> Keep:
    def keep(table: Examples, run: list[Step], fewest: float) -> Floats:
        best, epochs = run[0].weights, [-(-step.time // len(table)) for step in run]
        for step, epoch, following in zip(run[1:], epochs[1:], [*epochs[2:], None], strict=False):
            if not (by_epoch and epoch == following) and is_better(count := errors(table, step.weights), fewest):
                best, fewest = step.weights, count if remembers else fewest
        return best

    return keep


_RIGHT = _keeping()
_MISTAKES: list[tuple[str, Keep]] = [
    (_LAST, lambda table, run, start: run[-1].weights),
    (_NOT_COPIED, lambda table, run, start: np.append(_RIGHT(table, run, start)[0], run[-1].weights[1:])),
    (_BIAS, lambda table, run, start: np.append(run[-1].weights[0], _RIGHT(table, run, start)[1:])),
    (_BIAS, lambda table, run, start: np.append(0.0, _RIGHT(table, run, start)[1:])),
    (_NOT_STRICT, _keeping(le)),
    (_FORGETS, _keeping(remembers=False)),
    (_BY_EPOCH, _keeping(by_epoch=True)),
    (_WORST, lambda table, run, start: _keeping(gt)(table, run, 0)),
]


def check_pocket(mine: Submission, tables: Tables) -> Verdict:
    """On separable tables a pocket ends as its perceptron does, so those show whether that one is right."""
    is_textbook = bool(mine.program.counter) and _follows(_RIGHT, mine, tables)
    for cause, keep in _MISTAKES if mine.program.counter and not is_textbook else ():
        if _follows(keep, mine, tables):
            return Verdict(("pocket",), cause, _evidence(mine, tables))
    inner = PerceptronCheck(mine, tables)
    if (verdict := inner.verdict(counts_epochs=False)).lost:
        cause = verdict.text.replace("it never updates.", "it never swaps, or it never updates.")
        return Verdict((*verdict.lost, "pocket"), cause, verdict.evidence, verdict.is_explained)
    if inner.cyclic_tie and "epoch" in (mine.program.counter or "") and not is_textbook:
        return Verdict(("pocket",), _MISSES, _evidence(mine, tables), is_explained=False)
    fault = _wrong_swap(mine, tables) or (None if is_textbook else _keeps_poor_weights(mine, tables))
    if not fault and mine.program.form == "a generator" and any(_shares_an_array(mine, each) for each in tables.noisy):
        fault = Verdict(("pocket",), _NOT_COPIED)
    return fault or verdict


def _follows(keep: Keep, mine: Submission, tables: Tables) -> bool:
    """In the table's order, under any tie rule, however it counts the errors of the start."""

    def agrees(table: Examples, tie: Any, start: Any) -> bool:
        run, final = textbook_run(table, FEW_EPOCHS, tie), mine.final(table, FEW_EPOCHS)
        kept = keep(table, run, errors(table, run[0].weights, start) if start else np.inf)
        return is_multiple(final, kept) or not (final.any() or kept.any())

    return any(all(agrees(table, tie, start) for table in tables.noisy) for tie in TIES for start in (None, *TIES))


def _evidence(mine: Submission, tables: Tables) -> str:
    for table in tables.noisy:
        final, best = mine.final(table, FEW_EPOCHS), _RIGHT(table, textbook_run(table, FEW_EPOCHS), np.inf)
        if not is_multiple(final, best):
            return (
                f"In the end:\n  expected: {written(best)} times η, with {errors(table, best)} misclassified; the bias "
                f"comes first\n  actual:   {written(final)}, with {errors(table, final)}\n{on_table(table, FEW_EPOCHS)}"
            )
    return ""


def _wrong_swap(mine: Submission, tables: Tables) -> Verdict | None:
    for table in tables.noisy:
        states = [state for state in mine.states(table, FEW_EPOCHS) if state.any()]
        for before, after in pairwise(states[1:]):  # the start's errors may not have been counted
            if (now := errors(table, after)) >= (kept := errors(table, before)):
                evidence = (
                    f"It gives up {written(before)}, with {kept} misclassified, for {written(after)}, with {now}."
                )
                cause = _LAST if _ever_gets_worse(mine, tables) else _NOT_STRICT
                return Verdict(("pocket",), cause, f"{evidence}\n{on_table(table, FEW_EPOCHS)}")
    return None


def _ever_gets_worse(mine: Submission, tables: Tables) -> bool:
    courses = ([errors(table, state) for state in mine.states(table, FEW_EPOCHS)[1:]] for table in tables.noisy)
    return any(after > before for course in courses for before, after in pairwise(course))


def _keeps_poor_weights(mine: Submission, tables: Tables) -> Verdict | None:
    """In an order that we can't see. After so long, a pocket is as good as the unluckiest of some short runs."""
    poor = []
    for table in tables.noisy:
        runs = (textbook_run(table, 10, order="shuffle", seed=seed) for seed in range(8))
        bar = max(min(errors(table, step.weights) for step in run) for run in runs)
        finals = [mine.final(table, 3 * AMPLE_EPOCHS + seed, seed) for seed in range(2)]
        poor += [(table, final, bar) for final in finals if errors(table, final) > bar]
    if len(poor) < 3:
        return None
    table, final, bar = poor[0]
    evidence = f"It ends with {errors(table, final)} misclassified, and a pocket with {bar} at the most."
    return Verdict(("pocket",), _LAST, f"{evidence}\n{on_table(table, 3 * AMPLE_EPOCHS)}")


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
