"""Turn what a user passes into arrays, or say what is wrong with it."""

import math
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from plaviz.errors import InputError
from plaviz.learn.arithmetic import Floats

_LARGEST = 1e100  # Beyond this, squares and scores could overflow.


def read_examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """The examples as float64, and the labels as ±1 with the later one in sorted order positive."""
    rows, labels = _numbers(X, "X"), np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    if rows.ndim != 2 or rows.size == 0:
        raise InputError(
            f"X must be a table of rows and features, but its shape is {rows.shape}. "
            "Write a single feature as [[1], [2], [3]]."
        )
    if not -_LARGEST <= rows.min() <= rows.max() <= _LARGEST:
        row, feature = np.argwhere(~(np.abs(rows) <= _LARGEST))[0]
        raise InputError(
            f"X has a missing, infinite or huge value ({rows[row, feature]}) in row {row}, "
            f"feature {feature}, counting from 0. Fill it in or drop the row."
        )
    if labels.shape not in [(len(rows),), (len(rows), 1)]:
        raise InputError(f"X has {len(rows)} rows, but y has the shape {labels.shape}. Give one label a row.")
    if pd.isna(labels).any():
        raise InputError("y has missing labels. Drop those rows.")
    try:
        classes = np.sort(pd.unique(labels.ravel()))
    except TypeError:
        raise InputError("The labels in y can't be sorted. Make them all numbers or all text.") from None
    if len(classes) == 1:
        raise InputError(f"y has only one class, {classes[0]}. Add rows of a second class.")
    if len(classes) > 2:
        raise InputError(f"y has {len(classes)} classes. Keep two of them, or set one against the rest.")
    return rows, np.where(labels.ravel() == classes[1], 1.0, -1.0)


def read_start(start: ArrayLike, features: int) -> Floats:
    weights = _numbers(start, "start")
    if weights.shape != (features + 1,) or not np.abs(weights).max() <= _LARGEST**2:
        raise InputError(f"start must be {features + 1} finite numbers: the bias, then the weights.")
    return weights


def read_seconds(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) < math.inf:
        raise InputError(f"seconds must be a finite number above 0, such as 10, not {seconds!r}.")
    return float(seconds)


def _numbers(values: ArrayLike, name: str) -> Floats:
    try:
        if not np.iscomplexobj(values):
            return np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(
        f"{name} must hold only real numbers, in rows of one length. "
        "Encode text as numbers, and fill in missing values."
    )
