"""The variants of the perceptron rule, and the random choices that they make."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Literal

import numpy as np

from plaviz.errors import InputError
from plaviz.learn.arithmetic import Floats, Integers, Tie

Order = Literal["cyclic", "shuffle", "random", "random-mistake"]
Start = Literal["zeros", "random"]
Check = Literal["update", "epoch", "ratchet"]

DRAW_RANGE = 2**31
_LARGEST_STEP = 10**6


@dataclass(frozen=True)
class Rule:
    eta: float = 1.0
    epochs: int = 100
    order: Order = "cyclic"
    start: Start | tuple[float, ...] = "zeros"
    tie: Tie = "positive"
    bias: bool = True
    max_updates: int | None = None


@dataclass(frozen=True, eq=False)
class Origin:
    """Where training starts. Weights are kept in multiples of `unit`, and eta is `step` units.

    The unit is normally eta itself. Adding 0.1 ten times doesn't give 1 in floating point, so steps
    of eta would make eta seem to matter from a zero start, where it can't.
    """

    weights: Floats
    unit: float
    step: float = 1.0


def choose_origin(rule: Rule, n_features: int, random: np.random.RandomState) -> Origin:
    if isinstance(rule.start, tuple):
        origin = _typed_origin(_with_bias(rule.start, rule.bias, n_features), rule.eta)
    elif rule.start == "random":
        origin = Origin(random.uniform(-0.5, 0.5, n_features + 1) / rule.eta, rule.eta)
    else:
        origin = Origin(np.zeros(n_features + 1), rule.eta)
    if not rule.bias:
        origin.weights[0] = 0.0
    return origin


def _with_bias(typed: tuple[float, ...], learns_bias: bool, n_features: int) -> tuple[float, ...]:
    if not learns_bias and len(typed) == n_features:
        return (0.0, *typed)
    if len(typed) != n_features + 1:
        raise InputError(
            f"There are {len(typed)} start weights, but {n_features + 1} are needed: the bias, then one "
            "for each feature. Change or clear the start weights."
        )
    if typed[0] and not learns_bias:
        raise InputError("The first start weight is the bias, but no bias is learned. Make it 0, or learn a bias.")
    return typed


def _typed_origin(typed: tuple[float, ...], eta: float) -> Origin:
    """Pick a unit in which the typed decimals and eta are whole numbers, so that a tie on paper is a tie."""
    exact_eta = Fraction(str(eta))
    in_etas = [Fraction(str(weight)) / exact_eta for weight in typed]
    step = lcm(*(weight.denominator for weight in in_etas))
    if step > _LARGEST_STEP:
        step = 1
    return Origin(np.array([float(weight * step) for weight in in_etas]), float(exact_eta / step), step)


def draw_epochs(order: Order, n_rows: int, epochs: int, random: np.random.RandomState) -> Integers:
    """The rows to visit, one line for each epoch; `cyclic` has a single line for all of them.

    Which rows are wrong isn't known yet, so `random-mistake` gets numbers below DRAW_RANGE instead.
    """
    if order == "cyclic":
        return np.arange(n_rows, dtype=np.int64)[np.newaxis]
    if order == "shuffle":
        return np.array([random.permutation(n_rows) for _ in range(epochs)], dtype=np.int64)
    return random.randint(n_rows if order == "random" else DRAW_RANGE, size=(epochs, n_rows), dtype=np.int64)
