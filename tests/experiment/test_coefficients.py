import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

import plaviz
from plaviz.api.result import run_of
from plaviz.screens.narration import score_formulas
from tests.helpers import data_of, run_preset, run_table

# The Default data's counts, from which An Introduction to Statistical Learning gets its table 4.2.
STUDENTS = {
    "student": np.repeat(["No", "No", "Yes", "Yes"], [6850, 206, 2817, 127]),
    "default": np.repeat(["No", "Yes", "No", "Yes"], [6850, 206, 2817, 127]),
}
UNPENALISED = {"models": ["logistic"], "reg_lambda": 0}


@pytest.mark.parametrize("encode", ["dummy", "one-hot"])
def test_a_category_is_given_against_its_reference(encode):
    result = run_table(STUDENTS, encode=encode, **UNPENALISED)
    table = result.models["logistic"].summary()
    found = table.loc[["bias", "student = Yes"], ["weight", "standard_error"]].to_numpy()
    assert found == pytest.approx(np.array([[-3.504128, 0.070713], [0.404887, 0.115019]]), abs=1e-5)
    assert table.loc["student = Yes", ["z", "p"]].tolist() == pytest.approx([3.52, 0.000431], rel=2e-3)
    assert table.drop(["bias", "student = Yes"])["weight"].tolist() == [0] * (encode == "one-hot")
    assert "−3.504 + 0.4049 × [student = Yes]" in score_formulas(run_of(result), "logistic")[0]


@pytest.mark.parametrize("scale", ["none", "standard", "minmax"])
def test_the_irises_have_the_same_weights_in_their_own_units_under_any_scaling(scale):
    table = run_preset("iris-overlap", scale=scale, **UNPENALISED).models["logistic"].summary()
    assert table["weight_in_own_units"].tolist() == pytest.approx([66.12138, 7.399863, -23.027122], abs=1e-4)
    assert table["standard_error_in_own_units"].tolist() == pytest.approx([33.653709, 3.523477, 10.818699], abs=1e-4)


@pytest.mark.parametrize("terms", ["all", "powers", "products"])
def test_products_are_multiplied_out_into_own_units(terms):
    scaled, raw = (
        plaviz.run("moons", degree=3, terms=terms, scale=scale, models=["least-squares"]).models["least-squares"]
        for scale in ("minmax", "none")
    )
    assert scaled.summary()["weight_in_own_units"].tolist() == pytest.approx([raw.bias, *raw.weights])


@pytest.mark.parametrize(
    "settings",
    [
        {"reg_lambda": 1},
        {"class_weight": "balanced"},
        {"models": ["logistic-descent"]},
        {"models": ["least-squares"]},
        {"multiclass": "joint", "features": ["sepal width"]},
        {"groups": "sepal width"},
    ],
)
def test_there_are_no_standard_errors_where_they_would_be_invalid(settings):
    [model] = run_preset("iris-overlap", **UNPENALISED | settings).models.values()
    assert list(model.summary()) == ["weight", "weight_in_own_units"]


def test_there_are_none_where_a_category_has_only_one_class():
    result = run_table({"c": list("aaaabbbbcc"), "y": [0, 1, 0, 1, 0, 1, 1, 1, 1, 1]}, **UNPENALISED)
    assert "z" not in result.models["logistic"].summary()


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("name", ["least-squares", "lda"])
def test_with_repeated_columns_the_summary_has_the_same_scores_and_no_spare_weight(name, fit_intercept):
    result = plaviz.run("crx", models=[name], test_size=0, fit_intercept=fit_intercept)
    model, X = result.models[name], data_of(result).train.X
    bias, *weights = model.summary()["weight"]
    assert X @ weights + bias == pytest.approx(X @ model.weights + model.bias, abs=1e-8)
    assert np.count_nonzero([bias, *weights]) == np.linalg.matrix_rank(
        np.column_stack([X, np.full(len(X), fit_intercept)])
    )


def test_the_perceptrons_weights_are_left_as_they_are():
    model = run_preset("credit-approval").perceptron
    assert model.summary()["weight"].tolist() == [model.bias, *model.weights]


def test_many_classes_have_a_line_for_each_class_and_feature():
    model = run_preset("three-irises", models=["qda"]).models["qda"]
    assert model.summary().loc[("virginica", "(petal width)²"), "weight"] == model.weights[2, -1]


def test_dummy_leaves_out_the_first_category_and_an_unseen_one_counts_as_that():
    result = run_table({"c": list("babc"), "y": [0, 1, 0, 1]}, {"c": ["z", "c"], "y": [0, 1]}, encode="dummy")
    assert (result.features, data_of(result).test.X.tolist()) == (["c = b", "c = c"], [[0, 0], [0, 1]])
    assert "“c”: no training example has “z”; encoded as the reference." in result.notes


def test_dummy_refuses_a_table_that_would_have_no_feature():
    with pytest.raises(plaviz.InputError, match="only its reference category"):
        run_table(pd.DataFrame({"c": list("aaaa"), "y": [0, 1, 0, 1]}).to_dict("list"), encode="dummy", features=["c"])


@pytest.mark.parametrize(("dataset", "c"), [("moons", 1), ("moons", 100), ("sonar", 0.1), ("blobs", np.inf)])
def test_the_linear_svms_dual_weights_are_libsvms(dataset, c):
    result = plaviz.run(dataset, models=["svm"], svm_c=c)
    train, expected = data_of(result).train, np.zeros(len(data_of(result).train))
    theirs = SVC(kernel="linear", C=min(c, 1e6), tol=1e-9).fit(train.X, train.y)
    expected[theirs.support_] = theirs.dual_coef_[0]
    assert result.models["svm"].dual_weights == pytest.approx(expected, abs=2e-3 * np.abs(expected).max())


@pytest.mark.parametrize("settings", [{"multiclass": "joint"}, {"fit_intercept": False}, {"class_weight": "balanced"}])
def test_the_dual_weights_make_up_w(settings):
    result = plaviz.run("iris", models=["svm"], **settings)
    model = result.models["svm"]
    assert model.dual_weights @ data_of(result).train.X == pytest.approx(model.weights, abs=1e-5)


def test_z_and_p_in_own_units_are_those_of_the_unscaled_run():
    scaled, raw = (
        plaviz.run("iris-overlap", models=["logistic"], reg_lambda=0, scale=scale, degree=2, terms="products")
        .models["logistic"]
        .summary()
        for scale in ("standard", "none")
    )
    assert scaled["p_in_own_units"].tolist() == pytest.approx(raw["p"].tolist(), abs=1e-4)
    assert scaled["z"].tolist() != pytest.approx(raw["z"].tolist(), abs=0.1)


def test_the_json_names_every_weight_of_the_summary():
    result = plaviz.run("iris-overlap", models=["qda", "naive-bayes"], degree=2, terms="powers")
    for name, model in result.models.items():
        lines = result.to_dict()["models"][name]["summary"]
        assert {line["feature"]: line["weight"] for line in lines} == model.summary()["weight"].to_dict()
        assert len({line["feature"] for line in lines}) == 1 + len(model.weights)


def test_a_tolerance_that_one_class_never_meets_is_reported():
    settings = {"multiclass": "one-vs-rest", "scale": "standard", "tolerance": 0.02, "test_size": 0}
    short, long = (plaviz.run("iris", models=["logistic-descent"], epochs=each, **settings) for each in (50, 1000))
    assert "Logistic descent ran out of epochs before it met the tolerance. Raise the epochs." in short.notes
    assert (long.models["logistic-descent"].epochs, long.notes) == (124, ())


def test_naive_bayes_says_when_the_units_drown_a_feature():
    random, y = np.random.RandomState(0), np.repeat([0, 1], 100)
    table = pd.DataFrame({"wide": random.normal(size=200) * 1e5, "narrow": (random.normal(size=200) + 2 * y) / 100})
    raw, scaled = (
        plaviz.run(table=table.assign(y=y), models=["naive-bayes"], scale=each) for each in ("none", "standard")
    )
    assert ["all but ignores" in " ".join(each.notes) for each in (raw, scaled)] == [True, False]
