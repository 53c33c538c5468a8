"""Calling scikit-learn and Clarabel. Whether they have converged is for our own checks to say."""

import warnings
from typing import Any, TypeVar

import clarabel
from scipy import sparse
from scipy.linalg import LinAlgWarning
from sklearn.base import BaseEstimator
from sklearn.svm import SVC

from plaviz.learn.arithmetic import Examples, Floats

_Model = TypeVar("_Model", bound=BaseEstimator)

_CACHE_MEGABYTES = 500  # room for all the kernel's values on the most examples, so that none is computed twice


def fit_quietly(model: _Model, X: Floats, y: Floats, sample_weight: Floats | None = None) -> _Model:
    """Meanwhile other threads miss these warnings as well. Every `fit` changes the filters like this itself."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", LinAlgWarning)
        warnings.filterwarnings("ignore", category=UserWarning, module="sklearn")  # its ConvergenceWarning is one
        model.fit(X, y, sample_weight=sample_weight)
    return model


def fit_libsvm(examples: Examples, most_steps: int, **options: Any) -> SVC:
    """Without `most_steps` it may run for hours on features that aren't scaled."""
    model = SVC(max_iter=most_steps, cache_size=_CACHE_MEGABYTES, **options)
    return fit_quietly(model, examples.X, examples.y, examples.unequal_costs)


def solve_quadratic_program(
    P: sparse.csc_array,
    q: Floats,
    A: sparse.csc_array,
    b: Floats,
    *,
    aim: float,
    equalities: int = 0,
    rescale: bool = True,
) -> Any:
    """The minimum of ½ xᵀPx + q·x with Ax ≤ b, where the first rows are `equalities`. P is upper triangular."""
    options = clarabel.DefaultSettings()
    options.verbose, options.max_threads, options.equilibrate_enable = False, 1, rescale
    options.tol_gap_abs = options.tol_gap_rel = options.tol_feas = options.static_regularization_constant = aim
    cones = [clarabel.ZeroConeT(equalities), clarabel.NonnegativeConeT(len(b) - equalities)]
    return clarabel.DefaultSolver(P, q, A, b, cones, options).solve()
