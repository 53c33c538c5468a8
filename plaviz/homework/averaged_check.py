"""Is it the averaged perceptron? A sum is as good as a mean, and it may stop after an epoch without a mistake."""

from collections.abc import Callable, Iterator
from itertools import permutations

import numpy as np

from plaviz.homework.counting import enlarged, multiples
from plaviz.homework.submission import (
    EVERYTHING,
    Submission,
    Verdict,
    is_multiple,
    on_table,
    unexplained,
    written,
)
from plaviz.homework.tables import AMPLE_EPOCHS, FEW_EPOCHS, TIES, Tables, errors, textbook_run, with_ones
from plaviz.learn.arithmetic import Examples, Floats, Tie

_SHUFFLED_EPOCHS = 3
_THE_RULE = "Add the weights and the bias to their sums after every visit, also one without a mistake."

Average = Callable[[Floats, int], Floats]  # from the weights at the start and after each visit, and the examples


def _after_updates(visited: Floats, _examples: int) -> Floats:
    return visited[1:][np.diff(visited, axis=0).any(axis=1)].mean(axis=0)


_RIGHT: list[Average] = [lambda visited, n: visited[1:].mean(axis=0), lambda visited, n: visited[:-1].mean(axis=0)]
_MISTAKES: list[tuple[str, Average]] = [
    ("it gives the last weights, and not their mean.", lambda visited, n: visited[-1]),
    ("it averages only the weights after updates, so weights that last long don't count for more.", _after_updates),
    ("it averages only the weights at the end of each epoch.", lambda visited, n: visited[n::n].mean(axis=0)),
    ("it averages only over the last epoch.", lambda visited, n: visited[-n:].mean(axis=0)),
]


def check_averaged(mine: Submission, tables: Tables) -> Verdict:
    finals = [mine.final(table, FEW_EPOCHS) for table in tables.noisy]

    def follows(average: Average, part: slice = slice(None), fit_intercept: bool = True) -> Tie | None:
        for tie in TIES:
            expected = (average(_visited(table, tie, fit_intercept), len(table)) for table in tables.noisy)
            if all(is_multiple(final[part], each[part]) for final, each in zip(finals, expected, strict=True)):
                return tie
        return None

    table = tables.noisy[0]
    expected = f"  expected: {written(_RIGHT[0](_visited(table, 'mistake'), len(table)))} times η; the bias comes first"
    evidence = f"In the end:\n{expected}\n  actual:   {written(finals[0])}\n{on_table(table, FEW_EPOCHS)}"
    if tie := next(filter(None, map(follows, _RIGHT)), None):
        return Verdict(text=f"with the tie rule “{tie}”")
    for cause, average in _MISTAKES:
        if follows(average, slice(1, None)):
            return Verdict(("average",), f"{cause} {_THE_RULE}", evidence)
    if any(follows(average, slice(1, None)) for average in _RIGHT):
        return Verdict(("bias",), f"the bias isn't averaged as the weights are. {_THE_RULE}", evidence)
    if not any(final[0] for final in finals):
        if any(follows(average, fit_intercept=False) for average in _RIGHT):
            return Verdict(("bias",), "the bias is not updated.", evidence)
        return Verdict(EVERYTHING, f"the bias stays 0, and the weights aren't the mean either. {_THE_RULE}", evidence)
    if _fits_some_order(mine, tables):
        return Verdict(text="with its own order of examples or its own start")
    cause = "it isn't the mean of a perceptron's weights, in any order of examples. Check the perceptron alone first."
    return unexplained(f"{cause} {_THE_RULE}", evidence)


def _visited(table: Examples, tie: Tie, fit_intercept: bool = True) -> Floats:
    run = textbook_run(table, FEW_EPOCHS, tie, fit_intercept=fit_intercept)
    states = np.searchsorted([step.time for step in run], np.arange(FEW_EPOCHS * len(table) + 1), "right") - 1
    return np.array([run[state].weights for state in states])


def _fits_some_order(mine: Submission, tables: Tables) -> bool:
    """Three examples have few enough orders to try them all."""
    small = [Examples(table.X[:3], table.y[:3]) for table in tables.wide[2:]]
    starts_at_zero = all(multiples(table, mine.final(table, _SHUFFLED_EPOCHS))[1] for table in small)
    part = slice(0 if starts_at_zero else 1, None)
    for table in small if starts_at_zero else map(enlarged, small):
        moves = table.y[:, np.newaxis] * with_ones(table)
        runs = [np.array(run) for run in _all_runs(moves, [np.zeros(moves.shape[1])], ())]
        means = np.array([average(run, 3)[part] for run in runs for average in _RIGHT])
        means /= np.linalg.norm(means, axis=1, keepdims=True)
        for seed in range(2):
            final = mine.final(table, _SHUFFLED_EPOCHS, seed)[part]
            if not final.any() or np.abs(means - final / np.linalg.norm(final)).max(axis=1).min() > 1e-4:
                return False
    # Beside huge features the bias is nothing, so it has to show on tables that need one.
    return starts_at_zero or sum(errors(each, mine.final(each, 10 * AMPLE_EPOCHS)) for each in tables.separable) < 3


def _all_runs(moves: Floats, visited: list[Floats], to_visit: tuple[int, ...]) -> Iterator[list[Floats]]:
    """The weights after each visit, for every order. At the start, a mistake is up to the tie rule or the seed."""
    if not to_visit:
        epochs, is_clean = len(visited) // len(moves), np.array_equal(visited[-1], visited[-1 - len(moves) :][0])
        if epochs == _SHUFFLED_EPOCHS or (epochs and is_clean):
            yield visited
        for order in permutations(range(len(moves))) if epochs < _SHUFFLED_EPOCHS else ():
            yield from _all_runs(moves, visited, order)
        return
    weights, move = visited[-1], moves[to_visit[0]]
    if weights @ move <= 0:
        yield from _all_runs(moves, [*visited, weights + move], to_visit[1:])
    if weights @ move > 0 or (not weights.any() and len(visited) < len(moves)):
        yield from _all_runs(moves, [*visited, weights], to_visit[1:])
