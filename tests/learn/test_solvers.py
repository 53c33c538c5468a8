"""The solvers return the optimum of their objective whatever the features' units, or say that they have none."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize

import plaviz
from plaviz.api.result import run_of

INPUTS = Path(__file__).parent / "inputs"
RAW = {"scale": "none", "test_size": 0}
LOSSES = {
    "svm": lambda margins: np.maximum(0, 1 - margins),
    "logistic": lambda margins: np.logaddexp(0, -margins),
    "least-squares": lambda margins: (1 - margins) ** 2 / 2 / len(margins),
}


def objective(name, X, y, bias, weights):
    """The scores are worked out in fractions, so that rounding can't flatter large features."""
    exact = [Fraction(each) for each in weights]
    scores = [float(sum(map(Fraction.__mul__, exact, map(Fraction, x)), Fraction(bias))) for x in X.tolist()]
    return LOSSES[name](y * scores).sum() + (name != "least-squares") * weights @ weights / 2


def solved(source, name, **changes):
    result = plaviz.run(source, models=[name], **changes)
    model, examples = result.models[name], run_of(result).data.train
    return model.train_errors, objective(name, examples.X, examples.y, model.bias, model.weights)


@pytest.mark.parametrize(
    ("source", "name", "changes", "errors", "optimum"),
    [
        ("iris-overlap", "svm", {"degree": 6}, 1, 4.15),
        ("crx", "svm", {"scale": "none"}, 71, 144.5),
        (INPUTS / "logistic_large_column.csv", "logistic", RAW, 4, 12.55),
        (INPUTS / "least_squares_degree3.csv", "least-squares", RAW | {"degree": 3}, 4, 0.1618),
    ],
)
def test_known_optima(source, name, changes, errors, optimum):
    assert solved(source, name, **changes) == (errors, pytest.approx(optimum, rel=1e-3))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["svm", "logistic"])
@pytest.mark.parametrize(("preset", "degrees"), [("iris-overlap", [1, 3, 6, 8, 10]), ("rings-overlap", [3, 8])])
def test_more_features_never_raise_the_objective(name, preset, degrees):
    errors, objectives = zip(*(solved(preset, name, degree=degree) for degree in degrees), strict=True)
    assert errors[-1] == 0
    assert list(objectives) == sorted(objectives, reverse=True)


def independent_optimum(name, Z, y, units):
    """By SciPy's general minimisers, on the features as they were before they got their units and offsets."""
    A, penalty = y[:, np.newaxis] * np.column_stack([np.ones(len(Z)), Z]), np.append(0, units**-2.0)
    if name == "least-squares":
        return LOSSES[name](A @ np.linalg.lstsq(A, np.ones(len(A)))[0]).sum()
    A, penalty, (n, d) = A / np.sqrt(1 + penalty), penalty / (1 + penalty), A.shape
    if name == "logistic":
        return minimize(lambda v: LOSSES[name](A @ v).sum() + penalty @ v**2 / 2, np.zeros(d), jac="3-point").fun
    with_losses = np.hstack([A, np.eye(n)])
    v = minimize(
        lambda u: (penalty @ u[:d] ** 2 / 2 + u[d:].sum(), np.append(penalty * u[:d], np.ones(n))),
        np.append(np.zeros(d), np.ones(n)),
        jac=True,
        method="SLSQP",
        bounds=[(None, None)] * d + [(0, None)] * n,
        constraints={"type": "ineq", "fun": lambda u: with_losses @ u - 1, "jac": lambda _: with_losses},
        options={"ftol": 1e-12, "maxiter": 500},
    ).x[:d]
    return LOSSES[name](A @ v).sum() + penalty @ v**2 / 2


@pytest.mark.parametrize("name", LOSSES)
@pytest.mark.parametrize("seed", range(25))
def test_units_and_offsets_over_twelve_orders_of_magnitude_change_nothing(name, seed):
    random = np.random.RandomState(seed)
    width = random.randint(2, 6)
    Z = random.normal(size=(40, width))
    y = np.where(Z @ random.normal(size=width) + 2 * random.normal(size=40) > 0, 1.0, -1.0)
    units = 10 ** np.append([-6, 6], random.uniform(-6, 6, width - 2))
    offsets = np.minimum(10 ** random.uniform(-3, 9, width), units * 1e9)
    found = solved(None, name, table=(Z * units + offsets, y), **RAW)[1]
    assert found == pytest.approx(independent_optimum(name, Z, y, units), rel=1e-5)


@pytest.mark.parametrize("shape", [(30, 4), (6, 20)])
def test_of_equal_least_squares_fits_the_shortest_is_taken(shape):
    random = np.random.RandomState(0)
    X, y = random.normal(size=shape), np.resize([1.0, -1.0], shape[0])
    X = np.column_stack([X, 3 * X[:, 0], 1 - X[:, 1]])
    model = plaviz.run(table=(X, y), models=["least-squares"], **RAW).models["least-squares"]
    assert [model.bias, *model.weights] == pytest.approx(np.linalg.pinv(np.insert(X, 0, 1, axis=1), rcond=1e-10) @ y)


@pytest.mark.parametrize("name", LOSSES)
def test_on_xor_rounding_draws_no_boundary(name):
    model = plaviz.run("xor", models=[name]).models[name]
    assert [model.bias, *model.weights] == [0, 0, 0]


@pytest.mark.parametrize("name", ["svm", "logistic"])
def test_the_methods_for_large_tables_agree_with_those_for_small_ones(name, monkeypatch):
    monkeypatch.setattr("plaviz.learn.solvers.hinge._SMALL_WORK", np.inf)
    small = solved("sonar-separable", name)
    monkeypatch.setattr("plaviz.learn.solvers.smooth._LARGEST_FACTORISATION", 0)
    monkeypatch.setattr("plaviz.learn.solvers.hinge._SMALL_WORK", 0)
    monkeypatch.delattr("plaviz.learn.solvers.hinge._by_clarabel")
    assert solved("sonar-separable", name) == pytest.approx(small, rel=1e-4)


@pytest.mark.parametrize(("seconds_apart", "degree"), [(1, 2), (432, 3)])
def test_a_curve_that_an_offset_has_drowned_is_not_passed_off_as_a_dependency(seconds_apart, degree):
    table = 1.7e9 + seconds_apart * np.arange(200.0)[:, np.newaxis], np.arange(200) // 50 % 2
    with pytest.raises(plaviz.InputError, match="beyond the computer's 16 digits"):
        plaviz.run(table=table, models=["least-squares"], degree=degree, **RAW)


def test_unix_times_that_truly_depend_on_each_other_are_fitted():
    random = np.random.RandomState(0)
    start, length = 1.7e9 + random.randint(86_400, size=50), random.randint(600, size=50)
    y = length + 200 * random.normal(size=50) > 300
    tables = [(np.column_stack(columns), y) for columns in ([start, length], [start, length, start + length])]
    without, with_the_end = (solved(None, "least-squares", table=table, **RAW) for table in tables)
    assert with_the_end == pytest.approx(without)
