"""Imputation: values for missing cells, from the training examples. The label is never seen here."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from plaviz.data.plan import ColumnPlan
from plaviz.errors import InputError

# These bound the cost of `predict`. A donor is a training row that a tree learns from.
_DONORS_PER_TREE = 5_000
_DONORS_IN_ALL = 500_000
_PREDICTORS = 10
_CATEGORIES = 50


class Imputer:
    """Works on a matrix in which a category is its position among the training examples' categories."""

    def __init__(self, training: NDArray[np.float64], plans: Sequence[ColumnPlan], constants: Sequence[float]):
        self._values = np.array(constants, float)
        strategies = np.array([_simple_strategy(plan) for plan in plans])
        for strategy in set(strategies.tolist()) - {"constant"}:
            columns = strategies == strategy
            chosen = training if columns.all() else training[:, columns]
            self._values[columns] = _STATISTICS[strategy](chosen)
        if len(plans) == 1 and plans[0].fill == "predict":
            raise InputError(
                f"“{plans[0].column}” is the only column in use, so there is nothing to predict its missing "
                "cells from. Impute them another way, or use more columns."
            )
        self._predicted = [j for j, plan in enumerate(plans) if plan.fill == "predict"]
        if self._predicted:
            self._trees = _Trees(training, plans, min(_DONORS_PER_TREE, _DONORS_IN_ALL // len(self._predicted)))

    def fill(self, matrix: NDArray[np.float64]) -> NDArray[np.float64]:
        """The matrix itself, if nothing is missing."""
        if not np.isnan(matrix.sum()):
            return matrix
        missing = np.isnan(matrix)
        filled = np.where(missing, self._values, matrix)
        for j in self._predicted:
            if len(rows := np.flatnonzero(missing[:, j])):
                tree, predictors = self._trees.for_column(j)
                filled[rows, j] = tree.predict(matrix[np.ix_(rows, predictors)])
        return filled


class _RankTree:
    """A small decision tree that sees only the order of each column's values, so that units can't matter.

    On the values themselves, scikit-learn's trees would round to float32 and ignore differences below 1e-7.
    """

    def __init__(self, X: NDArray[np.float64], y: NDArray[np.float64], is_number: bool) -> None:
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        self._x_values = [np.unique(column[~np.isnan(column)]) for column in X.T]
        self._y_values, y_ranks = np.unique(y, return_inverse=True)
        kind = DecisionTreeRegressor if is_number else DecisionTreeClassifier
        self._tree = kind(max_depth=8, min_samples_leaf=min(5, max(1, len(y) // 10)), random_state=0)
        self._tree.fit(self._ranks(X), y_ranks)

    def predict(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.interp(self._tree.predict(self._ranks(X)), np.arange(len(self._y_values)), self._y_values)

    def _ranks(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        ranks = [np.searchsorted(values, column) for values, column in zip(self._x_values, X.T, strict=True)]
        return np.where(np.isnan(X), np.nan, np.transpose(ranks))


class _Trees:
    """A tree for each column, fitted once, when that column first has a missing cell."""

    def __init__(self, training: NDArray[np.float64], plans: Sequence[ColumnPlan], most_donors: int) -> None:
        self._training, self._plans, self._most_donors = training, plans, most_donors
        self._shuffled = np.random.RandomState(0).permutation(len(training))  # a table may be sorted
        self._fitted: dict[int, tuple[_RankTree, NDArray[np.intp]]] = {}

    def for_column(self, j: int) -> tuple[_RankTree, NDArray[np.intp]]:
        """The tree, and the columns that it predicts from."""
        if j not in self._fitted:
            donors, predictors = self._donors(j), self._predictors(j)
            X, y = self._training[np.ix_(donors, predictors)], self._training[donors, j]
            self._fitted[j] = _RankTree(X, y, self._plans[j].kind == "number"), predictors
        return self._fitted[j]

    def _donors(self, j: int) -> NDArray[np.intp]:
        column = self._training[self._shuffled, j]
        usable = ~np.isnan(column)
        if self._plans[j].kind == "category":
            counts = np.bincount(column[usable].astype(int))
            usable = np.isin(column, np.argsort(-counts, kind="stable")[:_CATEGORIES])
        return self._shuffled[usable][: self._most_donors]

    def _predictors(self, j: int) -> NDArray[np.intp]:
        """The other columns with the strongest rank correlation to this one."""
        others = np.delete(np.arange(len(self._plans)), j)
        if len(others) <= _PREDICTORS:
            return others
        strength = np.abs(self._standard_ranks[:, j] @ self._standard_ranks)
        return others[np.argsort(-strength[others], kind="stable")[:_PREDICTORS]]

    @cached_property
    def _standard_ranks(self) -> NDArray[np.float64]:
        ranks = pd.DataFrame(self._training[self._shuffled[: self._most_donors]]).rank()
        return ((ranks - ranks.mean()) / ranks.std()).fillna(0).to_numpy()


def _simple_strategy(plan: ColumnPlan) -> str:
    return "constant" if plan.fill in ("drop", "predict") else plan.fill  # no value of those two is ever used


def _means(matrix: NDArray[np.float64]) -> NDArray[np.float64]:
    means = matrix.mean(axis=0)
    if (has_gaps := np.isnan(means)).any():
        means[has_gaps] = np.nanmean(matrix[:, has_gaps], axis=0)
    return means


def _most_frequent(column: NDArray[np.float64]) -> float:
    """The smallest of equals."""
    values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
    return values[counts.argmax()]


# Each gives the bits of scikit-learn's SimpleImputer, which would take longer than training does.
_STATISTICS: dict[str, Callable[[NDArray[np.float64]], ArrayLike]] = {
    "mean": _means,
    "median": lambda matrix: np.nanmedian(matrix, axis=0),
    "most-frequent": lambda matrix: [_most_frequent(column) for column in matrix.T],
}
