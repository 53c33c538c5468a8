import numpy as np
import pytest

import plaviz
from plaviz import InputError, Settings
from plaviz.experiment.run import Runner
from tests.helpers import data_of, preset, run_inside, run_preset, run_table, weights_of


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
        ("pocket-from-least-squares", {}, 1209, (4, 3), (3, 3), 0),
        ("iris-overlap", {"scale": "standard", "degree": 2}, 325, (4, 3), (1, 3), 37),
        ("three-irises", {}, 1570, (5, 1), (3, 2), 407),
        ("three-irises", {"multiclass": "one-vs-rest"}, 4654, (31, 13), (3, 2), 1795),
        ("digits", {}, 471, (76, 31), (64, 33), 460),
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
def test_separable_rows_converge(name, changes, updates, epochs):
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
    rows = data_of(result).train
    model = plaviz.Pocket(eta=0.1, epochs=20, order="shuffle", start="random", random_state=4).fit(rows.X, rows.y)
    assert weights_of(result.pocket) == [*model.intercept_, *model.coef_[0]]


def test_only_the_stages_after_a_change_are_done_again():
    runner = Runner()
    first, second = runner.run(preset("welcome")), runner.run(preset("welcome", eta=2))
    assert first.data is second.data
    assert first.training is not second.training
    assert runner.run(preset("welcome", eta=2, seed=5)).data is not first.data


def test_in_a_large_run_auto_checks_each_epoch_and_says_so(monkeypatch):
    monkeypatch.setattr("plaviz.learn.learners.pocket.QUICK_CHECKS", 75 * 100)
    result = run_preset("iris-overlap")
    assert (result.check, result.updates, result.pocket.update) == ("epoch", 1211, 1037)
    assert "after each epoch" in result.notes[0]
    chosen = run_preset("iris-overlap", check="update")
    assert (chosen.check, chosen.updates, chosen.pocket.update) == ("update", 1211, 712)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("credit-approval", {}),
        ("iris-overlap", {"models": ["perceptron", "adaline", "averaged", "svm"], "scale": "standard", "epochs": 300}),
        ("three-irises", {"models": ["pocket", "logistic-descent", "perceptron"], "epochs": 150}),
    ],
)
def test_in_thinned_histories_every_models_state_is_true_at_every_stop(name, changes, monkeypatch):
    whole = run_inside(name, **changes).histories()
    monkeypatch.setattr("plaviz.experiment.thinning.QUICK_CHECKS", 1000)
    thinned = run_inside(name, **changes).histories()
    stops = np.unique(np.concatenate([history.times for history in thinned.values()]))
    assert len(stops) < len(whole["perceptron"]) / 10

    def at_the_stops(history):
        states = np.searchsorted(history.times, stops, side="right") - 1
        parts = history.updates, history.rows, history.weights, history.train_errors, history.test_errors
        return [part[states].tolist() for part in parts]

    for model, history in thinned.items():
        assert at_the_stops(history) == at_the_stops(whole[model])
        assert history.updates[[0, -1]].tolist() == whole[model].updates[[0, -1]].tolist()


def test_long_work_reports_progress_and_can_be_abandoned():
    def abandon(stage, done):
        if 0 < done < 1:
            raise KeyboardInterrupt(stage)

    with pytest.raises(KeyboardInterrupt, match="Training"):
        Runner().run(preset("credit-approval", epochs=1_000_000), abandon)


TRAINING = "a,kind,y\n1,007,no\n2,x,yes\n3,007,no\n4,x,yes\n"


@pytest.mark.parametrize(
    "test", ["a,kind,y\n5,007,no\n6,007,yes\n", "Y;A;KIND\nno;5;007\nyes;6;007\n", "5 007 no\n6 007 yes\n"]
)
def test_a_test_file_is_matched_by_name_or_position_and_read_with_the_same_kinds(test):
    prepared = data_of(run_table(TRAINING, test))
    assert (len(prepared.train), prepared.test.y.tolist()) == (4, [-1, 1])
    assert prepared.test.X.tolist() == [[5, 1, 0], [6, 1, 0]]


@pytest.mark.parametrize(
    ("test", "message"), [("a,y\n5,no\n6,no\n", "“kind” is missing"), ("5,1\n6,1\n", "it needs 3")]
)
def test_a_test_file_with_other_columns_is_refused(test, message):
    with pytest.raises(InputError, match=f"In the test file: .*{message}"):
        run_table(TRAINING, test)


def test_the_dataset_file_needs_a_table():
    with pytest.raises(InputError, match="Supply it"):
        plaviz.run(Settings(dataset="file"))


def test_a_test_file_has_no_say_in_which_columns_are_left_out():
    table = "id,a,y\n" + "".join(f"{n},{n * n % 7},{'ab'[n > 15]}\n" for n in range(1, 31))
    assert run_table(table, table).features == run_table(table).features == ["a"]


def test_a_test_files_labels_may_differ_in_case_or_a_full_stop():
    result = run_table(TRAINING, "a,kind,y\n5,x,no.\n6,x,YES\n7,x,yes.\n")
    assert (result.positive, result.negative, data_of(result).test.y.tolist()) == ("yes", "no", [-1, 1, 1])


def test_a_label_that_only_the_test_file_has_is_named_and_counted():
    result = run_table(TRAINING, "a,kind,y\n5,x,z\n6,x,yes\n7,x,z\n8,x,\n")
    assert (result.positive, result.negative, data_of(result).test.y.tolist()) == ("yes", "no", [1])
    assert (result.notes[0], result.notes[-1]) == (
        "Left out 2 rows of the test file: no training example has the label “z”.",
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
    X = data_of(run_preset("welcome", recipe=[{"column": "sepal length", "low": 5, "high": 9}])).train.X
    assert (X[:, 0].min(), X[:, 0].max()) == pytest.approx((5, 9))


@pytest.mark.parametrize(
    ("terms", "updates", "epochs", "weights"),
    [("all", 25, 11, [-1, 1, 1, 1, -5, 1]), ("products", 17, 8, [-1, 1, 1, -3])],
)
def test_a_product_makes_xor_separable(terms, updates, epochs, weights):
    result = run_preset("xor", degree=2, terms=terms)
    assert (result.converged, result.updates, result.epochs) == (True, updates, epochs)
    assert weights_of(result.perceptron) == weights


def test_powers_alone_do_nothing_for_xor():
    result = run_preset("xor", degree=2, terms="powers")
    assert (result.converged, result.updates, result.features) == (False, 398, ["x₁", "x₂", "x₁²", "x₂²"])


def test_three_irises_have_the_known_rows_of_weights():
    result = run_preset("three-irises")
    rows = np.column_stack([result.perceptron.bias, result.perceptron.weights])
    assert rows == pytest.approx(np.array([[70, -8.1, -29.3], [52, -3.5, -13.5], [-122, 11.6, 42.8]]))
    assert (result.classes, result.positive) == (["setosa", "versicolor", "virginica"], None)
    assert result.to_dict()["rows"] == {"train": 112, "test": 38}


def test_digit_shapes_tell_0_from_7_but_not_1_from_5():
    easy, hard = run_preset("digit-shapes"), run_preset("digit-shapes", positive="1", negative="5")
    assert (len(data_of(easy).train), easy.perceptron.train_errors, easy.pocket.train_errors) == (357, 16, 10)
    assert (len(data_of(hard).train), hard.pocket.train_errors) == (364, 82)


def test_twenty_classes_are_learned_and_one_more_is_refused():
    def classes(count):
        return run_table({"x": range(count), "y": [f"c{k}" for k in range(count)]}, multiclass="joint", features=["x"])

    assert classes(20).pocket.weights.shape == (20, 1)
    with pytest.raises(InputError, match="has 21 classes, and at most 20"):
        classes(21)


@pytest.mark.parametrize("multiclass", ["joint", "one-vs-rest"])
def test_a_table_of_two_classes_runs_as_ever_when_all_are_asked_for(multiclass):
    assert run_preset("sonar-mines", multiclass=multiclass).to_dict() == run_preset("sonar-mines").to_dict()


def test_the_perceptron_and_the_pocket_are_there_whatever_the_models():
    result = run_preset("iris-overlap", models=["svm", "least-squares"])
    assert (list(result.models), result.updates, result.pocket.update) == (["svm", "least-squares"], 1211, 712)


@pytest.mark.parametrize("models", [[], ["tree"], ["perceptron", "pocket", "svm", "adaline", "logistic"], 3])
def test_the_models_are_one_to_four_of_the_list(models):
    with pytest.raises(InputError, match="choose one to four of perceptron, pocket"):
        Settings(models=models)


@pytest.mark.parametrize(("dataset", "last_row"), [("line", [-0.441, 2.305, "B"]), ("rings", [-3.138, 3.38, "B"])])
def test_the_generators_defaults_give_the_first_releases_tables(dataset, last_row):
    assert Runner().source(Settings(dataset=dataset)).table.iloc[-1].tolist() == last_row


def test_the_target_line_separates_in_any_number_of_dimensions():
    run = run_inside("noisy-line", dimensions=30, flip=0, size=400)
    assert (run.data.features[-1], run.data.train.X.shape, run.is_separable) == ("x30", (300, 30), True)


def test_the_radius_is_the_middle_of_a_ring():
    table = Runner().source(preset("rings-apart")).table.query("`class` == 'B'")
    radii = np.hypot(table["x1"] + 10 / 2, table["x2"] - 5 / 2)
    assert (radii.min(), radii.max()) == pytest.approx((7.5, 12.5), abs=0.05)
