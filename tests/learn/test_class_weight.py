import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression, Perceptron, Ridge
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_sample_weight

import plaviz
from plaviz.api.result import run_of
from plaviz.learn.models import MODELS
from plaviz.player.payload import make_payload
from tests.helpers import data_of, run_table

RARE = {"dataset": "rare", "size": 400, "class_weight": "balanced"}


def weights_of(model):
    return np.column_stack([np.atleast_1d(model.bias), np.atleast_2d(model.weights)])


@pytest.mark.parametrize(
    ("name", "settings", "theirs"),
    [
        ("perceptron", {"tie": "mistake", "epochs": 7}, Perceptron(max_iter=7, tol=None, shuffle=False)),
        ("sklearn", {}, Perceptron(max_iter=100, random_state=0)),
        ("least-squares", {}, LinearRegression()),
        ("least-squares", {"reg_lambda": 30}, Ridge(30)),
        ("logistic", {}, LogisticRegression(tol=1e-10)),
        ("logistic-descent", {"reg_lambda": 1, "epochs": 2_000}, LogisticRegression(tol=1e-10)),
        ("adaline", {"epochs": 500}, LinearRegression()),
        ("svm", {"svm_c": 0.3}, SVC(kernel="linear", C=0.3, tol=1e-9)),
    ],
)
def test_it_equals_scikit_learn_with_sample_weights(name, settings, theirs):
    result = plaviz.run(**RARE, models=[name], **settings)
    train = data_of(result).train
    theirs.fit(train.X, train.y, sample_weight=compute_sample_weight("balanced", train.y))
    assert weights_of(result.models[name])[0] == pytest.approx(np.append(theirs.intercept_, theirs.coef_), abs=2e-4)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("logistic", {"penalty": "l1"}),
        ("logistic", {"penalise_bias": True}),
        ("softmax", {}),
        ("kernel-svm", {}),
        ("svm", {}),
    ],
)
def test_a_weight_of_two_is_two_copies(name, settings, fit_intercept):
    """Of 12 examples in classes of 3, 3 and 6, those of the small classes count 4/3, and the others half of that."""
    X, y = np.random.RandomState(0).normal(size=(12, 2)), np.repeat([0, 1, 2], [3, 3, 6])
    rows, common = [*range(12), *range(6)], {"test_size": 0, "scale": "none", "multiclass": "joint", "groups": "none"}
    common |= {"models": [name], "fit_intercept": fit_intercept, **settings}
    balanced = plaviz.run(table=(X, y), class_weight="balanced", reg_lambda=0.2, svm_c=3, **common).models[name]
    copied = plaviz.run(table=(X[rows], y[rows]), reg_lambda=0.3, svm_c=2, **common).models[name]
    assert balanced.decision_function(X) == pytest.approx(copied.decision_function(X), abs=2e-3)


def test_the_pocket_keeps_the_fewest_weighted_errors():
    result = plaviz.run(**RARE, epochs=5)
    train, path = data_of(result).train, result.perceptron.history()[["bias", "x1", "x2"]].to_numpy()
    errors = ((path[:, 1:] @ train.X.T + path[:, :1] >= 0) != (train.y > 0)) @ compute_sample_weight(
        "balanced", train.y
    )
    assert result.pocket.update == errors.round(6).argmin() != result.perceptron.history()["train_errors"].argmin()


def test_an_update_counts_its_classes_weight():
    table = {"x": [1, 2, 3, 4], "y": ["b", "a", "a", "a"]}
    result = run_table(
        table, class_weight="balanced", tie="mistake", max_updates=2, models=["perceptron", "kernel-perceptron"]
    )
    assert weights_of(result.perceptron)[0] == pytest.approx([2 - 2 / 3, 2 - 4 / 3])
    assert result.models["kernel-perceptron"].dual_weights == pytest.approx([2, -2 / 3, 0, 0])


def test_a_weighted_run_still_travels_as_multiples_and_has_no_proof():
    payload = make_payload(run_of(plaviz.run("iris-separable", negative="rest", class_weight="balanced", eta=0.1)))
    assert (payload["models"][0]["multiples"] is not None, "proof" in payload["explainers"]) == (True, False)


def test_every_model_but_the_baseline_takes_it():
    assert [name for name, model in MODELS.items() if "class_weight" not in model.options] == ["majority"]
