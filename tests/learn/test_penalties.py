"""Regularisation, small batches and softmax, against known values and scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.metrics import log_loss, roc_auc_score

import plaviz
from plaviz import InputError
from tests.helpers import data_of, run_preset, weights_of


def on_irises(model, **changes):
    return run_preset("iris-overlap", scale="standard", models=[model], **changes).models[model]


@pytest.mark.parametrize(
    ("model", "changes", "weights", "errors"),
    [
        ("least-squares", {"reg_lambda": 10}, [0.04, 0.185243, -0.834513], (2, 3)),
        ("least-squares", {"reg_lambda": 10, "penalise_bias": True}, [0.035294, 0.185243, -0.834513], (2, 3)),
        ("logistic", {"reg_lambda": 0}, [0.112732, 4.846985, -18.723541], (3, 1)),
        ("logistic", {}, [0.088996, 0.583327, -3.335225], (3, 3)),
        ("softmax", {}, [0.088996, 0.583327, -3.335225], (3, 3)),
        ("logistic", {"reg_lambda": 10}, [0.082116, -0.201461, -1.117354], (6, 4)),
        ("logistic-descent", {"reg_lambda": 10, "eta": 1, "epochs": 5000}, [0.082116, -0.201461, -1.117354], (6, 4)),
        ("logistic", {"reg_lambda": 10, "penalty": "l1"}, [0.084316, 0, -1.407465], (5, 3)),
        ("adaline", {"batch_size": 1, "eta": 0.01, "epochs": 10}, [0.013744, 0.296192, -1.024371], (3, 2)),
        ("logistic-descent", {"batch_size": 16, "eta": 0.1, "epochs": 10}, [0.003597, -0.342004, -1.104878], (9, 3)),
    ],
)
def test_known_weights_and_errors(model, changes, weights, errors):
    found = on_irises(model, **changes)
    assert weights_of(found) == pytest.approx(weights, abs=1e-4)
    assert (found.train_errors, found.test_errors) == errors


@pytest.mark.parametrize("penalise_bias", [False, True])
@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize(("descent", "solver"), [("adaline", "least-squares"), ("logistic-descent", "logistic")])
def test_descent_reaches_the_solvers_answer_with_the_same_zeros(descent, solver, penalty, penalise_bias):
    changes = {"reg_lambda": 10, "penalty": penalty, "penalise_bias": penalise_bias, "epochs": 1500}
    descended, solved = (np.array(weights_of(on_irises(model, **changes))) for model in (descent, solver))
    assert descended == pytest.approx(solved, abs=1e-5)
    assert (descended == 0).tolist() == (solved == 0).tolist()


@pytest.mark.parametrize("scale", ["standard", "none"])
@pytest.mark.parametrize("strength", [0.5, 5])
@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_least_squares_is_ridge_or_the_lasso(penalty, strength, scale):
    result = plaviz.run("sonar", models=["least-squares"], penalty=penalty, reg_lambda=strength, scale=scale)
    train, found = data_of(result).train, result.models["least-squares"]
    other = Ridge(strength) if penalty == "l2" else Lasso(strength / len(train), tol=1e-12, max_iter=100_000)
    other.fit(train.X, train.y)
    assert weights_of(found) == pytest.approx([other.intercept_, *other.coef_], abs=1e-6)
    assert (found.weights == 0).tolist() == (other.coef_ == 0).tolist()


def test_without_a_penalty_separable_examples_have_no_logistic_minimum():
    with pytest.raises(InputError, match=r"no minimum.*Set λ above 0"):
        run_preset("iris-separable", models=["logistic"], reg_lambda=0)


def test_a_step_is_an_update_and_an_epochs_last_batch_may_be_shorter():
    assert on_irises("adaline", batch_size=16, epochs=3).updates == 3 * 5
    whole, unset = (on_irises("adaline", batch_size=size, eta=0.1) for size in (1000, None))
    assert weights_of(whole) == pytest.approx(weights_of(unset))


@pytest.mark.parametrize("size", [1, 7])
def test_an_unset_learning_rate_is_stable_with_small_batches_on_raw_features(size):
    losses = run_preset("iris-overlap", models=["adaline"], batch_size=size).models["adaline"].history()["loss"]
    assert losses.iloc[-1] < losses[0]


def test_probabilities_and_losses_of_logistic_regression():
    result = run_preset("iris-overlap", scale="standard", models=["logistic"])
    model, data = result.models["logistic"], data_of(result)
    rows, scores = data.problem.source.table[list(result.features)], data.test.X @ model.weights + model.bias
    assert dict(zip(result.classes, model.predict_proba([[6, 4.8]])[0], strict=True)) == pytest.approx(
        {"versicolor": 0.544616, "virginica": 0.455384}, abs=1e-5
    )
    assert (model.test_loss, roc_auc_score(data.test.y, scores)) == pytest.approx((0.232246, 0.967532), abs=1e-5)
    assert (model.decision_function(rows) > 0).tolist() == (model.predict(rows) == "versicolor").tolist()


def test_softmax_on_three_irises():
    model = run_preset("three-irises", models=["softmax"]).models["softmax"]
    assert (model.train_errors, model.test_errors) == (4, 2)
    assert model.predict_proba([[5, 1.5]])[0] == pytest.approx([0.0014, 0.5663, 0.4323], abs=1e-4)


@pytest.mark.parametrize("strength", [0.1, 10])
def test_softmax_is_scikit_learns(strength):
    result = plaviz.run("wine", multiclass="joint", models=["softmax"], reg_lambda=strength)
    model, data = result.models["softmax"], data_of(result)
    other = LogisticRegression(C=1 / strength, solver="newton-cg", tol=1e-12).fit(data.train.X, data.train.y)
    assert model.weights == pytest.approx(other.coef_, abs=1e-5)
    assert model.bias == pytest.approx(other.intercept_, abs=1e-5)
    assert model.test_loss == pytest.approx(log_loss(data.test.y, other.predict_proba(data.test.X)), abs=1e-6)


def test_only_a_model_with_probabilities_has_predict_proba():
    models = run_preset("three-irises", models=["svm", "logistic"]).models
    assert not hasattr(models["svm"], "predict_proba")
    assert models["logistic"].predict_proba([[5, 1.5], [1, 0.2]]).sum(axis=1) == pytest.approx([1, 1])
