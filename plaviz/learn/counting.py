"""Error counts along a trace. Counting costs far more than training, so it has a shortcut."""

from collections.abc import Callable

import numpy as np

from plaviz.learn.arithmetic import TIE_CLASS, Floats, Integers, compiled, count_errors, is_wrong, score
from plaviz.learn.trace import Trace

_SHORTCUT_ROWS = 4_000  # the shortcut's table has up to this number squared of cells: 128 MB
_REFRESH_UPDATES = 2_048
_BATCH_OPERATIONS = 2**29
_BATCH_CELLS = 2**20


def operations_per_update(trace_rows: int, X: Floats) -> int:
    """What it costs to count the errors on X once more, when they are counted after every update."""
    return len(X) if _has_shortcut(trace_rows, X) else X.size + len(X)


def _has_shortcut(trace_rows: int, X: Floats) -> bool:
    return trace_rows * len(X) <= _SHORTCUT_ROWS**2


def errors_at(
    trace: Trace, updates: Integers, X: Floats, y: Floats, progress: Callable[[float], None] | None = None
) -> Integers:
    """The wrong rows of X after each of `updates`, which must ascend without repeats."""
    if not len(X):
        return np.zeros(len(updates), np.int32)
    if len(updates) == trace.updates + 1 > len(trace.X) and _has_shortcut(len(trace.X), X):
        return _errors_after_every_update(trace, X, y, progress)
    batch = max(1, min(_BATCH_OPERATIONS // X.size, _BATCH_CELLS // X.shape[1]))
    counts = []
    for many_weights in trace.walk(updates, batch):
        counts.append(count_errors(X, y, many_weights, TIE_CLASS[trace.rule.tie]))
        if progress:
            progress(min(1.0, len(counts) * batch / len(updates)))
    return np.concatenate(counts)


def _errors_after_every_update(
    trace: Trace, X: Floats, y: Floats, progress: Callable[[float], None] | None
) -> Integers:
    """An update on a given row always changes each margin y·s by the same amount, so look that up."""
    tie_class = TIE_CLASS[trace.rule.tie]
    is_cause = np.bincount(trace.rows, minlength=len(trace.X)) > 0
    causes, cause_of_row = np.flatnonzero(is_cause), np.cumsum(is_cause) - 1
    moves = np.column_stack([np.full(len(causes), float(trace.rule.bias)), trace.X[causes]])
    moves *= trace.origin.step * trace.y[causes, np.newaxis]
    signed_columns = np.ascontiguousarray(np.vstack([y, X.T * y]))
    changes = _products(moves, signed_columns)
    largest_values, largest_move = np.abs(signed_columns).max(axis=1), np.abs(moves).max(axis=0)

    weights = trace.origin.weights.copy()
    errors = np.empty(trace.updates + 1, np.int32)
    errors[0] = count_errors(X, y, weights[np.newaxis], tie_class)[0]
    for batch, first in enumerate(range(0, trace.updates, _REFRESH_UPDATES)):
        updates = cause_of_row[trace.rows[first : first + _REFRESH_UPDATES]]
        # No rounding in this batch can move a margin as far as `doubt` from its value in the one arithmetic.
        largest_score = largest_values @ (np.abs(weights) + len(updates) * largest_move)
        doubt = 4 * (len(updates) + len(weights)) * np.finfo(float).eps * largest_score + np.finfo(float).tiny
        counted = errors[first + 1 : first + 1 + len(updates)]
        _follow_margins(X, y, tie_class, weights, moves, changes, updates, doubt, counted)
        if progress and batch % 64 == 63:
            progress(first / trace.updates)
    return errors


@compiled
def _products(left: Floats, right: Floats) -> Floats:
    """left @ right, without BLAS: its threads would compete with other visitors' runs and with folds."""
    result = np.zeros((len(left), right.shape[1]))
    for k in range(len(left)):
        for j in range(len(right)):
            factor = left[k, j]
            if factor != 0.0:
                for i in range(right.shape[1]):
                    result[k, i] += factor * right[j, i]
    return result


@compiled
def _follow_margins(
    X: Floats,
    y: Floats,
    tie_class: float,
    weights: Floats,
    moves: Floats,
    changes: Floats,
    updates: Integers,
    doubt: float,
    errors: Integers,
) -> None:
    margins = np.empty(len(X))
    for i in range(len(X)):
        margins[i] = y[i] * score(X, i, weights)
    for k in range(len(updates)):
        cause = updates[k]
        for j in range(len(weights)):
            weights[j] += moves[cause, j]
        wrong = not_surely_right = 0
        for i in range(len(X)):
            margin = margins[i] + changes[cause, i]
            margins[i] = margin
            wrong += margin < -doubt
            not_surely_right += margin <= doubt
        if not_surely_right > wrong:
            for i in range(len(X)):
                if abs(margins[i]) <= doubt:
                    wrong += is_wrong(score(X, i, weights), y[i], tie_class)
        errors[k] = wrong
