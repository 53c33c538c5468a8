"""How every score is computed: in float64, summing the products from left to right, and adding the bias last.

Training, error counts, pictures and `predict` all score examples this way, so they agree even about an example
that lies on the boundary. Weights are (bias, w1, w2, …): one row for two classes, and a row per class for more.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from plaviz.errors import NoAnswer

Floats = NDArray[np.float64]
Matrix: TypeAlias = Floats | csr_array  # a sparse one has sorted indices
Integers = NDArray[np.signedinteger[Any]]
Tie = Literal["positive", "negative", "mistake"]

# The class that a score of exactly 0 stands for. 0 is neither class, so such an example is always misclassified.
TIE_CLASS: dict[Tie, float] = {"positive": 1.0, "negative": -1.0, "mistake": 0.0}

MAX_DENSE_CELLS = 60_000_000


def dense(matrix: Matrix) -> Floats:
    if isinstance(matrix, np.ndarray):
        return matrix
    if (cells := matrix.shape[0] * matrix.shape[1]) > MAX_DENSE_CELLS:
        raise NoAnswer(
            f"This needs the features with all their zeros: {cells:,} cells, past the limit of {MAX_DENSE_CELLS:,}. "
            "Use fewer words, categories or examples."
        )
    return matrix.toarray()


@dataclass(frozen=True)
class Categorical:
    """The features that one column of categories, or of words, has become."""

    encoding: Literal["one-hot", "dummy", "ordinal", "words"]
    features: tuple[int, ...]
    levels: tuple[tuple[str, float], ...] = ()  # if it is ordinal: each category's name, and the feature's value for it


@dataclass(frozen=True, eq=False)
class Examples:
    matrix: Matrix  # the features, as they are stored
    y: Floats  # −1 or +1 for two classes; 0, 1, 2, … for more
    classes: int = 2
    unequal_costs: Floats | None = None
    categoricals: tuple[Categorical, ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def X(self) -> Floats:
        """The features with all their zeros."""
        return dense(self.matrix)

    @property
    def width(self) -> int:
        return self.matrix.shape[1]

    @property
    def cells(self) -> int:
        """The number of cells, counting the zeros."""
        return len(self) * self.width

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.matrix, np.ndarray)

    @property
    def rows_of_weights(self) -> int:
        return 1 if self.classes == 2 else self.classes

    @cached_property
    def costs(self) -> Floats:
        """How many times each example counts: once, unless the classes are weighted."""
        return np.ones(len(self)) if self.unequal_costs is None else self.unequal_costs

    @cached_property
    def class_indexes(self) -> Integers:
        """Each example's class, counted from 0. Of two classes, the negative is the first."""
        return (self.y > 0 if self.classes == 2 else self.y).astype(np.int64)

    def of_class(self, index: int) -> "Examples":
        return self.take(np.flatnonzero(self.class_indexes == index))

    def take(self, rows: Integers) -> "Examples":
        return Examples(self.matrix[rows], self.y[rows], self.classes)

    @cached_property
    def targets(self) -> Floats:
        """For each example and each row of weights, the sign that its score should have."""
        if self.classes == 2:
            return self.y[:, np.newaxis]
        return np.where(self.y[:, np.newaxis] == np.arange(self.classes), 1.0, -1.0)


def score(x: Floats, weights: Floats) -> float:
    """w·x + b, for an x that begins with the bias's 1. `w @ x` would add in an order that varies by machine."""
    return (x[1:] * weights[1:]).cumsum()[-1] + weights[0]


def is_misclassified(score: Any, label: Any, tie: Tie) -> Any:
    """Whether the score is on the wrong side for the label. It takes single values or arrays."""
    return (label * score < 0) | ((score == 0) & (label != TIE_CLASS[tie]))


def scores(X: Matrix, weights: Floats) -> Floats:
    """The scores of all examples, whose features have no 1 here. The examples are the result's last axis."""
    total = np.zeros((*weights.shape[:-1], X.shape[0]))
    if isinstance(X, np.ndarray):
        for j in range(X.shape[1]):
            total += X[:, j] * weights[..., j + 1, np.newaxis]
    else:  # the zeros add nothing, so the sums are the same
        rows = np.repeat(np.arange(X.shape[0]), np.diff(X.indptr))
        for each in np.ndindex(weights.shape[:-1]):
            np.add.at(total[each], rows, X.data * weights[each][1:][X.indices])
    return total + weights[..., :1]


def predicted_classes(class_scores: Floats, tie: Tie) -> Integers:
    """Class indexes, from the scores under each row of weights.

    Of many classes the highest score wins, and the first of equals. Of two, a prediction has to name one, so under
    the tie rule `mistake` a score of 0 is negative.
    """
    if class_scores.shape[-2] > 1:
        return class_scores.argmax(axis=-2)
    only = class_scores[..., 0, :]
    return (only >= 0 if tie == "positive" else only > 0).astype(np.int64)


def misclassified(examples: Examples, weights: Floats, tie: Tie) -> NDArray[np.bool_]:
    """Which examples the rows of `weights` get wrong. There may be a stack of such weights."""
    return misclassified_by(examples, scores(examples.matrix, weights), tie)


def misclassified_by(examples: Examples, class_scores: Floats, tie: Tie) -> NDArray[np.bool_]:
    if examples.classes == 2:
        return is_misclassified(class_scores[..., 0, :], examples.y, tie)
    return predicted_classes(class_scores, tie) != examples.y
