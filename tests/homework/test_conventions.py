"""Right programs that expect something else than the stated form."""

import numpy as np
import pytest

import plaviz
from plaviz import InputError, check_learner
from tests.homework import right


def wants_ones(A, y, epochs):
    w = np.zeros(A.shape[1])
    for x, label in [*zip(A, y, strict=True)] * epochs:
        w = w + label * x * (label * (w @ x) <= 0)
    return w


def wants_a_column(X, y, epochs):
    return right.returns_a_pair(X, y[:, 0], epochs)


def wants_the_label_in_the_row(rows, rate, epochs):
    return right.returns_a_pair(rows[:, :-1], rows[:, -1], epochs, rate)


def wants_examples_as_columns(X, y, T):
    return right.returns_a_pair(X.T, y[0, :], T)


def counts_visits(X, y, epochs):
    visited = np.arange(epochs) % len(X)
    return right.returns_a_pair(X[visited], y[visited], 1)


class WantsItsSize:
    def __init__(self, size):
        self.v = np.zeros(size + 1)

    def fit(self, X, y, epochs=20):
        self.v += right.bias_last(X, y, epochs)


class TrainsAsItIsMade:
    def __init__(self, inputs, targets, n_iter=5):
        self.weights, self.offset = right.returns_a_pair(inputs, targets, n_iter)


@pytest.mark.parametrize(
    ("mine", "condition"),
    [
        (wants_ones, "X has a column of ones"),
        (wants_a_column, "y is a column"),
        (wants_the_label_in_the_row, "each row ends with its label"),
        (wants_examples_as_columns, "each example is a column of X"),
        (counts_visits, "its epochs count visits"),
        (WantsItsSize, "`size` is X.shape[1]"),
        (TrainsAsItIsMade, "it is called in this way"),
    ],
)
def test_it_is_handed_a_wrapper_that_passes_and_no_cause(mine, condition):
    feedback = check_learner(mine)
    assert (feedback.passed, f"It passes if {condition}" in feedback.message, "cause" in feedback.message) == (
        False,
        True,
        False,
    )
    exec(feedback.message.partition("in its place:")[2], names := {mine.__name__: mine})
    assert check_learner(names["wrapped"]).passed


def test_a_program_that_raises_is_shown_the_call_with_its_shapes():
    def broken(X, y, n_iter, lr):
        return X @ y

    told = check_learner(broken).message
    assert "X has the shape (4, 6) and no column of ones, y has the shape (4,)" in told
    assert "def wrapped(X, y, epochs):\n    return broken(X, y, n_iter=epochs, lr=0.25)" in told


def with_momentum(X, y, epochs):
    """It follows none of the rules, and expects the labels 0 and 1."""
    A, w, speed = np.c_[X, np.ones(len(X))], np.zeros(X.shape[1] + 1), 0
    for _ in range(epochs):
        speed = 0.5 * speed + 0.2 * (y - right.sigmoid(A @ w)) @ A / len(A)
        w = w + speed
    return w


@pytest.mark.parametrize(
    "mine", [with_momentum, lambda X, y, epochs: right.logistic_in_plain_python(X, y, 0.0002, epochs)]
)
def test_a_panel_has_the_errors_of_a_program_for_0_and_1_and_a_note_says_so(mine):
    result = plaviz.run("iris-overlap", learners={"mine": mine})
    train = result._held.run.data.train
    w = np.array(mine(train.X, (train.y > 0) * 1.0, 100))
    assert result.models["mine"].train_errors == np.sum(np.sign(train.X @ w[:-1] + w[-1]) != train.y)
    assert "with the bias last. It assumes the labels 0 and 1" in " ".join(result.notes)


class PredictsByOtherWeights(right.Seeded):
    def predict(self, X):
        return np.where(X @ self.w_ + self.b_ >= 1e-3, 0, 1)


@pytest.mark.parametrize(
    ("mine", "told"),
    [(wants_ones, "It passes if X has a column"), (PredictsByOtherWeights, "a panel would show other errors")],
)
def test_without_its_true_errors_there_is_no_panel(mine, told):
    with pytest.raises(InputError, match=told):
        plaviz.run("iris-overlap", learners={"mine": mine})
