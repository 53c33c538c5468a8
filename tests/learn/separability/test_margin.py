import itertools
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_iris

from plaviz.learn.estimators import Perceptron
from plaviz.learn.separability import maximum_margin, separability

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


def test_thousands_of_examples_on_the_margin_do_not_stall_it():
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


def test_the_maximum_margin_separator_of_setosa_and_versicolor_is_horizontal():
    X, species = load_iris(return_X_y=True)
    result = maximum_margin(X[:100, [0, 2]], 1.0 - 2 * species[:100], seconds=60)
    assert [*result.weights, result.margin] == pytest.approx([2.45, 0, -1, 0.55])
    assert result.support.tolist() == [24, 44, 98]
    assert result.is_exact


@pytest.mark.parametrize("standardise", [False, True])
def test_the_maximum_margin_on_sonar_is_half_the_distance_between_the_convex_hulls(sonar, standardise):
    X, y = sonar[0].to_numpy(), np.where(sonar[1] == "M", 1.0, -1.0)
    X = (X - X.mean(axis=0)) / X.std(axis=0) if standardise else X
    result = maximum_margin(X, y, seconds=60)
    assert result.is_exact
    assert (y * (X @ result.weights[1:] + result.weights[0])).min() == pytest.approx(result.margin)
    # A mix of each class's support vectors gives two points, and no margin exceeds half their distance.
    Z, labels = (y[:, None] * X)[result.support], y[result.support]
    equations = np.vstack([Z.T, labels > 0, labels < 0])
    shares = np.linalg.lstsq(equations, np.r_[2 * result.margin * result.weights[1:], 1, 1])[0]
    assert shares.min() > 0
    assert [*shares @ equations[-2:].T, np.linalg.norm(shares @ Z) / 2] == pytest.approx([1, 1, result.margin])


def test_there_is_no_maximum_margin_without_two_separable_classes_or_without_time():
    X = np.array(GATE, float)
    assert maximum_margin(X, np.array([-1.0, 1, 1, -1]), seconds=60) is None
    assert maximum_margin(X, np.ones(4), seconds=60) is None
    assert maximum_margin(X, np.array([-1.0, -1, -1, 1]), seconds=0) is None


def test_an_offset_does_not_change_the_maximum_margin():
    result = maximum_margin(np.array(GATE) + 1.7e9, np.array([-1.0, -1, -1, 1]), seconds=60)
    assert [*result.weights[1:], result.margin] == pytest.approx([0.5**0.5, 0.5**0.5, 0.125**0.5], rel=1e-5)
    assert result.support.tolist() == [1, 2, 3]


def exact_margin(Z):
    """In fractions, hold every small set of z at z·w = 1, and keep the shortest w that has all z·w ≥ 1."""
    squares = []
    for size in range(1, Z.shape[1] + 1):
        for held in map(np.array, itertools.combinations(Z, size)):
            system = np.column_stack([held @ held.T, np.full(size, Fraction(1))])
            for i in range(size):
                if not system[i, i]:
                    break
                pivot = system[i] / system[i, i]
                system -= np.outer(system[:, i], pivot)
                system[i] = pivot
            else:
                w = system[:, -1] @ held
                squares += [w @ w] if (Z @ w).min() >= 1 else []
    return float(min(squares)) ** -0.5


@pytest.mark.parametrize(
    ("unit", "offset"), [(1, 0), (0.1, 4.3), ([1e-3, 1e9], 0), ([1e-9, 1], 0), ([3600, 1], [1.7e9, 0]), (1e-19, 0)]
)
def test_both_margins_match_brute_force(unit, offset):
    confirmed = 0
    for seed in range(12):
        random = np.random.RandomState(seed)
        grid = random.randint(-4, 5, (7, 2))
        along = grid @ random.normal(size=2)
        X, y = grid * np.array(unit, float) + offset, np.where(along > along.mean(), 1, -1)
        exact = np.vectorize(Fraction)(X)
        gamma = exact_margin(y[:, None] * np.column_stack([np.full(7, Fraction(1)), exact]))
        margin = exact_margin(np.array([(p - n) / 2 for p in exact[y > 0] for n in exact[y < 0]]))
        inside, outside = separability(X, y), maximum_margin(X, 1.0 * y, seconds=60)
        for share, is_exact in [(inside.margin / gamma, inside.widest), (outside.margin / margin, outside.is_exact)]:
            assert (1 - 1e-5 if is_exact else 0) < share < 1 + 1e-5
            confirmed += is_exact
    assert confirmed >= 22  # Precision occasionally runs out in extreme units, and the result then says so.


def test_without_an_intercept_the_two_margins_are_one():
    X, y = np.array([[3.0, 4], [3, -4], [0, 9]]), np.array([1.0, -1, 1])
    result = maximum_margin(X, y, seconds=60, fit_intercept=False)
    assert [*result.weights, result.margin] == pytest.approx([0, 0, 1, 4])
    assert result.support.tolist() == [0, 1]
