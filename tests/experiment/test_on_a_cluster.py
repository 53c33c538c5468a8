"""`plaviz.evaluate` on Dask's worker processes, through joblib."""

import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster, get_task_stream
from sklearn.linear_model import Perceptron

import plaviz

X = np.random.default_rng(0).normal(size=(90, 3))


@pytest.fixture(scope="module")
def client():
    # Even without a dashboard the scheduler opens an HTTP port, and by default a fixed one.
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **local) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def fits_here(monkeypatch):
    """Every fold fits scikit-learn's perceptron. Only those in this process are listed."""
    fits, fit = [], Perceptron.fit

    def listed_fit(model, *arguments, **options):
        fits.extend([model] * (model not in fits))
        return fit(model, *arguments, **options)

    monkeypatch.setattr(Perceptron, "fit", listed_fit)
    return fits


@pytest.mark.parametrize(
    "arguments",
    [
        {"settings": "credit-approval", "epochs": 7, "folds": 4, "repeats": 2},
        {"dataset": "blobs", "order": "random-mistake", "epochs": 7, "folds": 0, "repeats": 8},
        {"table": (X, X[:, 0] > X[:, 1] ** 2), "degree": 2, "models": ["svm"], "folds": 8},
    ],
    ids=["a bundled table", "new examples in each repeat", "the caller's table"],
)
def test_the_workers_do_the_training_and_the_results_are_equal(client, fits_here, arguments):
    with get_task_stream(client) as tasks, joblib.parallel_config(backend="dask"):
        on_the_cluster = plaviz.evaluate(**arguments)
    assert fits_here == []
    assert {task["worker"] for task in tasks.data} == set(client.nthreads())

    assert on_the_cluster.to_dict() == plaviz.evaluate(**arguments).to_dict()
    assert len(fits_here) == 8
