"""When compiled code stands in for the plain definitions. The results are the same either way."""

import sys
from importlib import import_module

import numpy as np

from plaviz.learn import arithmetic
from plaviz.learn.arithmetic import Examples, Floats, Integers, Matrix, Tie, misclassified
from plaviz.learn.compiled.fingerprints import is_unedited

_KERNELS = "plaviz.learn.compiled.kernels"
_PLAIN_PRODUCTS = 3 * 10**7  # about what NumPy does while numba would only be loading
PRODUCTS_PER_VISIT = 2_000  # what a visit costs in Python, in that measure
PRODUCTS_PER_RUN = 3 * 10**6


def is_worth_compiling(products: float) -> bool:
    """Small work doesn't wait for a compiler."""
    if products > _PLAIN_PRODUCTS:
        load()
    return is_loaded()


def is_loaded() -> bool:
    return _KERNELS in sys.modules


def load() -> None:
    import_module(_KERNELS)


def scores(X: Matrix, weights: Floats) -> Floats:
    if is_unedited(arithmetic.scores) and is_worth_compiling(X.size * weights[..., 0].size):
        from plaviz.learn.compiled import kernels

        return kernels.scores(X, weights)
    return arithmetic.scores(X, weights)


def count_errors(examples: Examples, many_weights: Floats, tie: Tie) -> Integers:
    if is_unedited(misclassified) and is_worth_compiling(examples.matrix.size * many_weights[..., 0].size):
        from plaviz.learn.compiled import kernels

        return kernels.count_errors(examples, many_weights, tie)
    batches = np.array_split(many_weights, 1 + len(examples) * many_weights[..., 0].size // 2**20)
    return np.concatenate([misclassified(examples, batch, tie).sum(axis=-1) for batch in batches])
