"""Perceptrons with one fault each. A fault is named only if its reference gives all that the student's program gave.

On tiny tables a reference runs in every order at once, so a program that shuffles is covered too.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import permutations, product
from typing import Any, Literal, get_args

import numpy as np

from plaviz.homework.submission import EVERYTHING, Submission, Verdict
from plaviz.homework.tables import AMPLE_EPOCHS, FEW_EPOCHS, TIES, Tables, with_ones
from plaviz.learn.arithmetic import Examples, Floats, Integers, Tie, is_misclassified

Visiting = Literal["cyclic", "shuffled", "picked"]  # a picked order has one example, and not one pass, for each epoch
THE_UPDATE = "An update adds η·y·x to w, and η·y to the bias."


@dataclass(frozen=True)
class Runs:
    weights: Floats  # by order: at the start, and after each visit
    errors: Floats  # of those. They are infinite where the weights haven't changed
    examples: int

    def at(self, times: Any) -> Floats:
        return self.weights[np.arange(len(self.weights)), times]

    @property
    def last(self) -> Floats:
        return self.weights[:, -1]


@dataclass(frozen=True, eq=False)
class Reference:
    """Without arguments, the textbook's perceptron."""

    cause: str = ""
    lost: tuple[str, ...] = ()
    updates: Callable[[Floats, Floats, Any], Any] = lambda y, s, is_wrong: is_wrong
    move: Callable[[Floats, Floats, Floats], Floats] = lambda y, x, count: y * x
    stored: Callable[[Floats], Floats] = lambda weights: weights
    bias_in_score: int = 1
    is_stale: bool = False  # it scores with the weights of the epoch's start
    skips: int | None = None  # an example
    passes: Callable[[int], int] = lambda epochs: epochs
    keep: Callable[[Runs], list[Floats]] = lambda runs: [runs.last]  # what it may hand over
    # A right program can look like this if it gets other labels than it expects, or if we read its other weights.
    doubt: Literal["labels", "weights"] | None = None


def _with_bias_rate(rate: float, y: Floats, x: Floats, count: Floats) -> Floats:
    return y * x * np.append(rate, np.ones(x.shape[1] - 1))


_CORRECT = "it updates on examples that are classified correctly"
_ONE_CLASS = "with the labels −1 and +1, only one class's mistakes are corrected. Correct both."
_ONE_EPOCH = "it stops after one epoch, or starts each from zero. Look at the indentation."
_PASSES = "it makes more or fewer passes than `epochs`."
_ZERO_OR_ONE = "it predicts 0 or 1, but updates as if the labels were −1 and +1. Use one pair of labels throughout."
_BIAS = "An update adds y to it, times the learning rate if there is one."
# fmt: off
PERCEPTRON_FAULTS = [
    *(Reference(f"the bias is {f'updated wrongly, by {rate:g} times as much' if rate else 'not updated'}. {_BIAS}",
                ("bias",), move=partial(_with_bias_rate, rate)) for rate in (0, -1, 0.01, 0.1, 0.5, 2, 4, 10, 100)),
    Reference(f"the bias is updated wrongly: y is left out. {_BIAS}", ("bias",),
              move=lambda y, x, count: np.c_[x[:, :1], y * x[:, 1:]]),
    Reference("the score leaves out the bias. It is w·x + b.", ("bias",), bias_in_score=0),
    Reference(f"the sign is reversed. {THE_UPDATE}", ("update", "bias"), move=lambda y, x, count: -y * x),
    Reference(f"the class y is left out of the update. {THE_UPDATE}", ("update", "bias"), move=lambda y, x, count: x),
    Reference("the weights are an integer array, which cuts off each update's decimals. Start from np.zeros(…).",
              ("update",), stored=np.trunc),
    Reference("the size of the step changes. Every update has the same learning rate.", ("update",),
              move=lambda y, x, count: y * x / (count + 1)),
    Reference("it adds all examples, misclassified or not. Update only on a mistake.", ("mistakes", "stopping"),
              lambda y, s, is_wrong: y == y),
    Reference(f"{_CORRECT}, if y·s is at most 1. Update only if y·s ≤ 0.", ("mistakes",),
              lambda y, s, is_wrong: y * s <= 1),
    Reference(f"it finds the mistakes once for each epoch, so {_CORRECT} by then. Score each with the newest weights.",
              ("mistakes",), is_stale=True),
    Reference("it never visits the first example.", ("stopping",), skips=0),
    Reference("it never visits the last example.", ("stopping",), skips=-1),
    Reference(_ONE_EPOCH, ("stopping",), passes=lambda epochs: 1),
    Reference(_PASSES, ("stopping",), passes=lambda epochs: epochs + 1),
    Reference(_PASSES, ("stopping",), passes=lambda epochs: epochs - 1),
    Reference(_ONE_CLASS, EVERYTHING, lambda y, s, is_wrong: is_wrong & (y > 0), doubt="labels"),
    Reference(_ONE_CLASS, EVERYTHING, lambda y, s, is_wrong: is_wrong & (y < 0), doubt="labels"),
    Reference(_ZERO_OR_ONE, ("mistakes",), lambda y, s, is_wrong: is_wrong | (y < 0), doubt="labels"),
]
# fmt: on


@cache
def _orders(order: Visiting, examples: int, epochs: int) -> Integers:
    if order == "picked":
        return np.array(list(product(range(examples), repeat=epochs)), int)
    passes = list(permutations(range(examples))) if order == "shuffled" else [tuple(range(examples))]
    return np.array([sum(each, ()) for each in product(passes, repeat=epochs)], int)


def simulate(reference: Reference, table: Examples, epochs: int, order: Visiting, tie: Tie | None) -> Runs:
    """Without a tie rule it is as on a huge table: the start may misclassify any example, and no bias counts."""
    n, X, y = len(table), with_ones(table), table.y
    orders = _orders(order, n, reference.passes(epochs))
    at_zero = np.array([is_misclassified(0 * y, y, tie)] if tie else list(product([False, True], repeat=n)))
    orders, at_zero = orders.repeat(len(at_zero), axis=0), np.tile(at_zero, (len(orders), 1))
    scored = X * np.append(reference.bias_in_score if tie else 0, np.ones(X.shape[1] - 1))
    visited, count = [np.zeros((len(orders), X.shape[1]))], np.zeros((len(orders), 1))
    for time, rows in enumerate(orders.T):
        scores = np.sum(visited[time - time % n if reference.is_stale else time] * scored[rows], axis=1)
        is_wrong = np.where(scores == 0, at_zero[np.arange(len(rows)), rows], y[rows] * scores < 0)
        is_visited = reference.skips is None or rows != reference.skips % n
        updates = (reference.updates(y[rows], scores, is_wrong) & is_visited)[:, np.newaxis]
        visited.append(reference.stored(visited[-1] + updates * reference.move(y[rows, np.newaxis], X[rows], count)))
        count = count + updates
    weights = np.stack(visited, axis=1)
    has_changed = np.diff(weights, axis=1, prepend=weights[:, :1]).any(axis=2)
    return Runs(weights, np.where(has_changed, np.sum(weights @ scored.T * y <= 0, axis=2), np.inf), n)


@lru_cache(4096)
def outcomes(reference: Reference, table: Examples, epochs: int, order: Visiting, tie: Tie | None) -> Floats:
    if reference.passes(epochs) < 1:
        return np.zeros((1, table.X.shape[1] + 1))
    return np.unique(np.vstack(reference.keep(simulate(reference, table, epochs, order, tie))).round(9), axis=0)


def directions(weights: Floats) -> Floats:
    """The learning rate only scales a perceptron."""
    return weights / np.maximum(np.linalg.norm(weights, axis=-1, keepdims=True), 1e-300)


def find_among(weights: Floats, others: Floats) -> Floats | None:
    """The first of which it is a multiple. An unknown bias doesn't count."""
    is_known = ~np.isnan(weights)
    fits = np.abs(directions(others[:, is_known]) - directions(weights[is_known])).max(axis=1) < 1e-5
    return others[fits.argmax()] if fits.any() else None


def _trials(mine: Submission, tables: Tables, order: Visiting, tie: Tie | None) -> Iterator[tuple[Examples, int, int]]:
    """The runs to compare, each as a table, the epochs and a seed."""
    is_exact = order == "cyclic" and tie is not None
    counts, seeds = (3, 4) if order == "picked" else (1, 2), range(1 if order == "cyclic" else 4)
    if mine.program.counter:
        yield from ((table, epochs, seed) for epochs, table, seed in product(counts, tables.tiny, seeds))
        yield from product([*tables.noisy, *tables.separable[:4]] * is_exact, [FEW_EPOCHS], [0])
    elif is_exact:
        yield from product([*tables.wide, *tables.separable[:4]], [AMPLE_EPOCHS], [0])


@lru_cache(256)
def _of_one_class(table: Examples) -> Floats:
    """Each w of up to four updates on examples of one class. Only a tiny table has few enough."""
    counts, moves = _orders("picked", 5, len(table)) if len(table) == 4 else np.eye(len(table)), table.y * table.X.T
    return np.vstack([(counts * (table.y == label)) @ moves.T for label in (-1, 1)])


def reproduces(reference: Reference, mine: Submission, tables: Tables, order: Visiting, tie: Tie | None) -> int:
    """The reference's number of outcomes if it gives what the program gave, and otherwise 0."""
    count, telling = 0, []  # weights from one class alone fit nearly any reference, so they tell nothing
    for table, epochs, seed in _trials(mine, tables, order, tie):
        given = mine.final(table, epochs, seed) if tie else mine.moved(table, epochs, seed)
        telling.append(find_among(given[1:], _of_one_class(table)) is None)
        possible = outcomes(reference, table, epochs, order, tie)
        if find_among(given, possible) is None:
            return 0
        count += len(possible)
    return count if sum(telling) > len(telling) / 8 or reference.doubt == "labels" else 0


def ways(mine: Submission, tables: Tables, orders: Sequence[Visiting]) -> list[tuple[Visiting, Tie | None]]:
    return list(product(orders, TIES if mine.starts_at_zero(tables.wide[0]) else [None]))


def find_fault(mine: Submission, tables: Tables, right: Reference, own: Sequence[Reference]) -> Verdict | None:
    """`right` has the rule's own `keep`. The narrowest reference wins, since a wide one can fit by chance."""
    arrays = [each for output in mine.outputs(tables.wide[0], 3)[-1:] for each in output.arrays.values()]
    doubts = {"labels": mine.interpretation.has_zero_labels, "weights": sum(len(each) > 5 for each in arrays) > 1}
    faults = [*own, *_with_keep(right)] * any(mine.moved(table, 2)[1:].any() for table in tables.wide)
    for order, tie in ways(mine, tables, get_args(Visiting)):
        if reproduces(right, mine, tables, order, tie):  # then these trials don't show the fault
            return None
        counts = {each: count for each in faults if (count := reproduces(each, mine, tables, order, tie))}
        if counts:
            fault = min(counts, key=counts.__getitem__)
            is_doubtful = fault.doubt and doubts[fault.doubt]
            return (
                None if is_doubtful else Verdict(fault.lost, cause=fault.cause, chance=get_args(Visiting).index(order))
            )
    return None


@cache
def _with_keep(right: Reference) -> list[Reference]:
    return [replace(each, keep=right.keep) for each in PERCEPTRON_FAULTS]
