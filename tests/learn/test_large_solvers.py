"""The methods for large tables, against the exact ones for small tables and against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from plaviz.learn.arithmetic import Examples
from plaviz.learn.learners import logistic
from plaviz.learn.solvers import hinge
from plaviz.learn.solvers.fast_path import fast_path
from plaviz.learn.solvers.losses import CrossEntropy
from plaviz.learn.solvers.multipliers import dual_weights
from plaviz.learn.task import Task


def task_of(rows, columns, classes=2, stored=1.0, **more):
    """The columns are correlated and off centre, and the first is rare and large."""
    random = np.random.RandomState(rows)
    X = (random.normal(1, size=(rows, columns)) + random.normal(size=(rows, 1))) * (random.rand(rows, columns) < stored)
    X[:, 0] = 30 * (np.arange(rows) < 3)
    y = ((X - X.mean(axis=0)) @ random.normal(size=(columns, classes)) + random.normal(size=(rows, classes))).argmax(1)
    examples = Examples(X if stored == 1 else sparse.csr_array(X), 2.0 * y - 1 if classes == 2 else 1.0 * y, classes)
    return Task(examples, np.zeros((examples.rows_of_weights, columns + 1)), random, **more)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize(
    "shape", [(40_000, 6), (2_000, 30), (80, 400), (600, 900, 2, 0.02), (1_500, 20, 4), (400, 500, 3, 0.05)], ids=str
)
def test_newton_cg_finds_scikit_learns_optimum(shape, fit_intercept):
    task = task_of(*shape, fit_intercept=fit_intercept)
    weights = fast_path(task, logistic._LOSS if task.examples.classes == 2 else CrossEntropy(""), 0.5)
    model = LogisticRegression(C=2, solver="newton-cg", tol=1e-10, fit_intercept=fit_intercept)
    model.fit(task.examples.matrix, task.y)
    np.testing.assert_allclose(weights[:, 1:], model.coef_, atol=5e-3)


@pytest.mark.parametrize("c", [0.001, 1, 1_000])
@pytest.mark.parametrize("variant", ["plain", "no bias", "costs"])
@pytest.mark.parametrize("shape", [(500, 8), (60, 150), (150, 300, 2, 0.05)], ids=str)
def test_the_augmented_lagrangian_finds_clarabels_optimum(shape, variant, c):
    task = task_of(*shape, fit_intercept=variant != "no bias")
    if variant == "costs":
        task = replace(task, examples=replace(task.examples, unequal_costs=np.where(task.y > 0, 3.0, 0.5)))
    found, exact = hinge._fast_path(task, c), hinge._by_clarabel(task, c)
    np.testing.assert_allclose(found[1:], exact[1:], atol=1e-4 * np.abs(exact).max())
    assert hinge._objective(task, c, found) == pytest.approx(hinge._objective(task, c, exact), rel=1e-5)


def test_the_multipliers_of_many_support_vectors_make_up_w():
    task = task_of(1_200, 3_000, stored=0.01)
    weights = hinge.minimise_hinge(task, 1.0)
    signed = dual_weights(task.examples, weights, 1.0, has_bias=True, width=1e-4)
    assert np.count_nonzero(signed) > 500
    np.testing.assert_allclose(signed @ task.examples.matrix, weights[1:], atol=1e-4)
