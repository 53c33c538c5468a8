"""All compiled code: faster forms of the perceptron, the pocket, averaging, counting errors and gradient descent.

Nothing here defines a rule. Property tests hold each function equal, bit for bit, to the plain code that it stands in
for, and speed.py uses it only while that code is unchanged. It is one file because numba's cache doesn't notice an
edit to a function in another.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from plaviz.learn.arithmetic import TIE_CLASS, Examples, Floats, Integers, Tie

_BLOCK_EXAMPLES = 128
_DRAW_RANGE = 2**31  # as in visits.py

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _compiled(function: _Function) -> _Function:
    """No fastmath: it would reorder the sums. Inlining saves passing a dozen arrays for each update."""
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True, forceinline=True)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache folder can be written
        return cast(_Function, numba.njit(nogil=True, forceinline=True)(function))


class Rule(NamedTuple):
    eta: float
    bias: float  # 1 if it is learned, else 0
    tie_class: float
    is_joint: bool
    only_mistakes: bool


# The perceptron. Here the weights of two classes are a vector. Those of more have a column for each class, so that
# classes are scored side by side. numba compiles only the branch that fits `weights.ndim`.


@_compiled
def _is_wrong(score: float, label: float, tie_class: float) -> bool:
    return (label * score < 0.0) | ((score == 0.0) & (label != tie_class))


@_compiled
def _score(X: Floats, row: int, weights: Floats) -> float:
    total = 0.0
    for j in range(X.shape[1]):
        total += X[row, j] * weights[j + 1]
    return total + weights[0]


@_compiled
def _find_moves(X: Floats, y: Floats, row: int, weights: Floats, rule: Rule, moves: Floats) -> bool:
    """For many classes: write the multiple of the example that each class gains, and say if there is any."""
    for k in range(len(moves)):
        moves[k] = 0.0
    for j in range(X.shape[1]):
        value = X[row, j]
        if value != 0.0:
            for k in range(len(moves)):
                moves[k] += value * weights[j + 1, k]
    actual, predicted, best, is_mistake = int(y[row]), 0, -np.inf, False
    for k in range(len(moves)):
        score, label = moves[k] + weights[0, k], 1.0 if k == actual else -1.0
        if score > best:
            predicted, best = k, score
        is_wrong = not rule.is_joint and _is_wrong(score, label, rule.tie_class)
        moves[k], is_mistake = rule.eta * label * is_wrong, is_mistake | is_wrong
    if rule.is_joint and predicted != actual:
        moves[actual], moves[predicted], is_mistake = rule.eta, -rule.eta, True
    return is_mistake


@_compiled
def _update(X: Floats, y: Floats, costs: Floats, row: int, weights: Floats, rule: Rule, moves: Floats) -> None:
    """With many classes, `moves` must have been found for this example."""
    if weights.ndim == 1:
        move = costs[row] * rule.eta * y[row]
        weights[0] += move * rule.bias
        for j in range(X.shape[1]):
            weights[j + 1] += move * X[row, j]
    else:
        for k in range(len(moves)):
            if moves[k] != 0.0:
                move = costs[row] * moves[k]
                weights[0, k] += move * rule.bias
                for j in range(X.shape[1]):
                    weights[j + 1, k] += move * X[row, j]


@_compiled
def _next_of_two(X: Floats, y: Floats, weights: Floats, tie_class: float, visits: Integers, turn: int) -> int:
    """Each addition in a score waits for the one before. Scoring four examples at once fills that wait."""
    while turn + 4 <= len(visits):
        a, b, c, d = visits[turn], visits[turn + 1], visits[turn + 2], visits[turn + 3]
        total_a = total_b = total_c = total_d = 0.0
        for j in range(X.shape[1]):
            weight = weights[j + 1]
            total_a += X[a, j] * weight
            total_b += X[b, j] * weight
            total_c += X[c, j] * weight
            total_d += X[d, j] * weight
        if _is_wrong(total_a + weights[0], y[a], tie_class):
            return turn
        if _is_wrong(total_b + weights[0], y[b], tie_class):
            return turn + 1
        if _is_wrong(total_c + weights[0], y[c], tie_class):
            return turn + 2
        if _is_wrong(total_d + weights[0], y[d], tie_class):
            return turn + 3
        turn += 4
    while turn < len(visits) and not _is_wrong(_score(X, visits[turn], weights), y[visits[turn]], tie_class):
        turn += 1
    return turn


@_compiled
def next_mistake(X: Floats, y: Floats, weights: Floats, rule: Rule, moves: Floats, visits: Integers, turn: int) -> int:
    """The first turn, from `turn` on, whose example causes an update; len(visits) if there is none."""
    if weights.ndim == 1:
        return _next_of_two(X, y, weights, rule.tie_class, visits, turn)
    while turn < len(visits) and not _find_moves(X, y, visits[turn], weights, rule, moves):
        turn += 1
    return turn


@_compiled
def run_epochs(
    X: Floats, y: Floats, costs: Floats, weights: Floats, rule: Rule, moves: Floats, everyone: Integers,
    mistakes: Integers, draws: Integers, epochs: int, rows: Integers, times: Integers,
) -> tuple[int, bool]:  # fmt: skip
    """Train in place until `rows` and `times` are full. Returns the number of updates, and if none is left to make."""
    n, updates = len(X), 0
    zero = n - n  # numba would compile a function again for the constant 0
    for epoch in range(epochs):
        visits, turn, updates_before = draws[epoch % len(draws)], zero, updates
        while turn < n:
            if rule.only_mistakes:
                count, row = 0, next_mistake(X, y, weights, rule, moves, everyone, zero)
                while row < n:
                    mistakes[count], count = row, count + 1
                    row = next_mistake(X, y, weights, rule, moves, everyone, row + 1)
                if count == 0:
                    return updates, True
                row = mistakes[visits[turn] * count // _DRAW_RANGE]
                next_mistake(X, y, weights, rule, moves, everyone, row)
            else:
                turn = next_mistake(X, y, weights, rule, moves, visits, turn)
                if turn == n:
                    break
                row = visits[turn]
            _update(X, y, costs, row, weights, rule, moves)
            rows[updates], times[updates] = row, epoch * n + turn + 1
            updates, turn = updates + 1, turn + 1
            if updates == len(rows):
                return updates, False
        # Random visits can miss a mistake, so an epoch without updates isn't proof enough.
        if updates == updates_before and next_mistake(X, y, weights, rule, moves, everyone, zero) == n:
            return updates, True
    return updates, False


# Its weights again, from the examples that caused the updates.


@_compiled
def replay(
    X: Floats, y: Floats, costs: Floats, weights: Floats, rule: Rule, moves: Floats, rows: Integers, untils: Integers,
    total: Floats, done: int, states: Integers, found: Floats,
) -> None:  # fmt: skip
    """Go on from state `done`, and write the weights of `states`, flat; or with `untils`, the means up to them."""
    for i in range(len(states)):
        while done < states[i]:
            done += 1
            row: Any = np.int64(rows[done])  # for an int32, numba would compile the next two again
            if weights.ndim == 2:
                _find_moves(X, y, row, weights, rule, moves)
            _update(X, y, costs, row, weights, rule, moves)
            if len(untils):
                visits = untils[done] - untils[done - 1]
                for j in range(len(total)):
                    total[j] += visits * weights.flat[j]
        is_mean = len(untils) > 0 and untils[done] > 0
        for j in range(len(total)):
            found[i, j] = total[j] / untils[done] if is_mean else weights.flat[j]


# Counting errors, which costs far more than training.


def count_errors(examples: Examples, many_weights: Floats, tie: Tie) -> Integers:
    errors = np.zeros(len(many_weights), np.int32)
    _count_errors(examples.X, examples.y, np.ascontiguousarray(many_weights), TIE_CLASS[tie], errors)
    return errors


@_compiled
def _count_errors(X: Floats, y: Floats, many_weights: Floats, tie_class: float, errors: Integers) -> None:
    """A block of examples is scored together, feature by feature, so each example's sum keeps its order."""
    if many_weights.shape[0] == many_weights.shape[1] == 1:  # copying the blocks would cost more than one score each
        for row in range(len(X)):
            errors[0] += _is_wrong(_score(X, row, many_weights[0, 0]), y[row], tie_class)
        return
    block = np.empty((X.shape[1], _BLOCK_EXAMPLES))
    totals, best, predicted = np.empty(_BLOCK_EXAMPLES), np.empty(_BLOCK_EXAMPLES), np.empty(_BLOCK_EXAMPLES)
    rows_of_weights = many_weights.shape[1]
    for first in range(0, len(X), _BLOCK_EXAMPLES):
        labels = y[first : first + _BLOCK_EXAMPLES]
        for i in range(len(labels)):
            for j in range(X.shape[1]):
                block[j, i] = X[first + i, j]
        for state in range(len(many_weights)):
            for k in range(rows_of_weights):
                for i in range(len(labels)):
                    totals[i] = 0.0
                for j in range(X.shape[1]):
                    weight = many_weights[state, k, j + 1]
                    for i in range(len(labels)):
                        totals[i] += block[j, i] * weight
                bias = many_weights[state, k, 0]
                for i in range(len(labels)):
                    wins = (k == 0) | (totals[i] + bias > best[i])
                    best[i], predicted[i] = totals[i] + bias if wins else best[i], k if wins else predicted[i]
            wrong = 0
            for i in range(len(labels)):
                wrong += _is_wrong(best[i], labels[i], tie_class) if rows_of_weights == 1 else predicted[i] != labels[i]
            errors[state] += wrong


@_compiled
def add_product(left: Floats, right: Floats, result: Floats) -> None:
    """left @ right, without BLAS: its threads would compete with other visitors' runs and with folds."""
    for k in range(len(left)):
        for j in range(len(right)):
            factor = left[k, j]
            if factor != 0.0:
                for i in range(right.shape[1]):
                    result[k, i] += factor * right[j, i]


@_compiled
def follow_margins(
    X: Floats, y: Floats, tie_class: float, weights: Floats, moves: Floats, changes: Floats, updates: Integers,
    tolerance: float, errors: Integers,
) -> None:  # fmt: skip
    margins = np.empty(len(X))
    for i in range(len(X)):
        margins[i] = y[i] * _score(X, i, weights)
    for k in range(len(updates)):
        cause = updates[k]
        for j in range(len(weights)):
            weights[j] += moves[cause, j]
        wrong = not_surely_right = 0
        for i in range(len(X)):
            margin = margins[i] + changes[cause, i]
            margins[i] = margin
            wrong += margin < -tolerance
            not_surely_right += margin <= tolerance
        if not_surely_right > wrong:
            for i in range(len(X)):
                if abs(margins[i]) <= tolerance:
                    wrong += _is_wrong(_score(X, i, weights), y[i], tie_class)
        errors[k] = wrong


# Gradient descent. BLAS adds in an order of its own, so this one equals the plain code only up to rounding.

SQUARED, LOGISTIC, HINGE = range(3)


class Descent(NamedTuple):
    loss: int
    batch_size: int
    strength: float  # λ / n
    is_l1: bool
    first_penalised: int  # 0 if the bias is, else 1


@_compiled
def _factor(loss: int, label: float, score: float) -> float:
    if loss == SQUARED:
        return label - score
    if loss == LOGISTIC:
        return label / (1.0 + np.exp(label * score))
    return label if label * score <= 1.0 else 0.0


@_compiled
def descend(X: Floats, y: Floats, costs: Floats, visits: Integers, etas: Floats, rule: Descent, steps: Floats) -> None:
    """One step for each η. X begins with the bias's column, and `steps` with the weights before them."""
    for step in range(len(etas)):
        before, weights = steps[step], steps[step + 1]
        rows = visits[step * rule.batch_size : (step + 1) * rule.batch_size]
        weights[:] = 0.0
        for row in rows:
            score = 0.0
            for j in range(len(weights)):
                score += X[row, j] * before[j]
            move = etas[step] * (costs[row] * _factor(rule.loss, y[row], score))
            for j in range(len(weights)):
                weights[j] += move * X[row, j]
        for j in range(len(weights)):
            weights[j] = before[j] + weights[j] / len(rows)
        shrinking = etas[step] * rule.strength
        for j in range(rule.first_penalised, len(weights) if shrinking else 0):
            if rule.is_l1:
                weights[j] = np.sign(weights[j]) * max(0.0, abs(weights[j]) - shrinking) + 0.0
            else:
                weights[j] -= shrinking * before[j]
