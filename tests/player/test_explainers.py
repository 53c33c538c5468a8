import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plaviz
from plaviz.api.result import run_of
from plaviz.player.explainers import explainers_of
from tests.helpers import run_inside, run_preset


@pytest.mark.parametrize(
    ("name", "changes", "views"),
    [
        ("welcome", {}, ["map", "cut-off"]),
        ("iris-separable", {}, ["map", "proof", "cut-off"]),
        ("iris-separable", {"epochs": 1, "fit_intercept": False}, ["weight-space", "proof", "cut-off"]),
        ("iris-separable", {"start": "random", "features": ["petal length"]}, ["weight-space", "cut-off"]),
        ("sonar-l1", {}, ["contours", "cut-off"]),
        ("kernel-gamma", {}, ["cut-off"]),
        ("three-irises", {}, []),
    ],
)
def test_a_run_has_the_views_that_are_true_of_it(name, changes, views):
    assert list(explainers_of(run_inside(name, **changes))) == views


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.integers(0, 10_000),
    st.integers(2, 5),
    st.sampled_from([0.1, 1, 7]),
    st.sampled_from(["cyclic", "shuffle", "random-mistake"]),
    st.sampled_from(["positive", "negative", "mistake"]),
    st.booleans(),
)
def test_the_floor_and_the_ceiling_hold_at_every_update(seed, width, eta, order, tie, fit_intercept):
    random = np.random.RandomState(seed)
    X = np.vstack([points := random.randint(-5, 6, (12, width)), -points])
    leads = X @ random.normal(size=width)
    X, y = X[leads != 0], np.sign(leads[leads != 0])
    rule = {"eta": eta, "order": order, "tie": tie, "fit_intercept": fit_intercept, "epochs": 300}
    result = plaviz.run(table=(X, y), test_size=0, scale="none", models=["perceptron"], **rule)
    proof, history = explainers_of(run_of(result))["proof"], result.perceptron.history()
    weights, t = history.iloc[:, 6:].to_numpy() / proof["eta"], history["update"].to_numpy()
    assert proof["radius"] == pytest.approx(np.sqrt(np.max(np.sum(X**2, axis=1)) + fit_intercept))
    assert np.linalg.norm(proof["separator"]) == pytest.approx(1)
    assert (weights @ proof["separator"] >= t * proof["margin"] - 1e-9).all()
    assert (np.linalg.norm(weights, axis=1) <= proof["radius"] * np.sqrt(t) + 1e-9).all()


@pytest.mark.parametrize("name", ["iris-overlap", "noisy-line", "xor", "iris-separable", "digit-shapes"])
def test_the_maps_optimum_makes_the_fewest_errors(name):
    run = run_inside(name)
    optimum, train = explainers_of(run)["map"]["optimum"], run.data.train
    bias, *weights = optimum["weights"]
    made = np.sum(train.y * (train.X @ weights + bias) <= 0)
    assert made == optimum["errors"] == plaviz.fewest_errors(train.X, train.y).errors


def test_the_slice_of_a_run_that_diverges_goes_through_its_start():
    slices = explainers_of(run_inside("adaline-diverges"))["contours"]["slices"]
    assert (slices["adaline"]["through"], slices["adaline"]["places"]) == (0, [1, 2])


def test_a_model_that_predicts_one_class_is_named():
    told = (
        "Logistic regression predicts one class only: “A”. Always saying so is right for 98.0% of the training examples"
    )
    assert run_inside("rare-class").warnings[0].startswith(told)
    assert run_preset("rare-class", models=["majority"]).notes == run_preset("iris-overlap").notes == ()


def test_under_l1_the_slice_has_a_kept_and_a_dropped_weight_so_it_touches_the_diamonds_corner():
    run = run_inside("sonar-l1")
    places = explainers_of(run)["contours"]["slices"]["logistic"]["places"]
    assert np.count_nonzero(run.outcome("logistic").weights[0, places]) == 1


def test_beside_small_batches_the_contours_have_the_path_of_one_batch():
    path = explainers_of(run_inside("stochastic-descent"))["contours"]["slices"]["adaline"]["wholeBatchPath"]
    assert (
        path.tolist()
        == run_inside("stochastic-descent", batch_size=None).histories()["adaline"].weights[:, 0, 1:].tolist()
    )
