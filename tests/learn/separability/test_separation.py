import itertools

import numpy as np
import pytest

from plaviz.learn.separability import can_separate, separation


def decide(X, y, **options):
    return can_separate(np.array(X, float), np.array(y, float), seconds=60, **options)


def test_fourteen_of_the_sixteen_gates_are_separable():
    rows = [[0, 0], [0, 1], [1, 0], [1, 1]]
    answers = {y: decide(rows, y) for y in itertools.product([-1, 1], repeat=4)}
    assert [y for y in answers if answers[y] is False] == [(-1, 1, 1, -1), (1, -1, -1, 1)]
    assert list(answers.values()).count(True) == 14


def test_rows_that_the_perceptron_is_slow_on_are_separable():
    assert decide([[10], [11], [12], [13]], [-1, -1, 1, 1]) is True


def test_the_answer_does_not_depend_on_units(overlap, in_units):
    X, y = overlap
    assert decide(in_units(X), y) is False
    assert decide(in_units(X), np.where(X[:, 2] + X[:, 3] > 6.55, 1, -1)) is True


def test_rows_in_line_on_paper_are_not_separated_by_their_rounding(in_units):
    assert decide(in_units(np.array([[4.1, 1.1], [4.2, 1.3], [4.4, 1.7]])), [1, -1, 1]) is False


@pytest.mark.parametrize("gap", [1e-7, 1e-10, 1e-13])
def test_a_gap_below_the_solvers_tolerance_is_told_from_an_overlap(gap):
    assert decide([[0, 0], [1, 1], [0.5, 0.5 + gap], [0, 1]], [1, 1, -1, -1]) is True
    assert decide([[0, 0], [1, 1], [0.5, 0.5 - gap], [0, 1]], [1, 1, -1, -1]) is False
    assert decide([[0], [gap], [1e9], [2e9], [3e9]], [-1, 1, 1, 1, 1]) is True


def test_neighbouring_floats_are_not_called_inseparable():
    assert decide([[0], [0.3], [np.nextafter(0.3, 1)], [1]], [-1, -1, 1, 1]) is not False


def test_one_wrong_label_among_many_rows_is_found():
    X = np.random.RandomState(0).normal(size=(20_000, 5))
    y = np.sign(X @ [1, 2, 3, 4, 5] + 1)
    assert decide(X, y) is True
    y[12_345] *= -1
    assert decide(X, y) is False


def test_without_a_bias_the_answer_matches_a_search_of_whole_weights():
    random = np.random.RandomState(0)
    many_weights = np.array(list(itertools.product(range(-7, 8), repeat=2)))
    for _ in range(60):
        X, y = random.randint(-3, 4, (4, 2)), random.choice([-1, 1], 4)
        X[1] = X[0] * random.choice([-1, 0, 1])
        signs = np.sign(many_weights @ X.T)
        expected = (signs == y).all(axis=1).any()
        assert decide(X, y, bias=False) is bool(expected)


def test_no_time_means_undecided(overlap):
    assert can_separate(*overlap, seconds=0) is None


def test_a_wrong_answer_from_the_solver_is_not_believed(monkeypatch):
    def nonsense(Z, strict, deadline):
        return np.zeros(Z.shape[1]), np.full(len(Z), 1 / len(Z))

    monkeypatch.setattr(separation, "_linear_program", nonsense)
    assert decide([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]) is None
