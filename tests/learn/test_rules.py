"""The learners' rules, on cases that were worked out apart from this code."""

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier

import plaviz
from plaviz import InputError
from plaviz.api.result import run_of
from tests.helpers import run_inside, run_preset, run_table, weights_of

STANDARD = {"scale": "standard"}


def errors_by_update(result):
    return run_of(result).histories()["perceptron"].train_errors.tolist()


def test_errors_are_true_errors_and_not_the_updates_of_an_epoch():
    result = run_table({"x": [1, 2, 3, 4, 5], "y": [0, 0, 0, 0, 1]}, epochs=1)
    assert (result.updates, weights_of(result.perceptron), errors_by_update(result)) == (2, [0, 4], [4, 1, 4])


def test_pocket_only_watches_and_keeps_a_copy_of_the_weights():
    table = {"x": [1, 2, 3, 4], "y": [0, 1, 0, 1]}
    assert errors_by_update(run_table(table, max_updates=8)) == [2, 2, 2, 2, 2, 2, 2, 2, 1]
    longer = run_table(table, max_updates=9)
    assert weights_of(longer.pocket) == [-2, 1] != weights_of(longer.perceptron)


def test_examples_far_from_the_origin_converge_late():
    result = run_table({"x": [10, 11, 12, 13], "y": [0, 0, 1, 1]})
    assert (result.updates, result.epochs, result.converged) == (144, 68, True)


@pytest.mark.parametrize("bias", [True, False])
def test_the_averaged_perceptron_is_scikit_learns(bias):
    result = run_preset("sonar-mines", models=["averaged"], tie="mistake", eta=1, epochs=12, fit_intercept=bias)
    train = run_of(result).data.train
    theirs = SGDClassifier(
        loss="perceptron", penalty=None, learning_rate="constant", eta0=1, average=True, shuffle=False,
        tol=None, max_iter=12, fit_intercept=bias,
    ).fit(train.X, train.y)  # fmt: skip
    assert weights_of(result.models["averaged"]) == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-10)


def test_a_capped_run_is_the_beginning_of_the_whole_run():
    whole = run_inside("iris-overlap", order="shuffle").histories()["perceptron"]
    capped = run_preset("iris-overlap", order="shuffle", max_updates=500)
    assert (weights_of(capped.perceptron), capped.epochs) == (whole.weights[500, 0].tolist(), whole.epochs[500])


@pytest.mark.parametrize("eta", [0.1, 0.7, 1])
def test_typed_decimals_tie_as_they_do_on_paper(eta):
    table, settings = {"a": [1, 0], "b": [1, 0], "y": [1, 0]}, {"start_weights": [-0.3, 0.1, 0.2], "eta": eta}
    assert run_table(table, tie="positive", **settings).updates == 0
    assert run_of(run_table(table, tie="negative", **settings)).histories()["perceptron"].rows[1] == 0


@pytest.mark.parametrize(
    ("name", "epochs", "errors", "update"),
    [("sonar-mines", 10, 27, 510), ("credit-approval", 100, 57, 4222), ("credit-approval", 10, 62, 342)],
)
def test_the_ratchet_is_gallants(name, epochs, errors, update):
    pocket = run_preset(name, check="ratchet", epochs=epochs).pocket
    assert (pocket.train_errors, pocket.update) == (errors, update)


@pytest.mark.parametrize(
    ("name", "changes", "weights", "errors", "loss"),
    [
        ("least-squares", {}, [2.247571, 0.846060, -1.538337], (3, 3), 0.136509),
        ("svm", {}, [10.382, 0.882, -3.235], (2, 3), None),
        ("adaline", STANDARD | {"eta": 0.1}, [0.039999, 0.396823, -1.093480], (3, 2), 0.140797),
        ("adaline", STANDARD, [0.04, 0.554178, -1.250835], (3, 3), 0.136509),
        ("least-squares", STANDARD, [0.04, 0.554178, -1.250835], (3, 3), 0.136509),
        ("logistic-descent", STANDARD, [0.094498, 1.140320, -5.061388], (3, 3), 0.137747),
    ],
)
def test_the_other_learners_give_the_known_weights_errors_and_loss(name, changes, weights, errors, loss):
    result = run_preset("iris-overlap", models=[name], **changes)
    model = result.models[name]
    assert weights_of(model) == pytest.approx(weights, abs=1e-2 if name == "svm" else 1e-5)
    assert ((model.train_errors, model.test_errors), result.notes) == (errors, ())
    assert loss in (None, round(run_of(result).histories()[name].losses[-1], 6))


@pytest.mark.parametrize(
    ("changes", "limit"), [(STANDARD | {"eta": 1.2}, "1.0948"), ({"eta": 0.031, "epochs": 1000}, "0.0308")]
)
def test_adaline_diverges_past_its_largest_learning_rate_and_names_it(changes, limit):
    run = run_inside("iris-overlap", models=["adaline"], **({"eta": 1} | changes))
    losses = run.histories()["adaline"].losses
    assert f"the loss only with η below {limit} " in run.warnings[0]
    assert losses[-1] > losses[-2] > losses[-3]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", ["adaline", "logistic-descent"])
@pytest.mark.parametrize(
    "changes",
    [{"eta": 1.2, "epochs": 2_000}, {"eta": 1e9}, {"eta": 1e9, "scale": "minmax", "high": 1e100}],
)
def test_a_descent_that_diverges_stays_finite(model, changes):
    history = run_inside("iris-overlap", models=[model], **changes).histories()[model]
    assert np.isfinite([*history.weights.ravel(), *history.losses]).all()


def test_adaline_says_when_it_was_stopped():
    run = run_inside("iris-overlap", models=["adaline"], eta=1)
    assert f"passed 10¹⁵. That was in epoch {len(run.histories()['adaline'])}." in run.warnings[1]


def test_a_small_c_widens_the_svms_margin_and_a_large_one_finds_the_maximum():
    def margin(c):
        return 1 / np.linalg.norm(run_preset("iris-separable", models=["svm"], svm_c=c).models["svm"].weights)

    assert margin(100) == pytest.approx(0.55, abs=1e-3)
    assert margin(0.01) > 2 * margin(100)


def test_only_a_kernel_limits_the_svms_examples():
    result = plaviz.run(dataset="blobs", size=10_001, test_size=0, models=["svm", "kernel-svm"])
    assert list(result.models) == ["svm"]
    with pytest.raises(InputError, match="up to 10,000 training examples, not 10,001"):
        result.models["kernel-svm"]


@pytest.mark.parametrize("name", ["averaged", "adaline", "logistic-descent", "least-squares", "svm", "logistic"])
def test_without_a_bias_no_model_learns_one(name):
    model = run_preset("welcome", models=[name], fit_intercept=False).models[name]
    assert (model.bias, model.weights.any()) == (0, True)


@pytest.mark.parametrize("name", ["adaline", "logistic-descent", "least-squares", "svm", "logistic"])
@pytest.mark.parametrize("multiclass", ["joint", "one-vs-rest"])
def test_with_many_classes_the_other_learners_go_one_against_the_rest(name, multiclass):
    settings = plaviz.Settings(models=[name], test_size=0, eta=0.1, epochs=20)
    model = plaviz.run(settings.change(multiclass=multiclass)).models[name]
    for k, species in enumerate(["setosa", "versicolor", "virginica"]):
        alone = plaviz.run(settings.change(positive=species)).models[name]
        assert [model.bias[k], *model.weights[k]] == weights_of(alone)
