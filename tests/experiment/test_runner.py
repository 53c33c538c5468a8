import numpy as np
import pytest

import plaviz
from plaviz import InputError, Settings
from plaviz.experiment import training
from plaviz.experiment.runner import Runner
from plaviz.experiment.trend import count_trend
from tests.helpers import preset, run_preset, run_table, weights_of


def errors(model):
    return model.train_errors, model.test_errors


@pytest.mark.parametrize(
    ("name", "changes", "updates", "perceptron", "pocket", "kept"),
    [
        ("iris-separable", {}, 10, (0, None), (0, None), 10),
        ("iris-overlap", {}, 1211, (11, 4), (5, 3), 712),
        ("credit-approval", {}, 9427, (98, 37), (57, 25), 4222),
        ("sonar-mines", {}, 553, (29, 7), (24, 8), 477),
        ("xor", {}, 398, (2, None), (2, None), 0),
        ("iris-overlap", {"test_size": 0}, 261, (44, None), (10, None), 147),
        ("iris-overlap", {"check": "epoch"}, 1211, (11, 4), (5, 3), 1037),
        ("credit-approval", {"check": "epoch"}, 9427, (98, 37), (60, 29), 1304),
    ],
)
def test_presets_and_variations_give_the_known_errors(name, changes, updates, perceptron, pocket, kept):
    result = run_preset(name, **changes)
    assert (result.updates, errors(result.perceptron)) == (updates, perceptron)
    assert (errors(result.pocket), result.pocket.update) == (pocket, kept)


@pytest.mark.parametrize(
    ("name", "perceptron", "pocket"),
    [
        ("iris-separable", [2, 3.5, -9.2], [2, 3.5, -9.2]),
        ("iris-overlap", [85, 69.5, -113.5], [56, 60.2, -88.5]),
        ("xor", [0, -1, 0], [0, 0, 0]),
    ],
)
def test_presets_give_the_known_weights(name, perceptron, pocket):
    result = run_preset(name)
    assert weights_of(result.perceptron) == pytest.approx(perceptron)
    assert weights_of(result.pocket) == pytest.approx(pocket)


@pytest.mark.parametrize(
    ("name", "changes", "updates", "epochs"),
    [
        ("iris-separable", {}, 10, 6),
        ("sonar-separable", {}, 37_336, 2_617),
        ("sonar-separable", {"scale": "none"}, 2_729_231, 275_227),
    ],
)
def test_separable_rows_converge_within_the_budget(name, changes, updates, epochs):
    result = run_preset(name, **changes)
    assert (result.converged, result.updates, result.epochs, result.check) == (True, updates, epochs, "update")


def test_credit_approval_has_its_known_shape():
    summary = run_preset("credit-approval").to_dict()
    assert (len(summary["features"]), summary["rows"], summary["positive"]) == (43, {"train": 517, "test": 173}, "+")


def test_the_or_gate_is_learned():
    result = run_preset("or-gate")
    assert (result.perceptron.train_errors, result.pocket.train_errors) == (0, 0)


def test_eta_matters_on_the_first_screen():
    assert len({run_preset("welcome", eta=eta).updates for eta in (0.01, 0.1, 1)}) == 3


def test_a_run_equals_the_estimator_with_the_same_seed():
    result = run_preset("welcome")
    rows = result.prepared.train
    model = plaviz.Pocket(eta=0.1, epochs=20, order="shuffle", start="random", random_state=4).fit(rows.X, rows.y)
    assert weights_of(result.pocket) == [*model.intercept_, *model.coef_[0]]


def test_only_the_stages_after_a_change_are_done_again():
    runner = Runner()
    first, second = runner.result(preset("welcome")), runner.result(preset("welcome", eta=2))
    assert first.prepared is second.prepared
    assert first.training is not second.training
    assert runner.result(preset("welcome", eta=2, seed=5)).prepared is not first.prepared


def test_past_the_budget_auto_checks_each_epoch_and_says_so(monkeypatch):
    monkeypatch.setattr(training, "CHECKING_BUDGET", 75 * 100)
    result = run_preset("iris-overlap")
    assert (result.check, result.updates, result.pocket.update) == ("epoch", 1211, 1037)
    assert "after each epoch" in result.notes[0]


@pytest.mark.parametrize("check", ["update", "ratchet"])
def test_past_the_budget_a_chosen_check_stops_the_run_and_keeps_what_it_has(monkeypatch, check):
    monkeypatch.setattr(training, "CHECKING_BUDGET", 75 * 9)
    stopped = run_preset("iris-overlap", check=check)
    assert stopped.updates < 1211
    assert "checks used up their budget" in stopped.notes[0]
    monkeypatch.undo()
    capped = run_preset("iris-overlap", check=check, max_updates=stopped.updates)
    assert (weights_of(stopped.perceptron), capped.notes) == (weights_of(capped.perceptron), ())


def test_past_the_training_budget_the_run_stops_and_says_why(monkeypatch):
    monkeypatch.setattr(training, "TRAINING_BUDGET", 75 * 12 * 7)
    result = run_preset("iris-overlap")
    assert result.epochs == 7
    assert "training used up its budget" in result.notes[0]


def test_a_trend_too_costly_to_count_whole_is_a_true_sample(monkeypatch):
    result = run_preset("credit-approval")
    whole = count_trend(result.prepared, result.training)
    monkeypatch.setattr("plaviz.experiment.trend.CHECKING_BUDGET", 1000)
    sample = count_trend(result.prepared, result.training)
    assert (whole.is_complete, sample.is_complete) == (True, False)
    assert {0, 4222, 9427} <= set(sample.updates)
    assert sample.test.tolist() == whole.test[sample.updates].tolist()


def test_long_work_reports_progress_and_can_be_abandoned():
    def abandon(stage, done):
        if 0 < done < 1:
            raise KeyboardInterrupt(stage)

    with pytest.raises(KeyboardInterrupt, match="Training"):
        Runner().result(preset("credit-approval", epochs=1_000_000), abandon)


TRAINING = "a,kind,y\n1,007,no\n2,x,yes\n3,007,no\n4,x,yes\n"


@pytest.mark.parametrize(
    "test", ["a,kind,y\n5,007,no\n6,007,yes\n", "Y;A;KIND\nno;5;007\nyes;6;007\n", "5 007 no\n6 007 yes\n"]
)
def test_a_test_file_is_matched_by_name_or_position_and_read_with_the_same_kinds(test):
    prepared = run_table(TRAINING, test).prepared
    assert (len(prepared.train), prepared.test.y.tolist()) == (4, [-1, 1])
    assert prepared.test.X.tolist() == [[5, 1, 0], [6, 1, 0]]


@pytest.mark.parametrize(
    ("test", "message"), [("a,y\n5,no\n6,no\n", "“kind” is missing"), ("5,1\n6,1\n", "it needs 3")]
)
def test_a_test_file_with_other_columns_is_refused(test, message):
    with pytest.raises(InputError, match=f"In the test file: .*{message}"):
        run_table(TRAINING, test)


def test_a_table_needs_the_dataset_file_and_the_other_way_round():
    with pytest.raises(InputError, match='dataset="file"'):
        plaviz.run(Settings(), table="anything.csv")
    with pytest.raises(InputError, match="Supply it"):
        plaviz.run(Settings(dataset="file"))


def test_a_test_file_has_no_say_in_which_columns_are_left_out():
    table = "id,a,y\n" + "".join(f"{n},{n * n % 7},{'ab'[n > 15]}\n" for n in range(1, 31))
    assert run_table(table, table).features == run_table(table).features == ["a"]


def test_a_test_files_labels_may_differ_in_case_or_a_full_stop():
    result = run_table(TRAINING, "a,kind,y\n5,x,no.\n6,x,YES\n7,x,yes.\n")
    assert (result.positive, result.negative, result.prepared.test.y.tolist()) == ("yes", "no", [-1, 1, 1])


def test_a_label_that_only_the_test_file_has_is_named_and_counted():
    result = run_table(TRAINING, "a,kind,y\n5,x,z\n6,x,yes\n7,x,z\n8,x,\n")
    assert (result.positive, result.negative, result.prepared.test.y.tolist()) == ("yes", "no", [1])
    assert (result.notes[0], result.notes[-1]) == (
        "Left out 2 rows of the test file: no training row has the label “z”.",
        "Left out 1 row without a label.",
    )


def test_naming_a_datasets_own_target_changes_nothing():
    assert Settings(dataset="crx", target="A16") == Settings(dataset="crx")
    assert preset("welcome", target="species") == preset("welcome")


def test_settings_take_numpys_arrays_and_labels():
    settings = Settings(positive=np.int64(1), negative=False).change(start_weights=np.array([0.5, 1]))
    assert (settings.positive, settings.negative, settings.start_weights) == ("1", "False", (0.5, 1))


@pytest.mark.parametrize(
    "call",
    [
        lambda: plaviz.run("welcome"),
        lambda: plaviz.plot(plaviz.Pocket()),
        lambda: plaviz.run(Settings(dataset="file"), table=np.ones((5, 3))),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call):
    with pytest.raises(InputError, match=r" a (str|Pocket|ndarray)\."):
        call()


def test_without_a_bias_the_start_weights_need_none_and_may_not_have_one():
    short, full = (run_preset("xor", fit_intercept=False, start_weights=each) for each in ([1, 2], [0, 1, 2]))
    assert short.to_dict() == full.to_dict()
    with pytest.raises(InputError, match="no bias is learned"):
        run_preset("xor", fit_intercept=False, start_weights=[5, 0, 0])


def test_a_range_implies_min_max():
    X = run_preset("welcome", recipe=[{"column": "sepal length", "low": 5, "high": 9}]).prepared.train.X
    assert (X[:, 0].min(), X[:, 0].max()) == pytest.approx((5, 9))
