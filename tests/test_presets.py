"""What each preset's sentence claims. The presets with known values are in tests/experiment/test_run.py."""

import numpy as np
import pytest

import plaviz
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


def test_with_the_degree_the_training_error_falls_and_validation_chooses_a_line():
    tuned = plaviz.tune("overfitting", models=["pocket"], values=[1, 2, 4, 8])
    assert (np.diff(tuned.table["train_error"]) <= 0).all()
    assert tuned.chosen == {"pocket": 1}


def errors_by(name, setting, values):
    models = [next(iter(run_preset(name, **{setting: value}).models.values())) for value in values]
    return [(model.train_errors, model.test_errors) for model in models]


def test_a_penalty_cures_the_overfitting():
    assert errors_by("regularisation", "reg_lambda", [0.0001, 0.1]) == [(0, 62), (1, 46)]


def test_l1_keeps_few_of_sonars_weights_and_fewer_as_lambda_grows():
    kept = [
        np.count_nonzero(run_preset("sonar-l1", reg_lambda=each).models["logistic"].weights) for each in (1, 10, 99)
    ]
    assert kept[0] > kept[1] == 11 > kept[2] == 0


def test_single_steps_jitter_and_get_further_in_an_epoch_than_a_whole_batch():
    single, whole = (
        run_preset("stochastic-descent", batch_size=size).models["adaline"].history() for size in (1, None)
    )
    assert 0.4 < np.mean(np.diff(single["loss"]) > 0) < 0.6
    assert (np.diff(whole["loss"]) < 0).all()
    assert single["loss"][75] < whole["loss"][10]


def test_the_kernel_perceptron_separates_the_circles():
    result = run_preset("kernel-circles")
    assert (result.models["kernel-perceptron"].updates, train_errors(result)["kernel-perceptron"]) == (17, 0)
    assert train_errors(result)["perceptron"] > 25


def test_gamma_is_too_small_right_and_too_large():
    assert [test for _, test in errors_by("kernel-gamma", "gamma", [0.01, 1, 100])] == [46, 15, 61]


def test_a_smaller_c_gives_up_training_examples_and_gains_on_the_test():
    (strict_train, strict_test), (train, test) = errors_by("svm-c", "svm_c", [1000, 1])
    assert (strict_train, strict_test, train > 0, test) == (0, 30, True, 18)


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


def test_the_zigzag_turns_back_at_each_step_and_a_smaller_eta_doesnt():
    def turns_back(**changes):
        steps = np.diff(run_inside("zigzag", **changes).histories()["adaline"].weights[:, 0], axis=0)
        return np.sum(steps[1:] * steps[:-1], axis=1) < 0

    assert turns_back()[:10].all()
    assert not turns_back(eta=0.1).any()
    assert (np.diff(run_inside("zigzag").histories()["adaline"].losses) < 0).all()


def test_a_penalty_flattens_the_sigmoid():
    steep, flat = (run_preset("sigmoid", reg_lambda=each).models["logistic"].weights[0] for each in (0.1, 10))
    assert steep > 3 * flat > 0


def test_lifted_xor_has_three_features_and_no_error():
    result = run_preset("xor-lifted")
    assert (len(result.features), train_errors(result)) == (3, {"perceptron": 0, "svm": 0})
