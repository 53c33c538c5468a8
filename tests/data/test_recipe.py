import numpy as np
import pytest

from plaviz import InputError
from plaviz.data import recipe
from tests.helpers import run_table, weights_of

TABLE = {"n": [1, 2, 2, 11, None], "c": ["b", "a", "b", None, "c"], "y": [0, 1, 0, 1, 0]}


def feature(column, **choice):
    result = run_table(TABLE, features=[column], recipe=[{"column": column, **choice}])
    return result.prepared.train.X.T.tolist()


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({"fill": "mean"}, [1, 2, 2, 11, 4]),
        ({"fill": "median"}, [1, 2, 2, 11, 2]),
        ({"fill": "most-frequent"}, [1, 2, 2, 11, 2]),
        ({"fill": "constant", "constant": -7.5}, [1, 2, 2, 11, -7.5]),
        ({"fill": "drop"}, [1, 2, 2, 11]),
        ({"scale": "minmax", "low": -1, "high": 1}, [-1, -0.8, -0.8, 1, -0.4]),
        ({"scale": "standard"}, np.array([-3, -2, -2, 7, 0]) / np.sqrt(66 / 5)),
        ({"kind": "category", "encode": "ordinal"}, [0, 1, 1, 2, 1]),
    ],
)
def test_a_number_column_is_filled_and_scaled_as_chosen(choice, expected):
    assert feature("n", **choice) == [pytest.approx(expected)]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({}, [[0, 1, 0, 0, 0], [1, 0, 1, 1, 0], [0, 0, 0, 0, 1]]),
        ({"encode": "ordinal", "order": ["c", "b", "a"]}, [[1, 2, 1, 1, 0]]),
        ({"encode": "ordinal", "scale": "minmax"}, [[0.5, 0, 0.5, 0.5, 1]]),
        ({"encode": "ordinal", "fill": "constant", "constant": "z"}, [[1, 0, 1, 3, 2]]),
    ],
)
def test_a_category_column_is_filled_and_encoded_as_chosen(choice, expected):
    assert feature("c", **choice) == expected


def test_missing_numbers_and_categories_are_predicted_from_the_other_columns():
    table = {"n": [1, 9] * 10 + [None, 9], "c": ["low", "high"] * 10 + ["low", None], "y": [0] * 11 + [1] * 11}
    X = run_table(table, fill="predict", fill_categories="predict").prepared.train.X
    assert X[-2:].tolist() == [[1, 0, 1], [9, 1, 0]]


@pytest.mark.parametrize(
    ("column", "choice", "message"),
    [
        ("c", {"fill": "mean"}, "have no mean"),
        ("c", {"kind": "number"}, "row 1 holds “b”"),
        ("c", {"scale": "standard"}, "one-hot"),
        ("n", {"encode": "one-hot"}, "need no encoding"),
        ("n", {"fill": "constant", "constant": "few"}, "can't be “few”"),
        ("n", {"scale": "minmax", "low": 2}, "lower end first"),
        ("n", {"fill": "predict"}, "nothing to predict"),
    ],
)
def test_a_choice_that_does_not_fit_its_column_is_explained(column, choice, message):
    with pytest.raises(InputError, match=f"“{column}”.*{message}"):
        feature(column, **choice)


def test_a_category_only_in_the_test_rows_is_all_zeros_with_a_note():
    result = run_table(TABLE, {"n": [1], "c": ["new"], "y": [1]})
    assert result.prepared.test.X.tolist() == [[1, 0, 0, 0]]
    assert result.notes == ("“c”: no training row has “new”; encoded as all zeros.",)


@pytest.mark.parametrize("scale", ["none", "minmax", "standard"])
def test_empty_and_constant_columns_leave_names_and_weights_in_step(scale):
    table = {"empty": [np.nan] * 4, "same": [3] * 4, "x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}
    result = run_table(table, {"empty": [5], "same": [4], "x": [1], "y": [0]}, scale=scale)
    assert (result.features, len(result.pocket.weights), result.converged) == (["same", "x"], 2, True)
    assert np.isfinite(result.prepared.test.X).all()
    assert ["“empty”" in result.notes[0], "“same”" in result.notes[1]] == [True, True]


@pytest.mark.parametrize("fill", ["mean", "median", "predict"])
@pytest.mark.parametrize("scale", ["minmax", "standard"])
def test_nothing_is_learned_from_a_test_row(fill, scale):
    settings = {"fill": fill, "fill_categories": "predict", "scale": scale, "test_size": 0.4}
    before = run_table(TABLE, **settings)
    changed = {name: list(column) for name, column in TABLE.items()}
    changed["n"][before.prepared.split.test[0]], changed["c"][before.prepared.split.test[0]] = 1e6, "A"
    after = run_table(changed, **settings)
    assert after.prepared.recipe.features == before.prepared.recipe.features
    assert after.prepared.train.X.tolist() == before.prepared.train.X.tolist()
    assert [weights_of(each) for each in after.models.values()] == [weights_of(each) for each in before.models.values()]


def test_too_many_cells_after_encoding_are_refused_by_the_widest_column(monkeypatch):
    monkeypatch.setattr(recipe, "MAX_CELLS", 19)
    with pytest.raises(InputError, match=r"5 rows of 4 features are past the limit of 19 cells.*“c”"):
        run_table(TABLE)
