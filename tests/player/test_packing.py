from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest

from plaviz.player.packing import as_multiples, pack
from tests.helpers import run_inside


@pytest.mark.parametrize(
    ("values", "kind"), [([-1, 2**15 - 1], "i2"), ([2**15], "i4"), ([2**40], "f8"), ([0.1, -1e300], "f8")]
)
def test_packing_keeps_every_value_in_the_least_room(values, kind):
    packed = pack(values)
    assert (packed["kind"], np.frombuffer(b64decode(packed["bytes"]), f"<{kind}").tolist()) == (kind, values)


@pytest.mark.parametrize(
    ("name", "changes", "sizes"),
    [
        ("credit-approval", {}, {1}),
        ("welcome", {}, {1}),
        ("xor", {"fit_intercept": False, "tie": "mistake"}, {0, 1}),
        ("xor", {"start_weights": [0.1, 0.2, 0.3]}, {10}),
        ("three-irises", {}, {0, 1}),
        ("three-irises", {"multiclass": "one-vs-rest"}, {0, 1}),
    ],
)
def test_multiples_of_the_examples_give_back_every_weight(name, changes, sizes):
    run = run_inside(name, **changes)
    history, X, has_bias = run.histories()["perceptron"], run.data.train.X, run.settings.fit_intercept
    multiples, weights = as_multiples(history, run.training.fits["perceptron"], has_bias), [history.weights[0]]
    for multiple, row in zip(multiples, history.rows[1:], strict=True):
        weights.append(weights[-1] + np.outer(multiple, [has_bias, *X[row]]))
    assert np.array_equal(weights, history.weights)
    assert set(np.abs(multiples).ravel()) == sizes


@pytest.mark.parametrize("model", ["pocket", "averaged", "adaline", "svm"])
def test_weights_that_no_single_example_caused_have_no_multiples(model):
    run = run_inside("welcome", models=[model])
    assert as_multiples(run.histories()[model], run.training.fits[model], True) is None


def test_weights_that_are_a_bit_off_have_no_multiples():
    run = run_inside("welcome")
    history = run.histories()["perceptron"]
    weights = np.append(history.weights[:-1], np.nextafter(history.weights[-1:], np.inf), axis=0)
    assert as_multiples(replace(history, weights=weights), run.training.fits["perceptron"], True) is None
