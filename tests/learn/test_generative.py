import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB

import plaviz
from plaviz import InputError
from plaviz.api.result import run_of
from plaviz.data.datasets import bundled_table
from plaviz.figures.projection import projection_of
from plaviz.player.generative import discriminants_spec, gaussians_of
from tests.helpers import PLAIN, data_of, run_inside, run_preset, run_table

WINE = bundled_table("wine")
PENGUINS = bundled_table("penguins").dropna().reset_index(drop=True)


@pytest.mark.parametrize("scale", ["none", "standard", "minmax"])
@pytest.mark.parametrize(
    ("name", "probability", "errors"),
    [("lda", 0.394990, (3, 3)), ("qda", 0.423882, (3, 3)), ("naive-bayes", 0.760890, (9, 4))],
)
def test_the_overlapping_irises(name, probability, errors, scale):
    model = run_preset("iris-overlap", models=[name], scale=scale).models[name]
    assert model.predict_proba([[6, 4.8]])[0, 1] == pytest.approx(probability, abs=1e-5)
    assert (model.train_errors, model.test_errors) == errors


def test_ldas_weights_on_the_irises():
    model = run_preset("iris-overlap", models=["lda"]).models["lda"]
    assert [model.bias, *model.weights] == pytest.approx([16.027579, 6.032539, -10.968582], abs=1e-5)


@pytest.mark.parametrize("multiclass", ["joint", "one-vs-rest"])
@pytest.mark.parametrize("class_weight", ["none", "balanced"])
@pytest.mark.parametrize("name", ["lda", "qda"])
def test_many_classes_have_the_probabilities_of_their_gaussians(name, class_weight, multiclass):
    X, classes = WINE.iloc[:, :5], [rows.iloc[:, :5] for _, rows in WINE.groupby("cultivar")]
    pooled = sum((len(rows) - 1) * rows.cov() for rows in classes) / (len(X) - 3)
    logs = [
        multivariate_normal(rows.mean(), pooled if name == "lda" else rows.cov()).logpdf(X)
        + np.log(len(rows)) * (class_weight == "none")
        for rows in classes
    ]
    result = plaviz.run(
        "wine", models=[name], features=list(X), test_size=0, multiclass=multiclass, class_weight=class_weight
    )
    assert result.models[name].predict_proba(X) == pytest.approx(softmax(logs, axis=0).T, abs=1e-9)


@pytest.mark.parametrize("name", ["lda", "qda"])
def test_units_and_offsets_change_nothing(name):
    table = WINE.iloc[:, [0, 1, 2, -1]]
    odd = table.assign(alcohol=table["alcohol"] * 100 + 1.7e9, ash=table["ash"] * 1e-9)
    found = [
        plaviz.run(table=each, **PLAIN, multiclass="joint", models=[name], features=list(table)[:3])
        .models[name]
        .predict_proba(each)
        for each in (table, odd)
    ]
    assert found[1] == pytest.approx(found[0], abs=1e-6)


def test_lda_drops_directions_without_variance():
    table = WINE.iloc[:, [0, 1, -1]]
    padded = table.assign(twice=2e6 * table["alcohol"], constant=0.1)
    found = [
        plaviz.run(table=each, **PLAIN, target="cultivar", models=["lda"], features=list(each.drop(columns="cultivar")))
        .models["lda"]
        .decision_function(each)
        for each in (table, padded)
    ]
    assert found[1] == pytest.approx(found[0], abs=1e-8)


def test_lda_warns_of_a_dropped_feature_that_tells_the_classes_apart():
    result = run_table({"a": [1, 2, 2, 4], "b": [0, 0, 1, 1], "y": list("nnyy")}, models=["lda"])
    assert (result.models["lda"].weights[1], "LDA drops a feature" in " ".join(result.notes)) == (0, True)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"dataset": "xor"}, "A class has 2 training examples, so its covariance is singular"),
        ({"dataset": "penguins", "features": ["bill_length_mm", "sex"]}, "a feature follows from the others"),
        ({"dataset": "digits", "test_size": 0}, "a feature is constant"),
    ],
)
def test_a_singular_covariance_leaves_qda_without_an_answer(settings, reason):
    with pytest.raises(InputError, match=reason):
        plaviz.run(**settings, models=["qda", "lda"]).models["qda"]


@pytest.mark.parametrize("smoothing", [1, 0.2])
@pytest.mark.parametrize("encode", ["one-hot", "dummy", "ordinal"])
def test_naive_bayes_has_a_factor_for_each_column_however_it_is_encoded(encode, smoothing):
    numbers, categories, y = ["bill_length_mm", "bill_depth_mm"], ["island", "sex"], PENGUINS["species"]
    codes = PENGUINS[categories].apply(lambda column: pd.factorize(column)[0])
    gaussian = GaussianNB().fit(PENGUINS[numbers], y)
    logs = gaussian.predict_joint_log_proba(PENGUINS[numbers]) - np.log(gaussian.class_prior_)
    logs += CategoricalNB(alpha=smoothing).fit(codes, y).predict_joint_log_proba(codes)
    settings = {
        "features": ["island", *numbers, "sex"],
        "encode": encode,
        "smoothing": smoothing,
        "multiclass": "joint",
    }
    result = plaviz.run(table=PENGUINS, **PLAIN, **settings, target="species", models=["naive-bayes"])
    assert result.models["naive-bayes"].predict_proba(PENGUINS) == pytest.approx(softmax(logs, axis=1), abs=1e-9)


def test_naive_bayes_on_words_is_bernoulli_and_linear():
    result = run_preset("review-words", models=["naive-bayes"])
    data, fit = data_of(result), run_of(result).training.fits["naive-bayes"]
    logs = BernoulliNB().fit(data.train.X, data.train.y).predict_log_proba(data.test.X)
    assert fit.scores(data.test)[0] == pytest.approx(logs[:, 1] - logs[:, 0], abs=1e-9)
    assert len(result.models["naive-bayes"].weights) == len(result.features)


def test_without_smoothing_it_gives_the_shares_on_paper():
    table = {"sky": ["sun", "sun", "sun", "rain", "cloud"], "y": ["no", "no", "yes", "yes", "yes"]}
    model = run_table(table, models=["naive-bayes"], smoothing=0).models["naive-bayes"]
    assert model.predict_proba([["sun"], ["cloud"]])[:, 1] == pytest.approx([1 / 3, 1])


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_the_ellipses_are_in_the_columns_own_units(scale):
    run = run_inside("lda", unequal=1, scale=scale, test_size=0)
    rows = run.data.problem.source.table.query("`class` == 'B'")[["x1", "x2"]]
    _, second = gaussians_of(run.models["qda"], projection_of(run))
    assert (second["mean"], second["covariance"]) == (
        pytest.approx(rows.mean().to_numpy()),
        pytest.approx(rows.cov().to_numpy()),
    )


def test_the_discriminants_are_scikit_learns():
    run = run_inside("digits", models=["lda"], test_size=0)
    theirs, spec = (
        LinearDiscriminantAnalysis().fit(run.data.train.X, run.data.train.y),
        discriminants_spec(run, True, True),
    )
    assert np.abs(spec["means"]) == pytest.approx(np.abs(theirs.transform(theirs.means_)[:, :2]), rel=0.01)
    assert spec["share"] == pytest.approx(theirs.explained_variance_ratio_[:2].sum())


@pytest.mark.parametrize(("unequal", "noise"), [(0, 1), (0.5, 2), (1, 0.7)])
def test_the_bayes_boundary_makes_the_bayes_error(unequal, noise):
    source = data_of(
        plaviz.run("gaussians", unequal=unequal, noise=noise, size=100_000, models=["majority"])
    ).problem.source
    x1, x2, weights = source.table["x1"], source.table["x2"], source.truth.weights
    scores = sum(weight * term for weight, term in zip(weights, (1, x1, x2, x1**2, x1 * x2, x2**2), strict=False))
    assert np.mean((scores > 0) != (source.table["class"] == "B")) == pytest.approx(source.truth.bayes_error, abs=0.004)
    if not unequal:  # the means are 2 apart, so their squared Mahalanobis distance is 2·w₁
        assert source.truth.bayes_error == pytest.approx(norm.cdf(-np.sqrt(2 * weights[1]) / 2), abs=1e-4)
