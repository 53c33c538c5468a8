"""The one arithmetic: float64, products summed left to right, the bias added last.

Training, error counts, pictures and `predict` all score rows this way, so they agree even about a row
that lies on the boundary. Weights are (bias, w1, w2, …), and classes are −1.0 and +1.0.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Tie = Literal["positive", "negative", "mistake"]

# The class that a score of exactly 0 stands for. 0 is neither class, so such a row is always wrong.
TIE_CLASS: dict[Tie, float] = {"positive": 1.0, "negative": -1.0, "mistake": 0.0}

_BLOCK_ROWS = 128

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compile with numba. No fastmath: it would reorder the sums."""
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache folder can be written
        return cast(_Function, numba.njit(nogil=True)(function))


@compiled
def score(X: Floats, row: int, weights: Floats) -> float:
    total = 0.0
    for j in range(X.shape[1]):
        total += X[row, j] * weights[j + 1]
    return total + weights[0]


@compiled
def is_wrong(score: float, label: float, tie_class: float) -> bool:
    return (label * score < 0.0) | ((score == 0.0) & (label != tie_class))


@compiled
def scores(X: Floats, weights: Floats) -> Floats:
    result = np.empty(len(X))
    for row in range(len(X)):
        result[row] = score(X, row, weights)
    return result


@compiled
def count_errors(X: Floats, y: Floats, many_weights: Floats, tie_class: float) -> Integers:
    """The number of wrong rows under each row of `many_weights`.

    A block of rows is scored together, feature by feature. The processor can then work on several rows
    at once, while each row's sum keeps its order.
    """
    errors = np.zeros(len(many_weights), np.int32)
    block = np.zeros((X.shape[1], _BLOCK_ROWS))
    labels = np.zeros(_BLOCK_ROWS)
    totals = np.empty(_BLOCK_ROWS)
    for first in range(0, len(X), _BLOCK_ROWS):
        size = min(_BLOCK_ROWS, len(X) - first)
        for i in range(size):
            labels[i] = y[first + i]
            for j in range(X.shape[1]):
                block[j, i] = X[first + i, j]
        for k in range(len(many_weights)):
            for i in range(size):
                totals[i] = 0.0
            for j in range(X.shape[1]):
                weight = many_weights[k, j + 1]
                for i in range(size):
                    totals[i] += block[j, i] * weight
            bias, wrong = many_weights[k, 0], 0
            for i in range(size):
                wrong += is_wrong(totals[i] + bias, labels[i], tie_class)
            errors[k] += wrong
    return errors


def wrong_rows(X: Floats, y: Floats, weights: Floats, tie: Tie) -> NDArray[np.bool_]:
    row_scores = scores(X, weights)
    return np.where(row_scores == 0, y != TIE_CLASS[tie], y * row_scores < 0)


def predicts_positive(X: Floats, weights: Floats, tie: Tie) -> NDArray[np.bool_]:
    """A prediction has to name a class, so under the tie rule `mistake` a score of 0 is negative."""
    row_scores = scores(X, weights)
    return row_scores >= 0 if tie == "positive" else row_scores > 0
