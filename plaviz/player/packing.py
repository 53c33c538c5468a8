"""Arrays as they travel to the browser."""

from base64 import b64encode
from typing import Any

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.recording.fit import Fit
from plaviz.learn.recording.history import History


def pack(values: Any) -> dict[str, str]:
    """An array as bytes: numbers keep every bit, and whole ones take the least room that holds them."""
    array = np.asarray(values)
    largest = np.abs(array).max(initial=0) if array.dtype.kind != "f" else np.inf
    kind = "i1" if array.dtype == bool else "i2" if largest < 2**15 else "i4" if largest < 2**31 else "f8"
    return {"kind": kind, "bytes": b64encode(array.astype(f"<{kind}").tobytes()).decode()}


def as_multiples(history: History, fit: Fit, fit_intercept: bool) -> Floats | None:
    """For each state and row of weights, the multiple of its example that it adds to the state before.

    That is far less to send than the weights. None, unless it reproduces every recorded weight exactly.
    To a kernel model, an example is a 1 in its own place among those that it remembers.
    """
    if len(history) < 2 or (history.rows[1:] < 0).any() or (np.diff(history.updates) != 1).any():
        return None
    rows, states, eta = history.rows[1:], np.arange(1, len(history)), fit.eta / fit.unit
    X = (rows[:, np.newaxis] == fit.remembered.rows) if fit.remembered else history.train.take(rows).X
    examples, weights = np.column_stack([np.full(len(X), float(fit_intercept)), X]), history.weights
    # The multiple is read off the example's largest feature, and then checked on all of them.
    largest = np.abs(examples).argmax(axis=1)
    changes, values = weights[states, :, largest] - weights[states - 1, :, largest], examples[states - 1, largest]
    step: Any = 1.0 if np.isclose(eta, round(eta), atol=0) else eta
    if fit.class_costs is not None:
        step = fit.class_costs[history.train.class_indexes[rows], np.newaxis] * (round(eta) if step == 1 else eta)
    multiples = (changes / np.where(values, values, 1.0)[:, np.newaxis] / step).round() * step
    rebuilt = examples[:, np.newaxis] * multiples[..., np.newaxis]
    rebuilt += weights[:-1]
    if not np.array_equal(rebuilt, weights[1:]):
        return None
    return multiples.astype(np.int64) if np.all(step == 1) else multiples
