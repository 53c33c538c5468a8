"""The linear SVM's α, from its weights."""

import numpy as np
from scipy import sparse
from scipy.optimize import lsq_linear
from scipy.sparse.linalg import lsmr

from plaviz.learn.arithmetic import Examples, Floats

_MAX_FOR_THE_EXACT_METHOD = 500
_NEARLY_WITHIN = 1e-3


def dual_weights(examples: Examples, weights: Floats, c: float, has_bias: bool, width: float) -> Floats:
    """Each example's α·y. Outside the margin α is 0, and inside it is C. Those within `width` of it make up w.

    Where more examples lie on the margin than w needs, α isn't unique, and this is one of the optimal ones.
    """
    X, y = examples.matrix, examples.y
    margins = y * (X @ weights[1:] + weights[0])
    is_on, most = np.abs(margins - 1) <= width, c * examples.costs
    alphas = np.where((margins < 1) & ~is_on, most, 0.0)
    if not is_on.any():
        return alphas * y + 0.0
    missing = np.append(-(alphas @ y) * has_bias, weights[1:] - (alphas * y) @ X)  # Σ α·y = 0, and Σ α·y·x = w
    on = sparse.hstack([np.full((is_on.sum(), 1), float(has_bias)), sparse.csr_array(X[is_on])], format="csr")
    sizes = abs(on).max(axis=0).toarray().ravel()
    sizes[sizes == 0] = np.inf  # these examples have no say in such a weight
    system = sparse.diags_array(1 / sizes) @ on.T @ sparse.diags_array(y[is_on])
    if unit := np.abs(missing / sizes).max():
        alphas[is_on] = unit * _within_bounds(system, missing / sizes / unit, most[is_on] / unit)
    return alphas * y + 0.0


def _within_bounds(system: sparse.csr_array, wanted: Floats, most: Floats) -> Floats:
    """The least-squares solution between 0 and `most`."""
    if len(most) <= _MAX_FOR_THE_EXACT_METHOD:
        is_used = np.diff(system.tocsr().indptr) > 0
        return lsq_linear(system.tocsr()[is_used].toarray(), wanted[is_used], (0, most), "bvls").x
    free = lsmr(system, wanted, atol=1e-10, btol=1e-10)[0]
    if np.abs(free.clip(0, most) - free).max() <= _NEARLY_WITHIN * free.max():
        return free.clip(0, most)
    return lsq_linear(system, wanted, (0, most)).x
