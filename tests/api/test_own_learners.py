import pickle
import sys
from contextlib import suppress

import numpy as np
import pytest

import plaviz
from plaviz import InputError
from plaviz.api.result import run_of
from plaviz.player.payload import make_payload
from tests.api import students
from tests.helpers import weights_of
from tests.homework import right


def run_own(mine, source="and", **changes):
    return plaviz.run(source, learners={"mine": mine}, **changes)


def raises(X, y, epochs):
    yield [0, 1, 2]
    yield [0, 1, X[9, 0]]


def yields_for_ever(X, y, epochs):
    while True:
        yield np.ones(3)


def loops_for_ever(X, y, epochs):
    yield np.ones(3)
    while True:
        with suppress(Exception):
            epochs += 1


def loops_and_is_no_generator(X, y, epochs):
    while True: pass  # fmt: skip  # noqa: E701


def yielding(*values):
    return lambda X, y, epochs: (value for value in values)


@pytest.mark.parametrize(
    ("mine", "message"),
    [
        (raises, r"At step 2, “mine” raised IndexError: index 9 .*\nLine \d+: yield \[0, 1, X\[9, 0\]\]"),
        (lambda X: None, "raised TypeError.*\nThis was the call, where X has the shape"),
        (lambda X, y, epochs: sys.exit(), "raised SystemExit"),
        (yields_for_ever, "never ends: it is at step 1,801"),
        (loops_for_ever, "never to end: at step 2 "),
        (loops_and_is_no_generator, "never to end: at step 1 "),
        (yielding([0, 1, 2], [1, 2]), r"At step 2, “mine” gave the wrong shape, \(2,\)\. Give 2 weights and a bias"),
        (yielding(np.ones((3, 2))), "wrong shape or type"),
        (yielding(None), "gave None"),
        (yielding(["1", "2", "3"]), "wrong shape or type"),
        (yielding([0, 1, 2], [0, 1, 3], [0, np.nan, 1]), "At step 3, “mine” gave NaN"),
        (yielding([0, np.inf, 1]), "infinite"),
        (3, "Give the function itself"),
    ],
)
def test_a_faulty_learner_is_told_what_happened_and_at_what_step(mine, message):
    tracer = sys.gettrace()
    with pytest.raises(InputError, match=message):
        run_own(mine)
    assert sys.gettrace() is tracer


def test_an_endless_learner_ends_at_max_updates():
    assert run_own(yields_for_ever, max_updates=7).models["mine"].update == 7


def test_an_honest_perceptron_in_plain_python_runs_100_epochs_of_crx():
    mine = run_own(students.with_lists, "credit-approval").models["mine"]
    assert (mine.update, mine.train_errors, mine.test_errors) == (9427, 98, 37)


def test_a_learner_that_changes_its_arrays_changes_nothing_else():
    def careless(X, y, epochs):
        yield from students.perceptron()(X, y, epochs)
        X[:], y[:] = 0, 1

    result = run_own(careless, tie="mistake")
    assert list(result.models) == ["perceptron", "pocket", "mine"]
    ours, mine = (result.models[name].history() for name in ("perceptron", "mine"))
    columns = ["update", "train_errors", "bias", "x1", "x2"]
    assert mine[columns].equals(ours[columns])
    assert (len(mine), mine["train_errors"][0], mine["epoch"].count()) == (19, 4, 0)


def test_a_learner_gets_its_panel_and_curve_even_after_pickling():
    result = pickle.loads(pickle.dumps(run_own(students.pocket(), "iris-overlap")))
    assert (result.models["mine"].train_errors, result.models["mine"].test_errors) == (5, 3)
    assert [model["title"] for model in make_payload(run_of(result))["models"]] == ["Perceptron", "Pocket", "mine"]
    assert plaviz.plot(result, trend=True).data[-1].name == "mine, training"


@pytest.mark.parametrize("features", [["petal length"], ["sepal length", "petal length"]])
@pytest.mark.parametrize(
    ("mine", "ours"),
    [
        (right.bias_last, {"eta": 0.1}),
        (right.returns_a_pair, {"eta": 0.1}),
        (right.bias_before_the_weights, {}),
        (right.returns_its_history, {}),
        (right.zeros_and_ones_in_lists, {"eta": 0.25, "tie": "positive"}),
    ],
)
def test_every_form_of_a_perceptron_gives_the_perceptrons_weights(mine, ours, features):
    result = run_own(mine, "iris-overlap", features=features, scale="standard", epochs=5, **{"tie": "mistake"} | ours)
    assert weights_of(result.models["mine"]) == pytest.approx(weights_of(result.perceptron))


@pytest.mark.parametrize("mine", [right.Seeded, right.Seeded(eta=0.1), right.AdalineOnZerosAndOnes(eta=0.1)])
def test_a_class_or_an_object_learns_with_its_own_labels(mine):
    assert run_own(mine, "iris-separable", scale="standard").models["mine"].train_errors == 0


def test_a_learner_that_never_yields_stays_at_zero():
    result = run_own(yielding())
    assert result.models["mine"].weights.tolist() == [0, 0]
    assert result._repr_html_().startswith("<iframe")


@pytest.mark.parametrize(
    ("source", "learners", "message"),
    [
        ("and", students.textbook, "with their names"),
        ("and", {"pocket": students.textbook}, "Call yours “my pocket”"),
        ("and", dict.fromkeys("abc", students.textbook), "At most 4 models"),
        ("three-irises", {"mine": students.textbook}, "two classes"),
    ],
)
def test_learners_that_cannot_be_shown_are_refused(source, learners, message):
    with pytest.raises(InputError, match=message):
        plaviz.run(source, learners=learners)
