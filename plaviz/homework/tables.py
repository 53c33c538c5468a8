"""The tables that a program is tried on, and all that a perceptron can make of one."""

import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats, Tie, misclassified

TIES: tuple[Tie, ...] = ("mistake", "positive", "negative")
FEW_EPOCHS, AMPLE_EPOCHS = 4, 100
MAX_UPDATES = 12  # on a wide table, or to a tiny one's best weights


@dataclass(frozen=True)
class Tables:
    """tables.toml says what each kind is for."""

    wide: list[Examples]
    separable: list[Examples]
    noisy: list[Examples]
    tiny: list[Examples]
    curved: list[Examples]
    small: list[Examples]
    overlapping: list[Examples]
    long: list[Examples]


@lru_cache
def tables_for(seed: int) -> Tables:
    """A seed turns them about the origin. No rule depends on the axes, so that changes the numbers and no verdict."""

    def turned(rows: Floats) -> Examples:
        X, y = rows[:, :-1], rows[:, -1]
        turn, _ = np.linalg.qr(np.random.RandomState(seed).normal(size=(X.shape[1], X.shape[1])))
        return Examples((X @ turn).round(6) if seed and (X % 1).any() else X, y)  # whole numbers keep their ties

    kinds = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    kinds["long"] = [np.repeat(rows, 75, axis=0) for rows in kinds["long"]]
    return Tables(**{kind: [turned(np.array(rows, float)) for rows in each] for kind, each in kinds.items()})


def new_points(width: int) -> Floats:
    """Points that are in no table, to try `predict` on."""
    return np.random.RandomState(0).normal(0, 1.5, (80, width))


def with_ones(table: Examples) -> Floats:
    return np.column_stack([np.ones(len(table)), table.X])


def errors(table: Examples, weights: Floats) -> int:
    return int(misclassified(table, weights[np.newaxis], "mistake").sum())


@lru_cache(512)
def reachable(table: Examples, has_bias: bool, size: int, most: int, until: int = 0) -> tuple[Floats, Floats]:
    """All the weights that up to `most` updates on mistakes can reach, in any order; and the last ones.

    A run ends when it has only `until` errors. After the first, an update adds `size` times y·x.
    """
    moves = table.y[:, np.newaxis] * with_ones(table)
    seen = moves * np.append(has_bias, np.ones(table.X.shape[1]))
    every, last, weights = [0 * moves[:1]], [], moves
    for _ in range(most):
        is_wrong = weights @ seen.T <= 1e-9
        ends = is_wrong.sum(axis=1) <= until
        every.append(weights)
        last.append(weights[ends])
        states, mistakes = np.nonzero(is_wrong[~ends])
        weights = np.unique((weights[~ends][states] + size * moves[mistakes]).round(9), axis=0)
    return np.vstack(every), np.vstack([*last, weights])
