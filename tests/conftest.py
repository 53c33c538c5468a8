import os
from pathlib import Path

import pytest

# Before NumPy loads. On tables as small as the tests', its threads only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

SLOW = [
    Path(__file__).parent / name
    for name in (
        "browser",
        "ui",
        "homework",
        "api/test_examples.py",
        "api/test_own_learners.py",
        "experiment/test_on_a_cluster.py",
        "learn/test_new_learner.py",
        "learn/test_sparse.py",
    )
]


def pytest_ignore_collect(collection_path, config):
    """The quick tests run without the packages that these import."""
    if config.getoption("markexpr") == "not slow" and collection_path in SLOW:
        return True
    return None


def pytest_itemcollected(item):
    if any(item.path.is_relative_to(path) for path in SLOW):
        item.add_marker(pytest.mark.slow)
