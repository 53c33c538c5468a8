"""What each preset's sentence claims. The presets with known values are in tests/experiment/test_run.py."""

import numpy as np
import pytest

from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.experiment.sweep import sweep
from plaviz.presets import PRESETS
from tests.helpers import preset, run_inside, run_preset


def train_errors(result):
    return {name: model.train_errors for name, model in result.models.items()}


@pytest.mark.parametrize("name", PRESETS)
def test_a_notice_fits_on_one_line(name):
    assert len(PRESETS[name].notice) <= 105


def test_a_far_point_drags_least_squares_alone_into_errors():
    with_it, without = run_preset("far-point"), run_preset("far-point", points=preset("far-point").points[:-1])
    assert train_errors(with_it) == {"perceptron": 0, "least-squares": 2, "svm": 0}
    assert train_errors(without) == {"perceptron": 0, "least-squares": 0, "svm": 0}
    assert with_it.models["svm"].weights == pytest.approx(without.models["svm"].weights, abs=0.01)
    assert all(model.bias + model.weights @ [8, 8] > 1 for model in with_it.models.values())


def test_a_high_degree_fits_thirty_noisy_examples_and_does_worse_on_new_ones():
    curve, line = run_preset("overfitting"), run_preset("overfitting", degree=1)
    assert curve.to_dict()["rows"] == {"train": 30, "test": 270}
    assert [(each.pocket.train_errors, each.pocket.test_errors) for each in (line, curve)] == [(3, 38), (0, 54)]


def test_with_the_degree_the_training_error_falls_and_the_test_error_rises():
    table = sweep(Runner(), preset("overfitting")).table.query("model == 'pocket'")
    train, test = table["train_error"].to_numpy(), table["test_error"].to_numpy()
    assert (np.diff(train) <= 0).all()
    assert train[-1] < 0.01 < 0.08 < train[0]
    assert test[0] + 0.02 < test[1] < test[-1] - 0.02


def test_squares_close_the_boundary_around_the_inner_circle():
    result = run_preset("circles-curve")
    *_, x1_squared, product, x2_squared = result.pocket.weights
    assert (result.converged, result.updates, result.pocket.test_errors) == (True, 11, 0)
    assert product**2 < 4 * x1_squared * x2_squared  # an ellipse
    assert run_inside("circles-curve", degree=1).is_separable is False


def test_a_few_updates_do_for_rings_that_are_apart():
    result = run_preset("rings-apart")
    assert (result.converged, result.updates, result.to_dict()["rows"]["train"]) == (True, 3, 2_000)


def test_a_narrower_gap_takes_more_updates():
    updates = sweep(Runner(), preset("rings-apart", vary="gap")).updates["updates"]
    assert (updates[0.2], updates[5]) == (25, 3)


def test_overlapping_rings_are_not_linearly_separable():
    assert run_inside("rings-overlap").is_separable is False
    assert train_errors(run_preset("rings-overlap")) == {"perceptron": 334, "pocket": 235}


def test_the_order_alone_changes_the_number_of_updates():
    updates = evaluate(Runner(), preset("random-orders", repeats=10)).updates_to_converge()
    assert (len(set(updates)), updates[0]) == (10, 5_491)
    assert max(updates) > 1.3 * min(updates)


def test_the_pocket_finds_nothing_better_than_least_squares():
    result = run_preset("pocket-from-least-squares", models=["perceptron", "pocket", "least-squares"])
    assert result.pocket.weights.tolist() == result.models["least-squares"].weights.tolist()
    assert train_errors(result) == {"perceptron": 4, "pocket": 3, "least-squares": 3}


def test_four_classifiers_differ_and_the_logistic_loss_falls_when_the_errors_do_not():
    histories = run_inside("four-classifiers").histories()
    assert len({tuple((each.final[0] / each.final[0, 2]).round(2)) for each in histories.values()}) == 4
    descent = histories["logistic-descent"]
    assert (np.diff(descent.losses) < 0).all()
    assert descent.train_errors[-1] == descent.train_errors[30] > descent.train_errors.min()


def test_adaline_overshoots_further_each_step_and_converges_with_a_rate_of_1():
    diverging, converging = (run_inside("adaline-diverges", eta=eta).histories()["adaline"] for eta in (1.2, 1))
    assert (np.diff(diverging.losses) > 0).all()
    assert (np.diff(converging.losses) < 0).all()


def test_the_svm_leaves_more_room_than_the_perceptron():
    run = run_inside("maximum-margin")
    train, margins = run.data.train, {}
    for name in run.settings.models:
        bias, *weights = run.outcome(name).weights[0]
        margins[name] = min(train.y * (train.X @ weights + bias)) / np.linalg.norm(weights)
    assert 0 < margins["perceptron"] < margins["svm"] == pytest.approx(0.55, abs=1e-3)
