"""The linear SVM's α, from its weights."""

import numpy as np
from scipy.optimize import lsq_linear

from plaviz.learn.arithmetic import Examples, Floats

_MOST_FOR_THE_EXACT_METHOD = 500


def dual_weights(examples: Examples, weights: Floats, c: float, has_bias: bool, width: float) -> Floats:
    """Each example's α·y. Outside the margin α is 0, and inside it is C. Those within `width` of it make up w.

    Where more examples lie on the margin than w needs, α isn't unique, and this is one of the optimal ones.
    """
    margins = examples.y * (examples.X @ weights[1:] + weights[0])
    is_on, most = np.abs(margins - 1) <= width, c * examples.costs
    alphas = np.where((margins < 1) & ~is_on, most, 0.0)
    signed = np.vstack([examples.y * has_bias, examples.X.T * examples.y])  # Σ α·y = 0, and Σ α·y·x = w
    sizes = np.abs(signed).max(axis=1, keepdims=True)
    sizes[sizes == 0] = 1
    missing = (np.append(0, weights[1:]) - signed @ alphas) / sizes[:, 0]
    if is_on.any() and (unit := np.abs(missing).max()):
        method = "bvls" if is_on.sum() <= _MOST_FOR_THE_EXACT_METHOD else "trf"
        alphas[is_on] = unit * lsq_linear(signed[:, is_on] / sizes, missing / unit, (0, most[is_on] / unit), method).x
    return alphas * examples.y + 0.0
