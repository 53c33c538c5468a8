"""`fit` beside other perceptrons, once their weights have been checked equal."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from joblib import parallel_config
from mlxtend.classifier import Perceptron as MlxtendPerceptron
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Perceptron as SklearnPerceptron
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

from benchmarks.ratios import Ratio, medians, timed
from plaviz import Perceptron, Pocket, Settings
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.learn.arithmetic import Floats
from plaviz.presets import PRESETS


def fit() -> Iterator[Ratio]:
    crx = Runner().prepared(PRESETS["credit-approval"].settings).train
    sonar = Runner().prepared(Settings(dataset="sonar", scale="none", test_size=0)).train
    digits = Runner().prepared(PRESETS["digits"].settings.change(test_size=0)).train
    random = np.random.RandomState(0)
    X, target = random.normal(size=(100_000, 50)), random.normal(size=50)
    y = np.where((X @ target > 0) != (random.uniform(size=len(X)) < 0.05), 1, -1)

    yield _beside_sklearn("crx, 100 epochs", crx.X, crx.y, 100, at_most=1 / 2)
    yield _beside_sklearn("sonar, 10,000 epochs", sonar.X, sonar.y, 10_000, at_most=1 / 2)
    yield _beside_sklearn("ten digits, one against the rest, 100 epochs", digits.X, digits.y, 100, at_most=1 / 2)
    yield (large := _beside_sklearn("100,000 × 50, 10 epochs", X, y, 10, at_most=1 / 1.5))
    ours, products = medians(
        timed(partial(Perceptron(epochs=10, tie="mistake").fit, X, y)),
        timed(lambda: [X @ target for _ in range(10)]),
        rounds=21,
    )
    yield Ratio(large.work, ours, "ten `X @ w`", products)
    yield from _pocket(crx.X, crx.y, 100)


def _weights(model: Any) -> Floats:
    return np.append(model.intercept_, model.coef_)


def _beside_sklearn(name: str, X: Floats, y: Floats, epochs: int, at_most: float) -> Ratio:
    models = Perceptron(epochs=epochs, tie="mistake"), SklearnPerceptron(max_iter=epochs, shuffle=False, tol=None)
    np.testing.assert_array_equal(*(_weights(model.fit(X, y)) for model in models))
    assert models[0].n_iter_ == models[1].n_iter_ == epochs
    ours, theirs = medians(*(timed(partial(model.fit, X, y)) for model in models), rounds=21)
    return Ratio(f"`Perceptron.fit`: {name}", ours, "scikit-learn", theirs, at_most)


def _pocket(X: Floats, y: Floats, epochs: int) -> Iterator[Ratio]:
    work, pocket = f"`Pocket.fit`: crx, {epochs} epochs", Pocket(epochs=epochs, tie="mistake")
    np.testing.assert_array_equal(_weights(pocket.fit(X, y)), _numpy_pocket(X, y, epochs))
    plain = SklearnPerceptron(max_iter=epochs, shuffle=False, tol=None)
    ours, theirs = medians(timed(partial(pocket.fit, X, y)), timed(partial(plain.fit, X, y)), rounds=21)
    yield Ratio(work, ours, "scikit-learn's plain perceptron", theirs, at_most=1)

    # mlxtend always shuffles and starts at random, so its weights can't be compared.
    mlxtend = partial(MlxtendPerceptron(epochs=epochs, random_seed=0).fit, X, (y > 0).astype(int))
    fits = partial(pocket.fit, X, y), mlxtend, partial(_numpy_pocket, X, y, epochs)
    ours, by_mlxtend, by_numpy = medians(*map(timed, fits), rounds=3)
    yield Ratio(work, ours, "mlxtend's plain perceptron", by_mlxtend)
    yield Ratio(work, ours, "a NumPy pocket loop", by_numpy)


def _numpy_pocket(X: Floats, y: Floats, epochs: int) -> Floats:
    signed = y[:, np.newaxis] * np.column_stack([np.ones(len(X)), X])
    weights = best = np.zeros(signed.shape[1])
    fewest = len(X)
    for _ in range(epochs):
        for row in signed:
            if row @ weights <= 0:
                weights = weights + row
                if (errors := np.count_nonzero(signed @ weights <= 0)) < fewest:
                    best, fewest = weights, errors
    return best


def folds() -> Iterator[Ratio]:
    settings = PRESETS["credit-approval"].settings.change(folds=10, repeats=3)
    work = "Evaluate's six models: crx, 10 folds × 3 repeats"

    def on_all_cores(**changes: int) -> None:
        evaluate(Runner(), settings.change(**changes))

    def on_one_core(**changes: int) -> None:
        with parallel_config(n_jobs=1):
            on_all_cores(**changes)

    ours, theirs = medians(timed(on_all_cores), timed(_cross_val_score(settings)), rounds=5)
    yield Ratio(work, ours, "`cross_val_score` of scikit-learn's perceptron alone", theirs, at_most=0.4)
    for name, changes in (("10 folds × 80 repeats", {"repeats": 80}), ("10,000 epochs", {"epochs": 10_000})):
        both, one = medians(*(timed(partial(each, **changes)) for each in (on_all_cores, on_one_core)), rounds=3)
        yield Ratio(f"Evaluate on all cores: crx, {name}", both, "one core", one, at_most=0.7)


def _cross_val_score(settings: Settings) -> Callable[[], Floats]:
    """The same preprocessing as a pipeline, on as many folds."""
    problem = Runner().problem(settings)
    table = problem.source.table[list(settings.features or ())]
    numbers = list(table.select_dtypes("number"))
    categories = [name for name in table if name not in numbers]
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    preprocessing = make_column_transformer(
        (make_pipeline(SimpleImputer(), MinMaxScaler()), numbers),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), one_hot), categories),
    )
    pipeline = make_pipeline(preprocessing, SklearnPerceptron(max_iter=settings.epochs, random_state=settings.seed))
    splitter = RepeatedStratifiedKFold(n_splits=settings.folds, n_repeats=settings.repeats, random_state=settings.seed)
    return partial(cross_val_score, pipeline, table, problem.y, cv=splitter, error_score="raise")
