import numpy as np
import pandas as pd
import pytest

from plaviz.errors import InputError
from plaviz.learn.separability import fewest_errors, separability

X, Y = [[1], [2], [3]], [0, 0, 1]

both = pytest.mark.parametrize("function", [separability, fewest_errors])


@both
@pytest.mark.parametrize(("low", "high"), [(0, 1), (2, 4), (False, True), ("no", "yes"), (0.5, 1.5)])
def test_the_later_label_is_positive(function, low, high):
    assert function(X, [low, low, high]).weights[0] > 0
    assert function(pd.DataFrame(X), pd.Series([high, low, low], dtype="category")).weights[0] < 0


@both
@pytest.mark.parametrize(
    ("rows", "labels", "message"),
    [
        (X, [1, 1, 1], "only one class, 1"),
        (X, [1, 2, 3], "3 classes"),
        (X, [0, 1], "3 rows"),
        (X, ["a", np.nan, "a"], "missing labels"),
        (X, ["a", 1, 1], "all numbers or all text"),
        ([[1], [np.nan], [3]], Y, "row 1, feature 0"),
        ([[1], [2], [1e200]], Y, "row 2, feature 0"),
        (pd.DataFrame({"a": [1, pd.NA, 3]}), Y, "missing"),
        ([["a"], ["b"], ["c"]], Y, "Encode text"),
        ([[1], [2, 3], [4]], Y, "rows of one length"),
        ([[1j], [2], [3]], Y, "real numbers"),
        ([1, 2, 3], Y, "single feature"),
        (np.empty((0, 2)), [], "table of rows"),
    ],
)
def test_bad_rows_and_labels_are_named(function, rows, labels, message):
    with pytest.raises(InputError, match=message):
        function(rows, labels)


@both
@pytest.mark.parametrize("seconds", [0, -1, np.nan, np.inf, "10", None, True])
def test_bad_seconds_are_refused(function, seconds):
    with pytest.raises(InputError, match="seconds must be"):
        function(X, Y, seconds=seconds)


@pytest.mark.parametrize("start", [[1], [1, np.nan], ["a", "b"]])
def test_a_bad_start_is_refused(start):
    with pytest.raises(InputError, match="start must"):
        fewest_errors(X, Y, start=start)
