"""Whole jobs, through the library, beside the scikit-learn or pandas code that a student would write for them."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from subprocess import run
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Perceptron, RidgeClassifier, SGDClassifier
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

import plaviz
from benchmarks.ratios import Ratio, added_megabytes, medians, on_one_thread, processor_time, timed
from benchmarks.tables import numbers, pictures, reviews

_STRENGTHS = [0.01, 0.1, 1.0, 10.0, 100.0]
_LONG_MILLISECONDS = 30_000  # a longer job is timed only once
_SCRIPT = """
import sys, pandas
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
table = pandas.read_csv(sys.argv[1])
X, test_X, y, test_y = train_test_split(table.drop(columns="y"), table["y"], stratify=table["y"], random_state=0)
model = make_pipeline(StandardScaler(), Perceptron(max_iter=10, tol=None)).fit(X, y)
print(model.score(X, y), model.score(test_X, test_y))
"""


@dataclass(frozen=True)
class Job:
    """Each side returns its test error, or another number on which they must agree."""

    work: str
    ours: Callable[[], float]
    beside: str
    theirs: Callable[[], float]
    at_most: float
    has_memory: bool = False
    agreement: float = 0.05  # the two sides split differently, and the perceptron's errors jump about


Table = Callable[[], Any]


def _split(table: Table, words: int | None) -> tuple[BaseEstimator, list[Any]]:
    X, y = (table()["review"], table()["y"]) if words else table()
    first = CountVectorizer(binary=True, max_features=words) if words else StandardScaler()
    return first, train_test_split(X, y, stratify=y, random_state=0)


def _run_ours(table: Table, name: str, settings: dict[str, Any]) -> float:
    result = plaviz.run(
        table=table(), models=[name], multiclass="joint" if name == "softmax" else "one-vs-rest", **settings
    )
    rows = len(table()) if "max_words" in settings else len(table()[1])
    return (result.models[name].test_errors or 0) / (rows / 4)


def _run_theirs(table: Table, model: BaseEstimator, words: int | None) -> float:
    first, (X, test_X, y, test_y) = _split(table, words)
    model.fit(features := first.fit_transform(X), y).score(features, y)
    return float(1 - model.score(first.transform(test_X), test_y))


def _run(size: str, table: Table, name: str, model: BaseEstimator, at_most: float, **settings: Any) -> Job:
    words = settings.get("max_words")
    sides = partial(_run_ours, table, name, settings), partial(_run_theirs, table, model, words)
    has_memory = table is pictures or words == 20_000
    return Job(f"`{name}`: {size}", sides[0], f"`{type(model).__name__}`", sides[1], at_most, has_memory)


def _tune_ours(table: Table, name: str, vary: str, settings: dict[str, Any]) -> float:
    multiclass = "joint" if name == "softmax" else "one-vs-rest"
    tuned = plaviz.tune(table=table(), models=[name], multiclass=multiclass, vary=vary, values=_STRENGTHS, **settings)
    return float(tuned.table["validation_error"].min())


def _tune_theirs(table: Table, model: BaseEstimator, words: int | None) -> float:
    first, (X, test_X, y, test_y) = _split(table, words)
    pipeline = make_pipeline(first, model)
    grid = {next(name for name in pipeline.get_params() if name.endswith("__C")): _STRENGTHS}
    search = GridSearchCV(pipeline, grid, return_train_score=True).fit(X, y)
    search.score(test_X, test_y)
    return float(1 - search.best_score_)


def _tune(size: str, table: Table, name: str, model: BaseEstimator, at_most: float, **settings: Any) -> Job:
    vary = "svm_c" if "svm" in name else "reg_lambda"
    sides = (
        partial(_tune_ours, table, name, vary, settings),
        partial(_tune_theirs, table, model, settings.get("max_words")),
    )
    return Job(f"`tune` of `{name}`: {size}", sides[0], "`GridSearchCV`", sides[1], at_most)


@cache
def _file(kind: str, rows: int) -> bytes:
    X, y = numbers(rows, 20)
    table = pd.DataFrame(X.round(4)).add_prefix("x").assign(y=y)
    return table.to_csv(index=False).encode() if kind == "CSV" else table.to_parquet()


def _total(read: Callable[..., pd.DataFrame], kind: str, rows: int) -> float:
    return float(read(BytesIO(_file(kind, rows)))["x19"].sum())


def _reading(kind: str, rows: int, read: Callable[..., pd.DataFrame], at_most: float) -> Job:
    sides = [partial(_total, each, kind, rows) for each in (plaviz.read_table, read)]
    return Job(f"Reading {kind}: {rows:,} × 20", sides[0], "pandas", sides[1], at_most)


def jobs() -> Iterator[Job]:
    """The solvers' tolerances are those at which scikit-learn comes within 0.01% of the optimum, as plaviz does."""
    small, large, wide, very_wide = (
        (f"{rows:,} × {columns:,}", partial(numbers, rows, columns))
        for rows, columns in ((5_000, 20), (200_000, 20), (100, 5_000), (100, 20_000))
    )
    ten: dict[str, Any] = {"max_iter": 10, "tol": None}
    in_ones = {"batch_size": 1, "epochs": 10, "eta": 0.001, "order": "shuffle"}
    for name, loss in (("logistic-descent", "log_loss"), ("adaline", "squared_error"), ("svm-descent", "hinge")):
        yield _run(*small, name, SGDClassifier(loss, learning_rate="constant", eta0=0.001, **ten), 1, **in_ones)
    for size in (small, large):
        yield _run(*size, "perceptron", Perceptron(**ten), 0.5 if size is large else 1, epochs=10)
        yield _run(*size, "averaged", _averaged(), 1, epochs=10)
        yield _run(*size, "logistic", LogisticRegression(), 1)
        yield _run(*size, "svm", LinearSVC(loss="hinge"), 1.5)
        yield _run(*size, "least-squares", RidgeClassifier(), 1, reg_lambda=1)
        yield _run(*size, "lda", LinearDiscriminantAnalysis(), 1)
        yield _run(*size, "qda", QuadraticDiscriminantAnalysis(), 1)
        yield _run(*size, "naive-bayes", GaussianNB(), 1)
    middle = "10,000 × 20", partial(numbers, 10_000, 20)
    # scikit-learn has no kernel perceptron.
    yield replace(_run(*middle, "kernel-perceptron", SVC(gamma=0.05), 1, gamma=0.05, epochs=10), agreement=0.15)
    yield _run(*middle, "kernel-svm", SVC(gamma=0.05), 1, gamma=0.05)
    for size in (wide, very_wide):
        yield replace(_run(*size, "perceptron", Perceptron(**ten), 1, epochs=10), agreement=0.3)  # of 25 examples

    yield _run("70,000 pictures", pictures, "perceptron", Perceptron(**ten), 1.5, epochs=10)
    yield _run("70,000 pictures", pictures, "softmax", LogisticRegression(solver="newton-cg", tol=1e-5), 1.5)

    short, long = ("20,000 texts", partial(reviews, 20_000, 20)), ("25,000 reviews", partial(reviews, 25_000, 200))
    yield _run(*short, "perceptron", Perceptron(**ten), 1, epochs=10, max_words=1_000)
    yield _run(*long, "perceptron", Perceptron(**ten), 1.5, epochs=10, max_words=20_000)
    yield _run(*long, "pocket", Perceptron(**ten), 1.5, epochs=10, max_words=20_000)
    yield _run(*long, "averaged", _averaged(), 1.5, epochs=10, max_words=20_000)
    yield _run(*long, "logistic", LogisticRegression(tol=1e-5, max_iter=1_000), 1.5, max_words=20_000)
    yield _run(*long, "svm", LinearSVC(loss="hinge"), 1.5, max_words=20_000)
    yield _run(*long, "naive-bayes", BernoulliNB(), 1.5, max_words=20_000)
    yield _tune(*long, "logistic", LogisticRegression(tol=1e-5, max_iter=1_000), 1.5, max_words=20_000)

    digits = "the digits", partial(load_digits, return_X_y=True)
    yield _tune(*digits, "softmax", LogisticRegression(tol=1e-6, max_iter=10_000), 1)
    yield _tune(*digits, "svm", LinearSVC(loss="hinge"), 1)
    yield _tune(*digits, "kernel-svm", OneVsRestClassifier(SVC(gamma=0.01)), 1, gamma=0.01)

    for rows in (5_000, 200_000):
        yield _reading("CSV", rows, pd.read_csv, 1)
        yield _reading("Parquet", rows, pd.read_parquet, 1.5)


def _averaged() -> SGDClassifier:
    return SGDClassifier(
        "perceptron", penalty=None, learning_rate="constant", eta0=1, average=True, max_iter=10, tol=None
    )


def measure() -> Iterator[Ratio]:
    for job in jobs():
        yield from _measured(job)


def _measured(job: Job) -> Iterator[Ratio]:
    answers = list[float]()
    sides = [processor_time(partial(lambda side: answers.append(side()), each)) for each in (job.ours, job.theirs)]
    with on_one_thread():
        ours, theirs = (side() for side in sides)
        np.testing.assert_allclose(answers[0], answers[1], atol=job.agreement, err_msg=job.work)
        if ours + theirs < _LONG_MILLISECONDS:
            ours, theirs = medians(*sides, rounds=3 if ours + theirs > 1_000 else 9)
        yield Ratio(job.work, ours, job.beside, theirs, job.at_most)
        if job.has_memory:
            yield Ratio("The same: memory", added_megabytes(job.ours), job.beside, added_megabytes(job.theirs), 2, "MB")


def command() -> Iterator[Ratio]:
    """From the start of Python to the last line of output."""
    with TemporaryDirectory() as folder:
        for rows in (5_000, 200_000):
            (path := Path(folder) / "table.csv").write_bytes(_file("CSV", rows))
            commands = (["-m", "plaviz", "run", path, "--models=perceptron", "--epochs=10"], ["-c", _SCRIPT, path])
            sides = (timed(partial(run, [sys.executable, *each], check=True, capture_output=True)) for each in commands)
            ours, theirs = medians(*sides, rounds=3)
            yield Ratio(f"`plaviz run` on a CSV file: {rows:,} × 20", ours, "a script", theirs, at_most=1)
