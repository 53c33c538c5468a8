"""Smooth losses, as the solvers need them: functions of the scores, which have a column for each row of weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp, softmax

from plaviz.learn.arithmetic import Examples, Floats


@dataclass(frozen=True)
class MarginLoss:
    """A loss for two classes, given as functions of the margin y·s."""

    of_margin: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    second_derivative: Callable[[Floats], Floats]
    no_minimum: str = ""  # what to say if it has none on separable examples
    is_quadratic: bool = False

    def total(self, examples: Examples, scores: Floats) -> float:
        return float(np.sum(_costs(examples) * self.of_margin(examples.targets * scores)))

    def gradient(self, examples: Examples, scores: Floats) -> Floats:
        return _costs(examples) * examples.targets * self.slope(examples.targets * scores)

    def curvature(self, examples: Examples, scores: Floats) -> "Curvature":
        return Curvature(_costs(examples) * self.second_derivative(examples.targets * scores), np.zeros_like(scores))


@dataclass(frozen=True)
class CrossEntropy:
    """The loss for many classes: −log of the probability that softmax gives to the actual one."""

    no_minimum: str
    is_quadratic = False

    def total(self, examples: Examples, scores: Floats) -> float:
        return float(np.sum(examples.costs * cross_entropies(examples, scores.T)))

    def gradient(self, examples: Examples, scores: Floats) -> Floats:
        return _costs(examples) * (softmax(scores, axis=1) - (examples.targets > 0))

    def curvature(self, examples: Examples, scores: Floats) -> "Curvature":
        probabilities = softmax(scores, axis=1)
        return Curvature(_costs(examples) * probabilities, np.sqrt(_costs(examples)) * probabilities)


SmoothLoss = MarginLoss | CrossEntropy


def _costs(examples: Examples) -> Floats:
    return examples.costs[:, np.newaxis]


def cross_entropies(examples: Examples, scores: Floats) -> Floats:
    """The examples are the last axis of `scores`, and the classes the one before."""
    return logsumexp(
        scores - scores[..., examples.class_indexes, np.arange(len(examples))][..., np.newaxis, :], axis=-2
    )


@dataclass(frozen=True, eq=False)
class Curvature:
    """Each example's second derivatives by its scores: diag(own) − shared · sharedᵀ."""

    own: Floats
    shared: Floats

    @property
    def diagonal(self) -> Floats:
        return (self.own - self.shared**2).clip(0)

    def times(self, changes: Floats) -> Floats:
        return self.own * changes - self.shared * np.sum(self.shared * changes, axis=1, keepdims=True)

    def hessian(self, features: Floats, rows: np.ndarray, columns: np.ndarray) -> Floats:
        """The Hessian with respect to the weights at these rows and columns."""
        used = features[:, columns]
        mixed = used * self.shared[:, rows]
        hessian = -(mixed.T @ mixed)
        for row in np.unique(rows):
            own = rows == row
            hessian[np.ix_(own, own)] += used[:, own].T @ (used[:, own] * self.own[:, [row]])
        return hessian
