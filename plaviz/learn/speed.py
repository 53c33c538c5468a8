"""When the compiled code in fast.py stands in for the plain definitions. The results are the same either way."""

import sys
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats, Integers, Tie, misclassified

# The definitions that fast.py was last held equal to. Once one of them is edited, only the plain code runs.
_DEFINITIONS = ("arithmetic", "averaged", "multiclass", "perceptron", "pocket", "visits")
FINGERPRINT = "34f0232bedadc509"

_FAST = "plaviz.learn.fast"
_PLAIN_PRODUCTS = 3 * 10**7  # about what NumPy does while numba would only be loading
PRODUCTS_PER_VISIT = 2_000  # what a visit costs in Python, in that measure
PRODUCTS_PER_RUN = 3 * 10**6


@cache
def fingerprint() -> str:
    texts = [Path(__file__).with_name(f"{name}.py").read_text(encoding="utf-8") for name in _DEFINITIONS]
    return sha256("".join(text.partition("\nLEARNER =")[0] for text in texts).encode()).hexdigest()[:16]


def can_use_compiled() -> bool:
    return fingerprint() == FINGERPRINT


def use_compiled(products: float) -> bool:
    """Whether to use fast.py for this much work. Small work doesn't wait for a compiler."""
    if not can_use_compiled() or (products <= _PLAIN_PRODUCTS and _FAST not in sys.modules):
        return False
    import_module(_FAST)
    return True


def count_errors(examples: Examples, many_weights: Floats, tie: Tie) -> Integers:
    if use_compiled(len(examples) * many_weights.size):
        from plaviz.learn import fast

        return fast.count_errors(examples, many_weights, tie)
    batches = np.array_split(many_weights, 1 + len(examples) * many_weights[..., 0].size // 2**20)
    return np.concatenate([misclassified(examples, batch, tie).sum(axis=-1) for batch in batches])
