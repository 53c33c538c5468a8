"""Kernels. A kernel model's features are K(xᵢ, x) for its training examples, so it is still weights times features."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import prod
from typing import Any, Literal, Self

import numpy as np
from scipy.spatial.distance import cdist

from plaviz.errors import InputError, NoAnswer
from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.learner import Option
from plaviz.learn.task import Note
from plaviz.words import exact

MAX_KERNEL_EXAMPLES = 10_000  # their kernel matrix takes 800 MB
_LARGEST_VALUE = 1e100
_BLOCK_VALUES = 2**16
_MAX_VALUES = 2 * 10**8
_JUDGED_EXAMPLES = 500
_MIN_TO_JUDGE = 20
_OUT_OF_REACH = 4  # exp(−4) is 0.02
_SPLITTER = 2.0**12 + 1


@dataclass(frozen=True)
class Kernel:
    kind: Literal["rbf", "polynomial", "linear"]
    gamma: float
    degree: int

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        return cls(options["kernel"], options["gamma"], options["kernel_degree"])

    def __call__(self, A: Floats, B: Floats) -> Floats:
        """K(a, b), with a row for each a.

        The last 12 bits are rounded off. They differ between machines, and in the browser, and would decide ties.
        """
        with np.errstate(over="ignore", invalid="ignore"):
            if self.kind == "rbf":
                values = np.exp(-self.gamma * cdist(A, B, "sqeuclidean"))
            else:
                values = A @ B.T if self.kind == "linear" else (1 + self.gamma * (A @ B.T)) ** self.degree
            spread = _SPLITTER * values
            return spread - (spread - values)

    def require_workable(self, X: Floats) -> None:
        """No value is larger than the longest example's with itself."""
        if len(X) > MAX_KERNEL_EXAMPLES:
            raise NoAnswer(f"It takes up to {MAX_KERNEL_EXAMPLES:,} training examples, not {len(X):,}. Use fewer.")
        longest = X[[np.linalg.norm(X, axis=1).argmax()]]
        if not self(longest, longest).item() < _LARGEST_VALUE:
            raise NoAnswer("The kernel's values pass 10¹⁰⁰. Scale the features, or lower γ or the kernel's degree.")

    def notes_on(self, X: Floats) -> list[Note]:
        """Warn if γ is so large that no example reaches another, as γ = 1 is with many features."""
        if self.kind != "rbf" or len(X) < _MIN_TO_JUDGE:
            return []
        distances = cdist(X[:_JUDGED_EXAMPLES], X, "sqeuclidean")
        if self.gamma * np.median(np.partition(distances, 1, axis=1)[:, 1]) < _OUT_OF_REACH:
            return []
        headline = "The kernel is so narrow that examples hardly reach their nearest neighbours."
        return [Note(headline, f"New examples then get little but the bias. Try γ = {2 / distances.mean():.1g}.")]


def _blocks(rows: int, width: int) -> list[slice]:
    """A few rows of kernel values at a time, which stay in the processor's cache from one operation to the next."""
    height = max(8, _BLOCK_VALUES // max(1, width))
    return [slice(first, first + height) for first in range(0, rows, height)]


def kernel_matrix(X: Floats, fit_intercept: bool, kernel: Kernel) -> Floats:
    """Each training example's features: a 1 for the bias, or a 0, and then its K with every training example."""
    matrix = np.full((len(X), 1 + len(X)), float(fit_intercept))
    for rows in _blocks(len(X), len(X)):
        matrix[rows, 1:] = kernel(X[rows], X)
    return matrix


@dataclass(frozen=True, eq=False)
class Remembered:
    """The training examples whose α is not always 0. The model has a weight for each of these alone."""

    kernel: Kernel
    rows: Integers
    X: Floats
    _latest: list[tuple[Floats, Floats]] = field(default_factory=list)

    def __reduce__(self) -> tuple[Any, ...]:
        return Remembered, (self.kernel, self.rows, self.X)

    def features_of(self, X: Floats) -> Floats:
        """A screen asks many times for those of the training, the test and the drawn examples, so three are kept."""
        found = next((features for examples, features in self._latest if examples is X), None)
        found = self._computed_features(X) if found is None else found
        self._latest[:] = [*[each for each in self._latest if each[0] is not X][-2:], (X, found)]
        return found

    def in_parts(self, X: Floats) -> list[Floats]:
        """Any number of rows, cut so that their features are within the limits."""
        parts = 1 + len(X) * len(self.X) // _MAX_VALUES
        return [X] if parts == 1 else np.array_split(X, 10 * parts)

    def _computed_features(self, X: Floats) -> Floats:
        if len(X) * len(self.X) > _MAX_VALUES:
            raise InputError(
                f"Scoring {len(X):,} examples by the {len(self.X):,} that a kernel model remembers is past the limit "
                f"of {_MAX_VALUES:,} kernel values. Use fewer examples."
            )
        features = np.empty((len(X), len(self.X)), order="F")  # scores are summed column by column
        for columns in _blocks(len(self.X), len(X)):
            features[:, columns] = self.kernel(self.X[columns], X).T
        return features

    def weighted_sums(self, X: Floats, weights: Floats) -> Floats:
        """`features_of(X) @ weights`, without holding all those features at once."""
        blocks = _blocks(len(self.X), len(X))
        return sum((weights[rows] @ self.kernel(self.X[rows], X) for rows in blocks), np.zeros(len(X)))

    def products(self, weights: Floats, training_X: Floats) -> Floats:
        """w·w′ in the kernel's space, for each two rows of weights. There may be a stack of such rows."""
        dual = weights[..., 1:]
        scores = dual.reshape(prod(dual.shape[:-1]), len(self.X)) @ self.features_of(training_X).T
        return scores[:, self.rows].reshape(dual.shape) @ np.swapaxes(dual, -1, -2)


def _remark(options: Mapping[str, Any]) -> str:
    gamma = f"γ = {exact(options['gamma'])}"
    return {"rbf": f"RBF, {gamma}", "polynomial": f"Q = {options['kernel_degree']}, {gamma}"}.get(
        options["kernel"], "linear"
    )


KERNEL_OPTIONS = {
    "kernel": Option(
        "rbf",
        "Kernel",
        "How alike two examples are. RBF: exp(−γ‖x − x′‖²). Polynomial: (1 + γ x·x′) to the power Q. Linear: x·x′.",
        values=Literal["rbf", "polynomial", "linear"],
        titles={"rbf": "RBF"},
        remark=_remark,
    ),
    "gamma": Option(
        1.0,
        "The kernel's γ",
        "With the RBF kernel, a larger γ makes each example count only nearer by.",
        least=1e-9,
        most=1e9,
        step="factor",
        slider=(1e-3, 1_000, "factor"),
        acts=lambda options: options["kernel"] != "linear",
        symbol="γ",
    ),
    "kernel_degree": Option(
        2,
        "The kernel's degree",
        "The power Q of the polynomial kernel.",
        least=1,
        most=20,
        slider=(1, 10, 1),
        acts=lambda options: options["kernel"] == "polynomial",
        symbol="Q",
    ),
}
