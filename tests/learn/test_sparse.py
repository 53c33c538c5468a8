"""Sparse features give what the same features give with their zeros."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import plaviz
from plaviz.api.result import run_of
from plaviz.data import preprocessing
from plaviz.learn import arithmetic
from plaviz.learn.compiled import kernels, speed
from plaviz.learn.models import MODELS


def messages(classes, rows=120):
    random = np.random.RandomState(classes)
    y = np.arange(rows) % classes
    texts = [" ".join(f"w{k}" for k in random.randint(8 * label, 60 + 8 * label, 6)) for label in y]
    towns = [f"town {k}" for k in random.randint(12, size=rows)]
    return pd.DataFrame({"text": [None, *texts[1:]], "town": towns, "size": random.normal(y), "y": y})


def run(is_sparse, table, **changes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(preprocessing, "_MIN_SPARSE_CELLS", 0 if is_sparse else np.inf)
        result = plaviz.run(table=table, **{"features": ["size", "text", "town"], "epochs": 5, **changes})
    assert run_of(result).data.train.is_sparse == is_sparse
    return result


@pytest.mark.parametrize("encode", ["one-hot", "dummy"])
@pytest.mark.parametrize("features", [["size", "text", "town"], ["text"]])
def test_the_features_are_the_same(encode, features):
    few, full = (run_of(run(each, messages(2), encode=encode, features=features)).data for each in (True, False))
    assert few.train.matrix.has_canonical_format
    assert np.array_equal(few.train.X, full.train.X)
    assert np.array_equal(few.test.X, full.test.X)


@pytest.mark.parametrize(("classes", "multiclass"), [(2, "off"), (3, "joint"), (3, "one-vs-rest")])
def test_every_model_ends_alike(classes, multiclass):
    speed.load()
    table, names = messages(classes), [name for name in MODELS if name != "qda"]
    for chosen in (names[first : first + 4] for first in range(0, len(names), 4)):
        few, full = (run(each, table, models=chosen, multiclass=multiclass).models for each in (True, False))
        assert list(few) == chosen
        for name in chosen:
            scores = (models[name].decision_function(table) for models in (few, full))
            np.testing.assert_allclose(*scores, rtol=0, atol=0 if MODELS[name].step_axis else 2e-3, err_msg=name)
            assert few[name].history()["train_errors"].tolist() == full[name].history()["train_errors"].tolist()


def test_scores_are_the_same_to_the_last_bit():
    random = np.random.RandomState(0)
    X, weights = random.normal(size=(300, 40)) * (random.rand(300, 40) < 0.3), random.normal(size=(2, 3, 41))
    for scores in (arithmetic.scores, kernels.scores):
        for matrix in (X, np.asfortranarray(X), sparse.csr_array(X)):
            for some in (weights, weights[0, :1]):
                assert np.array_equal(scores(matrix, some), arithmetic.scores(X, some))


def test_only_stored_cells_count_against_the_limit(monkeypatch):
    monkeypatch.setattr(preprocessing, "MAX_CELLS", 2_000)
    monkeypatch.setattr(arithmetic, "MAX_DENSE_CELLS", 2_000)
    speed.load()
    names = ["perceptron", "averaged", "naive-bayes", "lda"]
    result = run(True, messages(2), features=["text"], models=names)
    assert list(result.models) == names[:-1]
    assert "LDA has no answer here. This needs the features with all their zeros" in " ".join(result.notes)
    with pytest.raises(plaviz.InputError, match="past the limit of 2,000 cells"):
        run(False, messages(2), features=["text"])


@pytest.mark.parametrize("estimator", [plaviz.Perceptron, plaviz.Pocket])
@pytest.mark.parametrize("first", [CountVectorizer, OneHotEncoder])
def test_an_estimator_follows_a_sparse_encoder(estimator, first):
    table = messages(3)[1:]
    X = table["text"] if first is CountVectorizer else table[["town"]]
    pipeline = make_pipeline(first(), estimator(epochs=5)).fit(X, table["y"])
    features = pipeline[0].transform(X).toarray()
    alone = estimator(epochs=5).fit(features, table["y"])
    assert np.array_equal(pipeline[1].coef_, alone.coef_)
    assert np.array_equal(pipeline.decision_function(X), alone.decision_function(features))


def test_a_sparse_matrix_may_be_the_table():
    X, y = np.eye(8)[:, :5], np.arange(8) % 2
    weights = [plaviz.run(table=(each, y)).perceptron.weights for each in (sparse.csr_matrix(X), X)]
    assert np.array_equal(*weights)
