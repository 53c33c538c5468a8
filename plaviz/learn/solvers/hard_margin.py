"""The hard margin. It is the soft one for any C so large that no example is left inside."""

from collections.abc import Callable

from plaviz.learn.arithmetic import Floats
from plaviz.learn.task import NoAnswer

SECONDS_TO_DECIDE = 5
NOT_SEPARABLE = "A hard margin needs a boundary that separates the training examples, and none does. Choose a finite C."
_LARGE_CS = (1e2, 1e4, 1e6, 1e8, 1e10, 1e12, 1e16, 1e20)
_ON_THE_MARGIN = 1 - 1e-4


def with_hard_margin(soft_margin: Callable[[float], tuple[Floats, Floats]]) -> Floats:
    """`soft_margin` gives the weights for a C, and each example's y·s."""
    for c in _LARGE_CS:
        weights, margins = soft_margin(c)
        if margins.min() >= _ON_THE_MARGIN:
            return weights / min(1.0, margins.min())
    raise NoAnswer(
        "If a boundary separates the training examples, its margin is too thin to compute. Choose a finite C."
    )
