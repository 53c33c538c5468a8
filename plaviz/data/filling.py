"""Filling missing cells with what the training rows suggest. The label is never seen here."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.impute import SimpleImputer

from plaviz.data.plan import ColumnPlan
from plaviz.errors import InputError

_DONOR_ROWS = 5_000
_FLOAT32_RANGE = 1e30  # scikit-learn's trees work in float32, and add values up


class Filler:
    """Works on a matrix in which a category is its position among the training rows' categories."""

    def __init__(self, training: NDArray[np.float64], plans: Sequence[ColumnPlan], constants: Sequence[float]):
        self._plans = plans
        self._values = np.array(constants, float)
        strategies = np.array([_simple_strategy(plan) for plan in plans])
        for strategy in set(strategies) - {"constant"}:
            columns = strategies == strategy
            chosen = training if columns.all() else training[:, columns]
            self._values[columns] = SimpleImputer(strategy=str(strategy)).fit(chosen).statistics_
        if len(plans) == 1 and plans[0].fill == "predict":
            raise InputError(
                f"“{plans[0].column}” is the only column in use, so there is nothing to predict its missing "
                "cells from. Fill them another way, or use more columns."
            )
        self._donors = {
            j: np.flatnonzero(~np.isnan(training[:, j]))[:_DONOR_ROWS]
            for j, plan in enumerate(plans)
            if plan.fill == "predict"
        }
        self._training = training if self._donors else training[:0].copy()

    def fill(self, matrix: NDArray[np.float64]) -> NDArray[np.float64]:
        missing = np.isnan(matrix)
        filled = np.where(missing, self._values, matrix)
        for j in self._donors:
            if missing[:, j].any():
                filled[missing[:, j], j] = self._predict(j, matrix[missing[:, j]])
        return filled

    def _predict(self, column: int, rows: NDArray[np.float64]) -> NDArray[np.float64]:
        """A small tree suits any mix of units and kinds, and copes with gaps in the other columns."""
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        def others(matrix: NDArray[np.float64]) -> NDArray[np.float64]:
            return np.delete(matrix, column, axis=1).clip(-_FLOAT32_RANGE, _FLOAT32_RANGE)

        donors = self._training[self._donors[column]]
        kind = DecisionTreeRegressor if self._plans[column].kind == "number" else DecisionTreeClassifier
        tree = kind(max_depth=8, min_samples_leaf=min(5, max(1, len(donors) // 10)), random_state=0)
        return tree.fit(others(donors), donors[:, column]).predict(others(rows))


def _simple_strategy(plan: ColumnPlan) -> str:
    if plan.fill in ("drop", "predict"):  # no value of theirs is ever used
        return "constant"
    return plan.fill.replace("-", "_")
