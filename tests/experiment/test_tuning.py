import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, LeaveOneOut, PredefinedSplit, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import plaviz
from plaviz import InputError, Settings
from plaviz.cli.commands import plaviz as command
from plaviz.experiment.varied import what_can_vary
from tests.screens.reading import screen_of, words

RANDOM = np.random.RandomState(0)
X = RANDOM.normal(size=(160, 12)) * np.arange(1, 13)
Y = (X[:, 0] + X[:, 1] / 2 + RANDOM.normal(size=160) > 0).astype(int)
LAMBDAS = [1000, 30, 1, 0.01]
BY_LAMBDA = {"models": ["logistic"], "vary": "reg_lambda", "values": LAMBDAS}


@pytest.mark.parametrize(
    ("validation", "splitter"),
    [
        (None, StratifiedKFold(5, shuffle=True, random_state=0)),
        (40, PredefinedSplit([-1] * 60 + [0] * 40)),
        (0.25, PredefinedSplit([-1] * 75 + [0] * 25)),
    ],
)
def test_the_errors_and_the_choice_are_a_grid_searchs(validation, splitter):
    tuned = plaviz.tune(table=(X[:100], Y[:100]), test_table=(X[100:], Y[100:]), validation=validation, **BY_LAMBDA)
    pipeline = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10, max_iter=1000))
    grid = {"logisticregression__C": [1 / each for each in LAMBDAS]}
    search = GridSearchCV(pipeline, grid, cv=splitter, return_train_score=True).fit(X[:100], Y[:100])
    assert tuned.table["validation_error"].tolist() == pytest.approx(1 - search.cv_results_["mean_test_score"])
    assert tuned.table["train_error"].tolist() == pytest.approx(1 - search.cv_results_["mean_train_score"])
    assert tuned.chosen == {"logistic": LAMBDAS[search.best_index_]}
    assert tuned.best["logistic"].models["logistic"].test_errors == np.sum(search.predict(X[100:]) != Y[100:])


def test_other_test_labels_change_nothing_but_the_test_error():
    right, wrong = (
        plaviz.tune(table=(X[:100], Y[:100]), test_table=(X[100:], labels), **BY_LAMBDA)
        for labels in (Y[100:], 1 - Y[100:])
    )
    pd.testing.assert_frame_equal(right.table, wrong.table)
    assert right.chosen == wrong.chosen
    assert sum(each.best["logistic"].models["logistic"].test_errors for each in (right, wrong)) == 60


def test_a_splits_test_examples_have_no_part_either():
    settings = {"stratify": False, "test_size": 60, **BY_LAMBDA}
    tuned = plaviz.tune(table=(X, Y), **settings)
    tested, other_x, other_y = np.random.RandomState(0).permutation(160)[:60], X.copy(), Y.copy()
    other_x[tested], other_y[tested] = 1000 * X[tested], 1 - Y[tested]
    pd.testing.assert_frame_equal(tuned.table, plaviz.tune(table=(other_x, other_y), **settings).table)


@pytest.mark.parametrize("values", [[10, 0.1, 1], [0.1, 1, 10]])
def test_the_first_of_equals_wins(values):
    tuned = plaviz.tune("iris-overlap", vary="eta", values=values, epochs=3)
    assert tuned.chosen == {"perceptron": values[0], "pocket": values[0]}
    assert tuned.best["pocket"].settings.eta == values[0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, "Name the setting to choose"),
        ({"vary": "gamma"}, "does nothing for Perceptron and Pocket"),
        ({"vary": "degree", "values": [1.5]}, "degree can't be “1.5”"),
        ({"vary": "scale", "values": [1]}, "takes no numbers"),
        ({"vary": "size"}, "shapes the data"),
        ({"vary": "eta", "validation": 75}, "Of 75 training examples, that validation leaves too few"),
        ({"vary": "eta", "validation": 20, "test_size": 0}, "The last 20 training examples are all “virginica”"),
        ({"vary": "eta", "validation": 50, "test_size": 0}, "Every “virginica” is among the last 50"),
    ],
)
def test_what_cannot_be_tuned_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        plaviz.tune("iris-overlap", **changes)


def test_a_model_without_the_setting_chooses_nothing():
    tuned = plaviz.tune("kernel-gamma", models=["pocket", "kernel-svm"], values=[0.01, 1])
    assert (tuned.chosen, set(tuned.table["model"])) == ({"kernel-svm": 1}, {"kernel-svm"})
    assert "does nothing for Pocket, so that is left out" in tuned.notes[0]


def test_as_many_folds_as_examples_leave_out_one_at_a_time():
    tuned = plaviz.tune(table=(X[:30], Y[:30]), test_size=0, folds=30, **BY_LAMBDA | {"values": [1]})
    scores = cross_val_score(make_pipeline(StandardScaler(), LogisticRegression()), X[:30], Y[:30], cv=LeaveOneOut())
    assert tuned.table["validation_error"].tolist() == pytest.approx([1 - scores.mean()])


def test_only_settings_that_act_on_the_chosen_models_can_vary():
    assert {"gamma", "svm_c", "degree"} <= (varying := set(what_can_vary(Settings(models=["kernel-svm"]))))
    assert not {"eta", "reg_lambda", "kernel_degree", "batch_size"} & varying


def test_the_command_gives_the_librarys_numbers_and_a_hard_margin_stays_json():
    flags = ["tune", "svm-c", "--vary", "svm-c", "--values", "0.01,1,inf", "--validation", "30"]
    tuned = pickle.loads(pickle.dumps(plaviz.tune("svm-c", values=[0.01, 1, np.inf], validation=30)))
    printed = json.loads(CliRunner().invoke(command, [*flags, "--json"]).stdout, parse_constant=pytest.fail)
    assert printed == tuned.to_dict()
    assert [line["value"] for line in printed["table"]] == [0.01, 1, "inf"]
    assert "The validation error is lowest at C = 1 for the kernel SVM" in CliRunner().invoke(command, flags).stdout


def test_the_screen_has_one_test_error_and_draws_no_test_example():
    screen = screen_of("evaluate", "kernel-gamma", values=[0.01, 1, 100])
    (curve,) = [block.tuning for block in screen.blocks if hasattr(block, "tuning")]
    assert "Last, the test. The kernel SVM with γ = 1 misclassifies 15 of 300 test examples" in words(screen.blocks)
    assert [picture["sizes"] for picture in curve["pictures"]] == [[100, 0]] * 3


def test_the_weights_paths_are_the_runs_and_l1s_reach_zero():
    figure = screen_of("evaluate", "sonar-l1", values=[1, 10, 100]).slides["weights"]().picture[0].figure
    *paths, zeros = figure["data"]
    at_ten = plaviz.run("sonar-l1").models["logistic"].weights
    assert sorted(path["y"][1] for path in paths) == pytest.approx(sorted(at_ten))
    assert (list(zeros["x"]), list(zeros["text"])[1:]) == ([0, 1, 2], [49, 60])


@pytest.mark.parametrize("validation", [None, 1])
def test_on_a_gate_the_advice_is_one_that_can_be_followed(validation):
    with pytest.raises(InputError, match=r"Class “1” has only 1 training example.*Choose a dataset with more"):
        plaviz.tune("and", vary="epochs", validation=validation)


def test_the_advice_on_folds_can_be_followed():
    with pytest.raises(InputError, match="Use at most 2 folds"):
        plaviz.tune("xor", vary="epochs", folds=3)
    assert list(plaviz.tune("xor", vary="epochs", folds=2).chosen) == ["perceptron", "pocket"]


@pytest.mark.parametrize(
    ("values", "said"),
    [
        (None, r"lowest at λ = 30 .* 10 values tie there; the largest wins, as it gives the simplest model\.$"),
        ([0.1, 1], r"lowest at λ = 0\.1 .* 2 values tie there; the one that you listed first wins\.$"),
    ],
)
def test_a_tie_is_told_with_the_reason_for_its_winner(values, said):
    screen = screen_of("evaluate", "iris-separable", models=["logistic"], vary="reg_lambda", values=values)
    assert re.search(said, screen.blocks[0].text)


def test_models_that_choose_different_values_have_a_button_each():
    changes = {"models": ["logistic", "least-squares"], "vary": "reg_lambda"}
    chosen = plaviz.tune("sonar-mines", **changes).chosen
    offers = screen_of("evaluate", "sonar-mines", **changes).blocks[2].offers
    assert len(set(chosen.values())) == 2
    assert [offer.changes for offer in offers] == [{"reg_lambda": value} for value in chosen.values()]
