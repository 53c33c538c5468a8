"""Exercises as they are set: rows in their order, a grid of two settings, and weights for a class without examples."""

import json

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.svm import SVC

import plaviz
from plaviz import InputError, Settings
from plaviz.api.result import run_of
from plaviz.data.splits import fold_rows
from plaviz.experiment.steps import worksheet_of
from plaviz.links import read_link, write_link
from tests.helpers import data_of, run_table

IN_ORDER = {"dataset": "moons", "size": 103, "noise": 0.7, "scale": "none", "shuffle_rows": False}


def test_the_test_examples_are_the_last_ones():
    split = data_of(plaviz.run(**IN_ORDER, test_size=20)).split
    assert (split.train.tolist(), split.test.tolist()) == ([*range(83)], [*range(83, 103)])


def test_folds_are_consecutive_blocks():
    train = data_of(plaviz.run(**IN_ORDER, test_size=0)).train
    found = plaviz.evaluate(**IN_ORDER, models=["kernel-svm"], baselines=[]).scores["accuracy"]
    assert found.tolist() == pytest.approx(cross_val_score(SVC(gamma=1), train.X, train.y, cv=KFold(5)))


def test_groups_stay_together_in_order_too():
    table = {"who": list("abacdcde"), "x": range(8), "y": [0, 1, 0, 1, 0, 1, 0, 1]}
    data = data_of(run_table(table, groups="who", features=["x"], shuffle_rows=False, test_size=2))
    assert data.split.test.tolist() == [4, 6, 7]
    assert [fold_rows(data.problem, 2, None, k).test.tolist() for k in range(2)] == [[0, 1, 2, 3, 5], [4, 6, 7]]


def test_a_table_that_is_sorted_by_class_says_so():
    with pytest.raises(InputError, match=r"“virginica” is left to train on\. Is the table sorted"):
        plaviz.run("iris", shuffle_rows=False, test_size=0.4)


def test_a_grid_is_scikit_learns():
    grid, train = {"C": [0.1, 1, 30], "gamma": [0.05, 2]}, data_of(plaviz.run(**IN_ORDER)).train
    theirs = GridSearchCV(SVC(), grid, cv=KFold(5)).fit(train.X, train.y)
    tuned = plaviz.tune(**IN_ORDER, models=["kernel-svm"], vary=["svm_c", "gamma"], values=list(grid.values()))
    assert tuned.table["validation_error"].tolist() == pytest.approx(1 - theirs.cv_results_["mean_test_score"])
    best = tuned.best["kernel-svm"].settings
    assert (
        tuned.chosen == {"kernel-svm": tuple(theirs.best_params_.values())} == {"kernel-svm": (best.svm_c, best.gamma)}
    )
    assert json.loads(json.dumps(tuned.to_dict()))["chosen"] == {"kernel-svm": [best.svm_c, best.gamma]}


def test_a_grid_comes_through_a_link_and_ends_when_one_setting_is_named():
    grid = read_link({"preset": "svm-c", "vary": "svm-c,gamma", "values": "[[1,10],[0.1]]"}).settings
    assert (grid.varied, grid.values, grid.second_values) == (("svm_c", "gamma"), (1, 10), (0.1,))
    assert read_link(write_link("welcome", grid)).settings == grid
    assert grid.change(vary="gamma").varied == ("gamma",)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"vary": ["gamma", "gamma"]}, "two different settings"),
        ({"vary": ["gamma", "svm_c", "degree"]}, "A grid has two settings"),
        ({"vary": ["gamma", "eta"]}, "does nothing for Kernel SVM"),
        ({"vary": ["gamma", "svm_c"], "values": [range(1, 30), range(1, 30)]}, "841 pairs"),
    ],
)
def test_a_grid_that_cannot_work_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        plaviz.tune("svm-c", **settings)


def test_repeats_count_each_values_wins_and_print_digits_that_tell_them_apart():
    settings = Settings(dataset="sonar", test_size=0, models=["logistic"], vary="reg_lambda", values=[10, 9, 8, 7])
    alone = [plaviz.tune(settings, seed=seed).chosen["logistic"] for seed in range(6)]
    tuned = plaviz.tune(settings, repeats=6)
    assert tuned.table["wins"].tolist() == [alone.count(value) for value in settings.values]
    printed = [line.split()[-2] for line in repr(tuned).splitlines()[1:5]]
    assert len({*printed}) == tuned.table["validation_error"].round(12).nunique() > 1


@pytest.mark.parametrize(("label", "y"), [(1, 1), (-1, -1), (0, -1), ("yes", 1), ("A", -1)])
def test_a_step_is_worked_from_given_weights_on_one_example(label, y):
    result = run_table({"a": [1], "b": [2], "y": [label]}, start_weights=[0, -y, 0], epochs=1)
    assert [result.perceptron.bias, *result.perceptron.weights] == [y, 0, 2 * y]
    assert worksheet_of(run_of(result), "perceptron").scores.tolist() == [[-y]]


def test_three_classes_weights_and_an_example_of_one():
    weights = np.array([[0, 1, 0], [0, 0, 1], [1, 1, -1]])
    result = plaviz.run(
        "points", points=[(1, 2, "C")], start_weights=weights.ravel().tolist(), multiclass="joint", epochs=1
    )
    assert (result.classes, result.perceptron.weights.tolist()) == (["A", "B", "C"], [[1, 0], [-1, -1], [2, 1]])


def test_a_lone_class_of_unknown_sign_is_asked_about():
    table = {"a": [1, 2], "y": ["cat", "cat"]}
    with pytest.raises(InputError, match="Say whether that is class"):
        run_table(table, start_weights=[0, 1])
    assert run_table(table, start_weights=[0, 1], negative="cat").classes == ["cat", "not cat"]
