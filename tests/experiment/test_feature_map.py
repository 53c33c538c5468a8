import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from plaviz import InputError
from plaviz.data.feature_map import polynomial_map
from tests.helpers import data_of, run_inside, run_table


@pytest.mark.parametrize("terms", ["all", "powers", "products"])
@pytest.mark.parametrize(("columns", "degree"), [(1, 10), (2, 1), (2, 10), (3, 5), (6, 3)])
def test_the_features_are_scikit_learns_bit_for_bit(terms, columns, degree):
    inputs = np.random.RandomState(0).normal(size=(20, columns))
    theirs = PolynomialFeatures(degree, include_bias=False, interaction_only=terms == "products")
    expected = theirs.fit_transform(inputs)
    if terms == "powers":
        expected = expected[:, np.count_nonzero(theirs.powers_, axis=1) == 1]
    feature_map = polynomial_map([True] * columns, degree, terms, len(inputs))
    assert feature_map.transform(inputs).tolist() == expected.tolist()
    assert feature_map.inputs_of(expected).tolist() == inputs.tolist()


def test_numbers_are_mapped_after_scaling_and_one_hot_features_follow_unchanged():
    result = run_table({"c": ["a", "b", "a"], "n": [0, 5, 10], "y": [0, 1, 1]}, degree=2, scale="minmax", high=2)
    assert result.features == ["n", "n²", "c = a", "c = b"]
    assert data_of(result).train.X.tolist() == [[0, 0, 1, 0], [1, 1, 0, 1], [2, 4, 1, 0]]


def test_a_table_of_categories_has_nothing_to_map():
    assert run_table({"c": ["a", "b"], "y": [0, 1]}, degree=3).features == ["c = a", "c = b"]


def test_too_many_features_are_refused_with_their_count():
    with pytest.raises(InputError, match=r"Degree 10 makes 396,704,524,215 features.*Lower the degree"):
        run_inside("sonar-mines", degree=10)


def test_too_many_cells_are_refused():
    with pytest.raises(InputError, match="65 features for each of 1,000,000 examples"):
        polynomial_map([True, True], 10, "all", 1_000_000)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("largest", [1e11, 1e90])
def test_features_that_overflow_get_a_message_about_scaling(largest):
    with pytest.raises(InputError, match="Scale the columns"):
        run_table({"a": [0, largest], "b": [1, 0], "y": [0, 1]}, degree=10)
