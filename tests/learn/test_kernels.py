"""The kernel models and the hard margin, against known values and scikit-learn."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

import plaviz
from plaviz import InputError
from tests.helpers import data_of, run_preset, weights_of


@pytest.mark.parametrize(
    ("kernel", "updates", "alphas", "bias"), [("polynomial", 21, [7, 5, 5, 4], -1), ("rbf", 4, [1, 1, 1, 1], 0)]
)
def test_the_kernel_perceptron_learns_xor(kernel, updates, alphas, bias):
    model = run_preset("xor", models=["kernel-perceptron"], kernel=kernel).models["kernel-perceptron"]
    assert (model.updates, model.bias, model.train_errors, model.converged) == (updates, bias, 0, True)
    assert (model.dual_weights.tolist(), model.weights) == ((np.array(alphas) * [-1, 1, 1, -1]).tolist(), None)


@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random-mistake"])
@pytest.mark.parametrize(
    ("name", "changes"),
    [("iris-overlap", {}), ("three-irises", {}), ("three-irises", {"multiclass": "one-vs-rest", "eta": 0.1})],
)
def test_with_the_linear_kernel_it_is_the_perceptron(name, changes, order):
    models = ["perceptron", "kernel-perceptron"]
    result = run_preset(name, models=models, kernel="linear", scale="standard", order=order, epochs=4, **changes)
    plain, kernel = result.models.values()
    assert kernel.history()["row"].tolist()[1:] == plain.history()["row"].tolist()[1:]
    assert kernel.dual_weights @ data_of(result).train.X == pytest.approx(plain.weights)
    assert kernel.bias == pytest.approx(plain.bias)


@pytest.mark.parametrize(
    ("changes", "bias", "errors"),
    [({}, -0.1096, (1, 3)), ({"kernel": "polynomial", "kernel_degree": 3}, 0.4025, (2, 3))],
)
def test_the_kernel_svms_known_values(changes, bias, errors):
    model = run_preset("iris-overlap", scale="standard", models=["kernel-svm"], **changes).models["kernel-svm"]
    assert (model.bias, (model.train_errors, model.test_errors)) == (pytest.approx(bias, abs=1e-2), errors)


@pytest.mark.parametrize("dataset", ["moons", "spirals"])
def test_the_kernel_svm_is_scikit_learns(dataset):
    result = plaviz.run(dataset, models=["kernel-svm"], gamma=0.5, svm_c=3, scale="none", test_size=0)
    model, train = result.models["kernel-svm"], data_of(result).train
    other, new = SVC(C=3, gamma=0.5, tol=1e-9).fit(train.X, train.y), np.random.RandomState(0).normal(size=(30, 2))
    dual = model.dual_weights
    assert model.decision_function(new) == pytest.approx(other.decision_function(new), abs=1e-4)
    assert model.support_vectors.tolist() == sorted(other.support_ + 1)
    assert model.margin == pytest.approx((dual @ rbf_kernel(train.X, gamma=0.5) @ dual) ** -0.5)


def test_the_hard_margin_has_all_its_digits():
    path = Path(__file__).parent / "inputs" / "hard_margin.csv"
    result = plaviz.run(path, scale="none", test_size=0, models=["svm", "kernel-svm"], kernel="linear", svm_c=np.inf)
    assert weights_of(result.models["svm"]) == pytest.approx([-1, 1, 0], abs=1e-12)
    assert [model.margin for model in result.models.values()] == pytest.approx([1, 1], abs=1e-4)
    assert result.models["kernel-svm"].decision_function([[3, 7]]) == pytest.approx([2], abs=1e-2)


@pytest.mark.parametrize(("model", "kernel"), [("svm", "rbf"), ("kernel-svm", "linear")])
def test_a_hard_margin_is_refused_where_nothing_separates(model, kernel):
    with pytest.raises(InputError, match="A hard margin needs a boundary that separates"):
        run_preset("xor", models=[model], kernel=kernel, svm_c="inf")


def test_a_hard_margin_on_xor_has_every_example_on_it():
    model = run_preset("xor", models=["kernel-svm"], kernel="polynomial", svm_c="inf").models["kernel-svm"]
    assert model.decision_function([[0, 0], [0, 1], [1, 0], [1, 1]]) == pytest.approx([-1, 1, 1, -1], abs=1e-4)


@pytest.mark.parametrize("model", ["kernel-perceptron", "kernel-svm"])
def test_too_many_examples_are_refused_and_the_other_models_go_on(model):
    result = plaviz.run("moons", size=10_001, test_size=0, models=[model, "least-squares"])
    assert list(result.models) == ["least-squares"]
    assert "up to 10,000 training examples, not 10,001" in " ".join(result.notes)


def test_a_kernel_model_can_be_pickled_and_evaluated():
    result = pickle.loads(pickle.dumps(run_preset("kernel-circles")))
    assert result.models["kernel-perceptron"].predict([[0, 0], [4, 0]]).tolist() == ["B", "A"]
    scores = plaviz.evaluate(result.settings, baselines=["kernel-svm"]).scores.groupby("model")["accuracy"].mean()
    assert scores["perceptron"] < 0.7 < 0.95 < min(scores["kernel-perceptron"], scores["kernel-svm"])


@pytest.mark.parametrize(
    ("dataset", "c"), [("breast-cancer", 1e-6), ("breast-cancer", 1), ("sonar", 1e-4), ("sonar", 9)]
)
def test_the_linear_svm_has_scikit_learns_support_vectors(dataset, c):
    result = plaviz.run(dataset, models=["svm"], svm_c=c, test_size=0)
    other = SVC(kernel="linear", C=c, tol=1e-12).fit(data_of(result).train.X, data_of(result).train.y)
    assert result.models["svm"].support_vectors.tolist() == sorted(other.support_ + 1)


def test_a_note_says_when_the_kernel_is_too_narrow_to_reach_a_neighbour():
    narrow, wide = (plaviz.run("sonar", models=["kernel-svm"], gamma=gamma).notes for gamma in (1, 0.02))
    assert ("Try γ = 0.02" in narrow[0], wide) == (True, ())


@pytest.mark.slow
@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random", "random-mistake"])
@pytest.mark.parametrize(
    "changes",
    [
        {"dataset": "moons", "size": 40, "class_weight": "balanced"},
        {"dataset": "moons", "size": 40, "fit_intercept": False, "max_updates": 5},
        {"dataset": "iris", "multiclass": "joint", "test_size": 0.7},
        {"dataset": "iris", "multiclass": "one-vs-rest", "test_size": 0.7},
    ],
)
def test_skipping_the_correct_visits_changes_nothing(monkeypatch, changes, order):
    def outcome():
        model = plaviz.run(models=["kernel-perceptron"], epochs=6, order=order, **changes).models["kernel-perceptron"]
        return model.history().to_numpy(float, na_value=-1).tolist(), model.converged, model.epochs

    plain = outcome()
    monkeypatch.setattr("plaviz.learn.recording.training._KERNEL_PRODUCTS", 0)
    assert outcome() == plain
