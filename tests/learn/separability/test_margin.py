import itertools

import numpy as np
import pytest
from sklearn.datasets import load_iris

from plaviz.learn.estimators import Perceptron
from plaviz.learn.separability import separability

GATE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_and_gate():
    result = separability(GATE, [0, 0, 0, 1])
    assert (round(result.margin, 6), round(result.radius, 6)) == (0.242536, 1.732051)
    assert result.bound == pytest.approx(51)
    assert [result.bias, *result.weights] == pytest.approx(np.array([-3, 2, 2]) / 17**0.5)


def test_setosa_against_versicolor():
    X, species = load_iris(return_X_y=True)
    result = separability(X[:100, [0, 2]], species[:100] == 0)
    assert (round(result.margin, 6), round(result.radius, 6)) == (0.431685, 8.521737)
    assert round(result.bound, 2) == 389.69


def test_standardised_sonar(sonar):
    X, y = sonar
    result = separability((X - X.mean()) / X.std(ddof=0), y)
    assert (round(result.margin, 7), round(result.radius, 5)) == (0.0195706, 16.21185)
    assert round(result.bound) == 686_207


def test_sonar_as_it_is(sonar):
    result = separability(*sonar)
    assert (round(result.margin, 8), round(result.radius, 6)) == (0.00107931, 4.053470)
    assert round(result.bound) == 14_104_539
    assert result.widest


def test_xor_has_a_radius_and_nothing_else():
    result = separability(GATE, [0, 1, 1, 0])
    assert (result.separable, result.radius) == (False, 3**0.5)
    assert result.margin is result.bound is result.bias is result.weights is result.widest is None


def test_the_reported_weights_attain_the_margin_in_any_units(overlap, in_units):
    X, y = in_units(overlap[0]), np.where(overlap[0][:, 2] + overlap[0][:, 3] > 6.55, 1, -1)
    result = separability(X, y)
    assert np.hypot.reduce([result.bias, *result.weights]) == pytest.approx(1)
    assert (y * (X @ result.weights + result.bias)).min() / result.margin == pytest.approx(1, rel=1e-2)


@pytest.mark.parametrize("cut", [11.5, 1e6 + 0.5, 1.7e9 + 0.5])
def test_the_margin_far_from_zero_matches_its_formula(cut):
    result = separability(cut + np.array([[-3.5], [-0.5], [0.5], [7.5]]), [0, 0, 1, 1])
    assert result.widest
    assert result.margin * np.hypot(cut, 1) == pytest.approx(0.5, rel=1e-5)


def test_thousands_of_rows_on_the_margin_do_not_stall_it():
    X = np.array(list(itertools.product([0, 1], repeat=11)))
    result = separability(X, X.sum(axis=1) > 5)
    assert result.widest
    assert result.margin == pytest.approx((11**2 + 11 * 2**2) ** -0.5)


def test_without_an_intercept_no_one_is_appended():
    result = separability([[3, 4], [3, -4]], [1, 0], fit_intercept=False)
    assert [result.bias, *result.weights, result.margin, result.radius] == pytest.approx([0, 0, 1, 4, 5])
    assert separability(GATE, [0, 0, 0, 1], fit_intercept=False).separable is False


def test_a_bound_that_the_perceptron_reaches_is_not_rounded_below_it():
    for size in range(2, 12):
        X, y = np.eye(size), np.arange(size) % 2
        updates = Perceptron(tie="mistake", fit_intercept=False).fit(X, y).n_updates_
        assert updates <= separability(X, y, fit_intercept=False).bound < updates + 1e-6


@pytest.mark.parametrize("seed", range(20))
def test_the_perceptron_stays_within_the_bound(seed):
    random = np.random.RandomState(seed)
    X = random.normal(size=(20, 1 + seed % 4))
    along = X @ random.normal(size=X.shape[1])
    y = along > np.median(along)
    model = Perceptron(epochs=10**6, order="shuffle", tie="mistake", random_state=seed).fit(X, y)
    assert model.converged_
    assert model.n_updates_ <= separability(X, y).bound
