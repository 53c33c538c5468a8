"""The solvers and tuning beside scikit-learn's own, once their answers have been checked equal."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import plaviz
from benchmarks.ratios import Ratio, medians, timed
from plaviz.experiment.run import Runner
from plaviz.experiment.training import train_models
from plaviz.learn.arithmetic import Examples, predicted_classes
from plaviz.learn.models import MODELS

# scikit-learn's default tolerances stop short of the optimum that plaviz checks, so they are tightened to reach it.
_SOLVERS: list[tuple[str, dict[str, Any], tuple[int, int, int], Any]] = [
    ("least-squares", {"reg_lambda": 1}, (40_000, 800, 2), Ridge()),
    ("logistic", {}, (100_000, 300, 2), LogisticRegression(tol=1e-6, max_iter=1000)),
    ("softmax", {}, (50_000, 200, 10), LogisticRegression(tol=1e-6, max_iter=1000)),
    ("svm", {}, (4_000, 20, 2), SVC(kernel="linear")),
    ("kernel-svm", {"gamma": 0.05}, (8_000, 20, 2), SVC(gamma=0.05)),
    ("lda", {}, (100_000, 100, 10), LinearDiscriminantAnalysis()),
    ("qda", {}, (50_000, 30, 10), QuadraticDiscriminantAnalysis()),
    ("naive-bayes", {}, (200_000, 50, 10), GaussianNB()),
]


def solvers() -> Iterator[Ratio]:
    for name, changes, (size, width, classes), other in _SOLVERS:
        shape = {"n_informative": width // 2, "n_redundant": 0 if name == "qda" else 2}  # or it would be singular
        X, y = make_classification(size, width, **shape, n_classes=classes, random_state=0)
        examples = Examples(StandardScaler().fit_transform(X), 2.0 * y - 1 if classes == 2 else 1.0 * y, classes)
        settings = plaviz.Settings(models=[name], multiclass="joint", **changes)
        ours, theirs = (
            partial(train_models, examples, settings, [MODELS[name]]),
            partial(other.fit, examples.X, examples.y),
        )
        fit, answers = ours().fits[name], theirs().predict(examples.X)
        predicted = predicted_classes(fit.scores(examples), fit.tie)
        assert np.mean(predicted == (answers > 0 if classes == 2 else answers)) > 0.995  # libsvm stops a little short
        measured, beside = medians(timed(ours), timed(theirs), rounds=3)
        yield Ratio(f"`{name}`: {size:,} × {width}", measured, f"`{type(other).__name__}`", beside, at_most=1.5)


def tuning() -> Iterator[Ratio]:
    lambdas = np.logspace(3, -3, 13).tolist()
    for dataset in ("breast-cancer", "sonar"):
        settings = plaviz.Settings(dataset=dataset, models=["logistic"], test_size=0, vary="reg_lambda", values=lambdas)
        data = Runner().prepared(settings.change(scale="none")).train
        pipeline = make_pipeline(StandardScaler(), LogisticRegression(max_iter=10_000))
        grid, folds = (
            {"logisticregression__C": [1 / each for each in lambdas]},
            StratifiedKFold(5, shuffle=True, random_state=0),
        )
        search = partial(GridSearchCV(pipeline, grid, cv=folds, return_train_score=True).fit, data.X, data.y)
        errors = plaviz.tune(settings).table["validation_error"]
        np.testing.assert_allclose(errors, 1 - search().cv_results_["mean_test_score"], atol=0.02)
        measured, beside = medians(timed(partial(plaviz.tune, settings)), timed(search), rounds=5)
        yield Ratio(f"`tune`: 13 values of λ × 5 folds on `{dataset}`", measured, "`GridSearchCV`", beside, at_most=0.5)
