from pathlib import Path

import pandas as pd
import pytest
from sklearn.datasets import load_iris

import plaviz


@pytest.fixture(scope="session")
def overlap():
    """Versicolor (+1) and virginica, with all four features."""
    X, species = load_iris(return_X_y=True)
    return X[50:], 3.0 - 2.0 * species[50:]


@pytest.fixture(scope="session")
def sonar():
    table = pd.read_csv(Path(plaviz.__file__).parent / "data" / "bundled" / "sonar.csv")
    return table.drop(columns="object"), table["object"]


UNITS = {
    "as they are": lambda X: X,
    "standardised": lambda X: (X - X.mean(axis=0)) / X.std(axis=0),
    "a thousandth beside a billion": lambda X: X * ([1e-3, 1e9] * X.shape[1])[: X.shape[1]],
    "one column in billionths": lambda X: X * [1e-9, 1, 1, 1][: X.shape[1]],
    "far from zero": lambda X: X + 1e9,
    "timestamps": lambda X: (X * 10).round() + 1.7e12,
    "tiny": lambda X: X * 1e-80,
}


@pytest.fixture(params=UNITS)
def in_units(request):
    return UNITS[request.param]
