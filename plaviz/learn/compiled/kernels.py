"""All compiled code: faster forms of the perceptron, the pocket, averaging, counting errors and gradient descent.

Nothing here defines a rule. Property tests hold each function equal, bit for bit, to the plain code that it stands in
for, and speed.py uses it only while that code is unchanged. It is one file because numba's cache doesn't notice an
edit to a function in another.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import overload

from plaviz.learn.arithmetic import TIE_CLASS, Examples, Floats, Integers, Matrix, Tie, misclassified_by

_BLOCK_EXAMPLES = 136  # with a power of two, the rows of a block would compete for the same places in the cache
_DRAW_RANGE = 2**31  # as in visits.py

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _compiled(function: _Function) -> _Function:
    """No fastmath: it would reorder the sums. Inlining saves passing a dozen arrays for each update."""
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True, forceinline=True)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache folder can be written
        return cast(_Function, numba.njit(nogil=True, forceinline=True)(function))


# One loop serves dense and sparse examples: numba compiles it for each, with the form of these three that fits.


class Sparse(NamedTuple):
    values: Floats
    columns: Integers
    starts: Integers  # of each example's values


Table: TypeAlias = Floats | Sparse


def table(matrix: Matrix) -> Table:
    return matrix if isinstance(matrix, np.ndarray) else Sparse(matrix.data, matrix.indices, matrix.indptr)


def _for_each_form(dense: Callable[..., Any], sparse: Callable[..., Any]) -> Callable[..., Any]:
    def choose(*types: Any) -> Callable[..., Any]:
        return dense if isinstance(types[0], numba.types.Array) else sparse

    overload(dense, jit_options={"forceinline": True}, strict=False)(choose)
    return dense


_is_dense = _for_each_form(lambda X: True, lambda X: False)
_span = _for_each_form(lambda X, row: (0, X.shape[1]), lambda X, row: (X.starts[row], X.starts[row + 1]))
_cell = _for_each_form(lambda X, row, at: (at, X[row, at]), lambda X, row, at: (X.columns[at], X.values[at]))


class PerceptronRule(NamedTuple):
    eta: float
    bias: float  # 1 if it is learned, else 0
    tie_class: float
    is_joint: bool
    only_mistakes: bool
    is_dual: bool = False  # the kernel perceptron's: an update changes the example's own weight alone


# The perceptron. Here the weights of two classes are a vector. Those of more have a column for each class, so that
# classes are scored side by side. numba compiles only the branch that fits `weights.ndim`.


@_compiled
def _is_wrong(score: float, label: float, tie_class: float) -> bool:
    return (label * score < 0.0) | ((score == 0.0) & (label != tie_class))


@_compiled
def _score(X: Table, row: int, weights: Floats) -> float:
    total = 0.0
    for at in range(*_span(X, row)):
        j, value = _cell(X, row, at)
        total += value * weights[j + 1]
    return total + weights[0]


@_compiled
def _find_moves(X: Table, y: Floats, row: int, weights: Floats, rule: PerceptronRule, moves: Floats) -> bool:
    """For many classes: write the multiple of the example that each class gains, and say if there is any."""
    for k in range(len(moves)):
        moves[k] = 0.0
    for at in range(*_span(X, row)):
        j, value = _cell(X, row, at)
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
def _update(X: Table, y: Floats, costs: Floats, row: int, weights: Floats, rule: PerceptronRule, moves: Floats) -> None:
    """With many classes, `moves` must have been found for this example."""
    if weights.ndim == 1:
        _add(X, row, costs[row] * rule.eta * y[row], weights, rule)
    else:
        for k in range(len(moves)):
            if moves[k] != 0.0:
                _add(X, row, costs[row] * moves[k], weights[:, k], rule)


@_compiled
def _add(X: Table, row: int, move: float, weights: Floats, rule: PerceptronRule) -> None:
    weights[0] += move * rule.bias
    if rule.is_dual:
        weights[row + 1] += move
    else:
        for at in range(*_span(X, row)):
            j, value = _cell(X, row, at)
            weights[j + 1] += move * value


@_compiled
def _next_of_two(X: Table, y: Floats, weights: Floats, tie_class: float, visits: Integers, turn: int) -> int:
    """Each addition in a score waits for the one before. Scoring four examples at once fills that wait."""
    while _is_dense(X) and turn + 4 <= len(visits):
        a, b, c, d = visits[turn], visits[turn + 1], visits[turn + 2], visits[turn + 3]
        total_a = total_b = total_c = total_d = 0.0
        for j in range(len(weights) - 1):
            weight = weights[j + 1]
            total_a += _cell(X, a, j)[1] * weight
            total_b += _cell(X, b, j)[1] * weight
            total_c += _cell(X, c, j)[1] * weight
            total_d += _cell(X, d, j)[1] * weight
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
def next_mistake(
    X: Table, y: Floats, weights: Floats, rule: PerceptronRule, moves: Floats, visits: Integers, turn: int
) -> int:
    """The first turn, from `turn` on, whose example causes an update; len(visits) if there is none."""
    if weights.ndim == 1:
        return _next_of_two(X, y, weights, rule.tie_class, visits, turn)
    while turn < len(visits) and not _find_moves(X, y, visits[turn], weights, rule, moves):
        turn += 1
    return turn


@_compiled
def run_epochs(
    X: Table, y: Floats, costs: Floats, weights: Floats, rule: PerceptronRule, moves: Floats, everyone: Integers,
    mistakes: Integers, draws: Integers, epochs: int, rows: Integers, times: Integers,
) -> tuple[int, bool]:  # fmt: skip
    """Train in place until `rows` and `times` are full. Returns the number of updates, and if none is left to make."""
    n, updates = len(y), 0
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
    X: Table, y: Floats, costs: Floats, weights: Floats, rule: PerceptronRule, moves: Floats, rows: Integers,
    untils: Integers, total: Floats, done: int, states: Integers, found: Floats,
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


# Scoring all examples, and counting errors, which costs far more than training.


def scores(X: Matrix, weights: Floats) -> Floats:
    rows = np.ascontiguousarray(weights.reshape(-1, weights.shape[-1]))
    found = np.empty((len(rows), X.shape[0]))
    if isinstance(X, np.ndarray) and not X.flags.c_contiguous:
        for own, totals in zip(rows, found, strict=True):
            _score_block(np.ascontiguousarray(X.T), len(X), own, totals)
    elif isinstance(X, np.ndarray) and len(rows) > 1:
        _score_in_blocks(X, rows, found)
    else:
        _score_each(table(X), rows, found)
    return found.reshape(*weights.shape[:-1], X.shape[0])


@_compiled
def _score_each(X: Table, weights: Floats, found: Floats) -> None:
    for k in range(len(weights)):
        for row in range(found.shape[1]):
            found[k, row] = _score(X, row, weights[k])


@_compiled
def _score_in_blocks(X: Floats, weights: Floats, found: Floats) -> None:
    block, totals = np.empty((X.shape[1], _BLOCK_EXAMPLES)), np.empty(_BLOCK_EXAMPLES)
    for first in range(0, len(X), _BLOCK_EXAMPLES):
        count = _fill(block, X, first)
        for k in range(len(weights)):
            _score_block(block, count, weights[k], totals)
            for i in range(count):
                found[k, first + i] = totals[i]


@_compiled
def _fill(block: Floats, X: Floats, first: int) -> int:
    """Copy the examples from `first` on into the block, each as a column. Returns their number."""
    count = min(_BLOCK_EXAMPLES, len(X) - first)
    for i in range(count):
        for j in range(X.shape[1]):
            block[j, i] = X[first + i, j]
    return count


@_compiled
def _score_block(block: Floats, count: int, weights: Floats, totals: Floats) -> None:
    """The examples are scored together, feature by feature, so each one's sum keeps its order."""
    for i in range(count):
        totals[i] = 0.0
    for j in range(len(block)):
        weight = weights[j + 1]
        for i in range(count):
            totals[i] += block[j, i] * weight
    for i in range(count):
        totals[i] += weights[0]


def count_errors(examples: Examples, many_weights: Floats, tie: Tie) -> Integers:
    errors = np.zeros(len(many_weights), np.int32)
    if examples.is_sparse or len(many_weights) == 1:  # copying blocks would cost more than it saves
        for state, weights in enumerate(many_weights):
            errors[state] = np.count_nonzero(misclassified_by(examples, scores(examples.matrix, weights), tie))
    else:
        _count_errors(examples.X, examples.y, np.ascontiguousarray(many_weights), TIE_CLASS[tie], errors)
    return errors


@_compiled
def _count_errors(X: Floats, y: Floats, many_weights: Floats, tie_class: float, errors: Integers) -> None:
    block = np.empty((X.shape[1], _BLOCK_EXAMPLES))
    totals, best, predicted = np.empty(_BLOCK_EXAMPLES), np.empty(_BLOCK_EXAMPLES), np.empty(_BLOCK_EXAMPLES)
    rows_of_weights = many_weights.shape[1]
    for first in range(0, len(X), _BLOCK_EXAMPLES):
        count, labels = _fill(block, X, first), y[first : first + _BLOCK_EXAMPLES]
        for state in range(len(many_weights)):
            for k in range(rows_of_weights):
                _score_block(block, count, many_weights[state, k], totals)
                for i in range(count):
                    wins = (k == 0) | (totals[i] > best[i])
                    best[i], predicted[i] = totals[i] if wins else best[i], k if wins else predicted[i]
            wrong = 0
            for i in range(count):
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
    penalises_bias: bool


@_compiled
def _factor(loss: int, label: float, score: float) -> float:
    if loss == SQUARED:
        return label - score
    if loss == LOGISTIC:
        return label / (1.0 + np.exp(label * score))
    return label if label * score <= 1.0 else 0.0


@_compiled
def descend(X: Floats, y: Floats, costs: Floats, visits: Integers, etas: Floats, rule: Descent, steps: Floats) -> float:
    """One step for each η. Returns the largest score that it met.

    X begins with the bias's column. `steps` begins with the weights, and gets those after each step in its further
    rows; if it has only one, that is changed in place.
    """
    weights, change, largest = steps[0].copy(), np.zeros(steps.shape[1]), 0.0
    for step in range(len(etas)):
        first = step * rule.batch_size
        count = min(rule.batch_size, len(visits) - first)
        for turn in range(first, first + count):
            row = visits[turn]
            score = _dot(X[row], weights)
            move = etas[step] / count * costs[row] * _factor(rule.loss, y[row], score)
            largest = max(largest, abs(score))
            for j in range(len(weights)):
                change[j] += move * X[row, j]
        shrinking, bias = etas[step] * rule.strength, weights[0] + change[0]
        kept = 1.0 if rule.is_l1 else 1.0 - shrinking
        for j in range(len(weights)):
            weights[j], change[j] = kept * weights[j] + change[j], 0.0
        if rule.is_l1:
            for j in range(len(weights)):
                weights[j] = np.sign(weights[j]) * max(0.0, abs(weights[j]) - shrinking) + 0.0
        if not rule.penalises_bias:
            weights[0] = bias
        if len(steps) > 1 or step + 1 == len(etas):
            for j in range(len(weights)):
                steps[min(step + 1, len(steps) - 1), j] = weights[j]
    return largest


@_compiled
def _dot(x: Floats, weights: Floats) -> float:
    """The dot product, in four partial sums that the processor can add at the same time."""
    a = b = c = d = 0.0
    rest = len(x) - len(x) % 4
    for j in range(0, rest, 4):
        a, b = a + x[j] * weights[j], b + x[j + 1] * weights[j + 1]
        c, d = c + x[j + 2] * weights[j + 2], d + x[j + 3] * weights[j + 3]
    for j in range(rest, len(x)):
        a += x[j] * weights[j]
    return (a + b) + (c + d)
