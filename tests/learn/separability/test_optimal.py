import itertools

import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from plaviz.learn.arithmetic import is_misclassified, scores
from plaviz.learn.estimators import Perceptron, Pocket
from plaviz.learn.separability import fewest_errors


def proven_errors(X, y):
    result = fewest_errors(X, y, seconds=60)
    assert result.proven
    assert result.lower_bound == result.errors == recount(X, y, result)
    return result.errors


def recount(X, y, result):
    margins = y * (np.asarray(X) @ result.weights + result.bias)
    assert margins.all()
    return (margins < 0).sum()


def brute_force(X, y, largest):
    """Try all whole weights up to `largest`, each with every bias. X holds whole numbers."""
    positions = np.array(list(itertools.product(range(-largest, largest + 1), repeat=X.shape[1]))) @ X.T
    cuts = np.column_stack([positions, positions.min(axis=1) - 1])
    return ((positions[:, None, :] > cuts[:, :, None]) != (y > 0)).sum(axis=2).min()


def random_grid(seed, features, values):
    """So few values that rows repeat, conflict and line up."""
    random = np.random.RandomState(seed)
    rows = random.randint(3, 16)
    return random.randint(values, size=(rows, features)), np.r_[-1, 1, random.choice([-1, 1], rows - 2)]


@pytest.mark.parametrize(
    ("features", "errors"),
    [((0, 1), 25), ((0, 2), 4), ((0, 3), 5), ((1, 2), 6), ((1, 3), 5), ((2, 3), 3), ((0, 1, 2, 3), 1)],
)
def test_versicolor_against_virginica_in_any_units(overlap, in_units, features, errors):
    X, y = overlap
    assert proven_errors(in_units(X[:, features]), y) == errors


def test_the_training_rows_of_iris_overlap(overlap):
    X, _, y, _ = train_test_split(*overlap, test_size=0.25, random_state=1000)
    assert proven_errors(X[:, [0, 2]], y) == 2


def test_xor():
    assert proven_errors([[0, 0], [0, 1], [1, 0], [1, 1]], np.array([-1, 1, 1, -1])) == 1


@pytest.mark.parametrize(("features", "values", "largest"), [(1, 6, 1), (2, 2, 2), (2, 5, 8), (3, 2, 3)])
def test_it_matches_brute_force_on_whole_numbers_and_on_decimals(features, values, largest):
    for seed in range(30 if features < 3 else 8):
        X, y = random_grid(seed, features, values)
        assert proven_errors(X, y) == proven_errors(X / 10 + 4.3, y) == brute_force(X, y, largest)


def test_the_integer_program_agrees_with_the_sweep():
    for seed in range(10):
        X, y = random_grid(seed, 2, 9)
        assert proven_errors(np.column_stack([X, X @ [2, -3]]), y) == proven_errors(X, y)


@pytest.mark.parametrize("features", [2, 3])
def test_a_best_line_with_a_tiny_margin_is_not_missed(features):
    X = np.array([[0, 0], [1, 1], [0.5, 0.5 + 1e-10], [0, 1]] * 2 + [[0, 1]])
    X = X[:, [0, 1, 0][:features]]
    assert proven_errors(X, np.array([1, 1, -1, -1] * 2 + [1])) == 1


def test_constant_columns_change_nothing(overlap):
    X, y = overlap
    assert proven_errors(np.column_stack([np.full(100, 0.1), X[:, :2], np.zeros(100)]), y) == 25
    assert proven_errors(np.ones((5, 3)), np.array([1, 1, 1, -1, -1])) == 2


def test_the_line_in_the_plane_keeps_clear_of_the_rows():
    X = np.array([[0, 0], [0, 500], [0, 1000], [4, 0], [4, 1000], [4, 1000], [4, 1000]])
    result = fewest_errors(X, [0, 0, 0, 1, 1, 1, 0])
    assert -(result.bias + result.weights[1] * np.array([0, 1000])) / result.weights[0] == pytest.approx(
        [2, 2], abs=0.01
    )


@pytest.mark.parametrize("seed", range(12))
def test_fewest_errors_then_pocket_then_perceptron(seed):
    X, y = random_grid(seed, 1 + seed % 4, 20)
    pocket, perceptron = ((model.fit(X, y).predict(X) != y).sum() for model in (Pocket(), Perceptron()))
    assert proven_errors(X, y) <= pocket <= perceptron


@pytest.mark.parametrize("features", [[0, 2], [0, 1, 2]])
def test_without_time_it_keeps_the_start_and_proves_nothing(overlap, features):
    X, y = overlap[0][:, features], overlap[1]
    pocket = Pocket().fit(X, y)
    result = fewest_errors(X, y, 1e-9, start=np.r_[pocket.intercept_, pocket.coef_[0]])
    assert recount(X, y, result) == result.errors <= (pocket.predict(X) != y).sum()
    assert (result.proven, result.lower_bound) == (False, 0)


@pytest.mark.parametrize("start", [[-2, 1, 1], [-1, 1, 1]])
def test_rows_on_the_starts_line_count_in_its_favour(start):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], np.array([-1, -1, -1, 1])
    assert recount(X, y, fewest_errors(X, y, 1e-9, start=start)) == 0


def test_a_start_that_rounding_favours_is_matched_and_the_bound_withdrawn():
    X, y = np.array([[0.1, 0.2], [0.3, 0.0], [0.4, -0.1]]), np.array([1, -1, 1])
    assert proven_errors(X, y) == 1
    assert not is_misclassified(scores(X, np.array([-0.3, 1, 1])), y, "negative").any()
    result = fewest_errors(X, y, start=[-0.3, 1, 1])
    assert result.errors == result.lower_bound == 0
    assert not is_misclassified(scores(X, np.r_[result.bias, result.weights]), y, "negative").any()


@pytest.mark.parametrize("features", [1, 2, 3])
def test_gaps_of_one_at_a_quadrillion_never_give_a_wrong_bound(features):
    for seed in range(4):
        X, y = random_grid(seed, features, 4)
        result = fewest_errors(X + 1e15, y, 0.1)
        assert result.lower_bound <= proven_errors(X, y) <= result.errors


def test_it_prints_nothing(overlap, capfd):
    fewest_errors(overlap[0][:, 1:], overlap[1])
    assert capfd.readouterr() == ("", "")
