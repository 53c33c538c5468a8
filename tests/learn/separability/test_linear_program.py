import itertools
import time
from types import SimpleNamespace

import numpy as np
import pytest

from plaviz.learn.separability import can_separate, linear_program


def decide(X, y, **options):
    return can_separate(np.array(X, float), np.array(y, float), seconds=60, **options)


def test_fourteen_of_the_sixteen_gates_are_separable():
    rows = [[0, 0], [0, 1], [1, 0], [1, 1]]
    answers = {y: decide(rows, y) for y in itertools.product([-1, 1], repeat=4)}
    assert [y for y in answers if answers[y] is False] == [(-1, 1, 1, -1), (1, -1, -1, 1)]
    assert list(answers.values()).count(True) == 14


def test_examples_that_the_perceptron_is_slow_on_are_separable():
    assert decide([[10], [11], [12], [13]], [-1, -1, 1, 1]) is True


def test_the_answer_does_not_depend_on_units(overlap, in_units):
    X, y = overlap
    assert decide(in_units(X), y) is False
    assert decide(in_units(X), np.where(X[:, 2] + X[:, 3] > 6.55, 1, -1)) is True


def test_examples_that_are_collinear_on_paper_are_not_separated_by_their_rounding(in_units):
    assert decide(in_units(np.array([[4.1, 1.1], [4.2, 1.3], [4.4, 1.7]])), [1, -1, 1]) is False


@pytest.mark.parametrize("gap", [1e-7, 1e-10, 1e-13])
def test_a_gap_below_the_solvers_tolerance_is_told_from_an_overlap(gap):
    assert decide([[0, 0], [1, 1], [0.5, 0.5 + gap], [0, 1]], [1, 1, -1, -1]) is True
    assert decide([[0, 0], [1, 1], [0.5, 0.5 - gap], [0, 1]], [1, 1, -1, -1]) is False
    assert decide([[0], [gap], [1e9], [2e9], [3e9]], [-1, 1, 1, 1, 1]) is not False


def test_neighbouring_floats_are_not_called_inseparable():
    assert decide([[0], [0.3], [np.nextafter(0.3, 1)], [1]], [-1, -1, 1, 1]) is not False


def test_one_wrong_label_among_many_examples_is_found():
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


def test_a_margin_of_zero_does_not_separate():
    X, y = [[2, 0], [-2, 0], [1, -1]], [1, 1, -1]
    assert decide(X, y, bias=False) is False
    assert decide(X, y) is True


def test_two_columns_of_unix_times_are_decided_without_a_bias():
    X = 1.7e9 + np.array([[0, 60], [100, 130], [50, 20], [90, 80]])
    assert decide(X, [1, 1, -1, -1], bias=False) is True
    assert decide(X, [1, -1, 1, -1], bias=False) is False


def test_a_copy_with_the_other_label_is_not_separable():
    assert decide([[0.1, 7], [0.1, 7], [5, 7]], [1, -1, 1]) is False


def test_of_the_functions_of_three_bits_104_are_separable():
    X = list(itertools.product([0, 1], repeat=3))
    answers = [decide(X, y) for y in itertools.product([-1, 1], repeat=8)]
    assert (answers.count(True), answers.count(False)) == (104, 152)


def test_no_time_means_undecided(overlap):
    assert can_separate(*overlap, seconds=0) is None


def test_a_wrong_answer_from_the_solver_is_not_believed(monkeypatch):
    def nonsense(c, b_ub, **_):
        duals = SimpleNamespace(marginals=np.full(len(b_ub), -1 / len(b_ub)))
        return SimpleNamespace(success=True, status=0, x=np.zeros(len(c)), ineqlin=duals)

    monkeypatch.setattr(linear_program, "linprog", nonsense)
    assert decide([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]) is None


def test_time_that_is_spent_waiting_doesnt_count(monkeypatch):
    """As on a busy server: the wall's clock runs out in HiGHS, before the work has had its own time."""
    solve, limits = linear_program.linprog, []

    def kept_waiting(**problem):
        limits.append(problem["options"]["time_limit"])
        if len(limits) > 1:
            return solve(**problem)
        time.sleep(limits[0])
        return SimpleNamespace(success=False, status=1)

    monkeypatch.setattr(linear_program, "linprog", kept_waiting)
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, -1, -1, 1])
    assert linear_program.can_separate(X, y, seconds=0.3) is True
    assert limits[1] > limits[0]
