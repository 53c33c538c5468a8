"""Preprocessing: impute, encode and scale columns into features, fitted on the training examples alone."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from plaviz.data.columns import Cells
from plaviz.data.imputation import Imputer
from plaviz.data.limits import MAX_CELLS
from plaviz.data.plan import ColumnPlan
from plaviz.data.scaling import BLOCK_CELLS, Scaler, is_constant
from plaviz.errors import InputError
from plaviz.words import count_of, quoted

_UNSEEN = -1.0
_UNSEEN_AS = {"one-hot": "all zeros", "dummy": "the reference", "ordinal": "the most frequent category"}
_MIN_SPARSE_CELLS = 10**6  # a smaller table is as quick with its zeros
_MAX_STORED_SHARE = 0.25


class Feature(NamedTuple):
    """Its value is slope × (the imputed column, in its own units) + offset."""

    name: str
    column: str
    slope: float = 1.0
    offset: float = 0.0
    ranks: tuple[str, ...] = ()  # an ordinal column's categories, from 0 up
    word: str = ""  # if it is 1 where a text has this word


class Preprocessing:
    def __init__(
        self, training: Cells, plans: tuple[ColumnPlan, ...], total_rows: int, may_be_sparse: bool = False
    ) -> None:
        self.notes: list[str] = []
        has_values = ~np.isnan(np.fmin.reduce(training.values, axis=0))
        if empty := [plan.column for plan, used in zip(plans, has_values, strict=True) if not used]:
            self.notes.append(f"Left out {quoted(empty)}: empty in the training examples.")
        self._columns = np.flatnonzero(has_values).tolist()
        self._plans = [plans[j] for j in self._columns]
        if not self._plans:
            raise InputError(f"{quoted(empty)}: empty in the training examples. Choose other columns.")
        self._levels = [self._learn_levels(training, j, plans[j]) for j in self._columns]
        self._of_categories = [j for j, plan in enumerate(self._plans) if plan.kind == "category"]
        self._binary = [j for j in self._of_categories if self._plans[j].is_binary]
        self._widths = np.ones(len(self._plans), int)
        self._widths[self._binary] = [len(self._encoded_levels(j)) for j in self._binary]
        if not self._widths.any():
            raise InputError("No feature is left: each column has only its reference category. Choose other columns.")
        self.is_one_hot = np.repeat([plan.is_binary for plan in self._plans], self._widths)
        self._is_sparse = may_be_sparse and self._is_mostly_zeros(training, total_rows)
        self.check_size(training, total_rows)

        matrix = self._code(training)
        self._imputer = Imputer(matrix, self._plans, [self._constant(j) for j in range(len(self._plans))])
        filled = self._imputer.fill(matrix)
        low, high = filled.min(axis=0), filled.max(axis=0)
        if constant := [
            self._plans[j].column for j in np.flatnonzero(is_constant(low, high)) if self._plans[j].encode != "words"
        ]:
            self.notes.append(f"{quoted(constant)}: the same in every training example, so of no help.")
        self._stand_ins = {
            j: np.bincount(filled[:, j].astype(int)).argmax()
            for j in self._of_categories
            if self._plans[j].encode == "ordinal"
        }
        self._scalers = [
            (columns, Scaler(filled[:, columns], low[columns], high[columns], ends))
            for ends, columns in self._scaled_alike().items()
        ]
        self.features = self._name_features()

    def transform(self, cells: Cells) -> NDArray[np.float64] | sparse.csr_array:
        if not len(cells.values):
            return np.empty((0, len(self.features)))
        matrix = self._scaled(self._imputer.fill(self._code(cells)))
        if not self._binary:
            return matrix
        return self._sparse_features(matrix, cells) if self._is_sparse else self._dense_features(matrix, cells)

    def _scaled(self, filled: NDArray[np.float64]) -> NDArray[np.float64]:
        """The cells lie column by column in memory, and the learners want them example by example."""
        matrix, height = np.empty(filled.shape), max(256, BLOCK_CELLS // filled.shape[1])
        for first in range(0, len(filled), height):
            block = filled[first : first + height].copy(order="F")
            for j, stand_in in self._stand_ins.items():
                block[block[:, j] == _UNSEEN, j] = stand_in
            for columns, scaler in self._scalers:
                block[:, columns] = scaler.transform(block[:, columns])
            matrix[first : first + height] = block
        return matrix

    def _dense_features(self, matrix: NDArray[np.float64], cells: Cells) -> NDArray[np.float64]:
        X = np.zeros((len(matrix), len(self.features)))
        for rows, features, values in self._entries(matrix, cells):
            X[rows, features] = values
        return X

    def _sparse_features(self, matrix: NDArray[np.float64], cells: Cells) -> sparse.csr_array:
        if len(self._plans) == 1 and self._plans[0].encode == "words":
            return self._words(cells, 0)
        entries = (np.broadcast_arrays(*each) for each in self._entries(matrix, cells))
        rows, features, values = (np.concatenate(each, axis=None) for each in zip(*entries, strict=True))
        places = rows.astype(np.int32), features.astype(np.int32)
        return sparse.csr_array((values, places), (len(matrix), len(self.features)))

    def _entries(self, matrix: NDArray[np.float64], cells: Cells) -> Iterator[tuple[Any, Any, Any]]:
        """The rows, features and values that aren't known to be 0. A category that no training example has has none."""
        firsts = np.cumsum(self._widths) - self._widths
        plain = np.delete(np.arange(len(firsts)), self._binary)
        yield np.arange(len(matrix))[:, np.newaxis], firsts[plain], matrix[:, plain]
        for j in self._binary:
            if self._plans[j].encode == "words":
                rows, places = self._words(cells, j).tocoo().coords
            else:
                first_encoded = len(self._levels[j]) - self._widths[j]
                rows = np.flatnonzero(matrix[:, j] >= first_encoded)
                places = matrix[rows, j].astype(int) - first_encoded
            yield rows, firsts[j] + places, 1.0

    def _words(self, cells: Cells, j: int) -> sparse.csr_array:
        column = self._columns[j]
        return cells.words_in(column).features(cells.values[:, column], self._levels[j])

    def _encoded_levels(self, j: int) -> list[str]:
        return self._levels[j][1:] if self._plans[j].encode == "dummy" else self._levels[j]

    @property
    def is_scaled(self) -> bool:
        return any((feature.slope, feature.offset) != (1, 0) for feature in self.features)

    @property
    def references(self) -> dict[str, str]:
        """For each dummy encoded column, the category that has no feature."""
        plans = zip(self._plans, self._levels, strict=True)
        return {plan.column: levels[0] for plan, levels in plans if plan.encode == "dummy"}

    def notes_on_unseen(self, cells: Cells) -> list[str]:
        notes = []
        for j, plan, levels in zip(self._columns, self._plans, self._levels, strict=True):
            if plan.encode in _UNSEEN_AS and (
                unseen := sorted(_categories_after_imputing(cells, j, plan) - set(levels))
            ):
                effect = _UNSEEN_AS[plan.encode]
                notes.append(f"“{plan.column}”: no training example has {quoted(unseen)}; encoded as {effect}.")
        return notes

    def _learn_levels(self, training: Cells, column: int, plan: ColumnPlan) -> list[str]:
        if plan.kind == "number":
            return []
        if plan.encode == "words":
            if not (words := training.words_in(column).commonest(training.values[:, column], plan.max_words)):
                raise InputError(f"“{plan.column}” has no words of two letters or more. Choose another encoding.")
            return words
        seen = _categories_after_imputing(training, column, plan)
        declared = [level for level in plan.declared_order if level not in plan.order]
        if plan.encode == "dummy":  # a reference that no example has would leave the others without one
            declared = [level for level in declared if level in seen]
        rest = declared + sorted(seen - {*plan.order, *declared}, key=_natural_order)
        if plan.order and rest:
            self.notes.append(f"“{plan.column}”: the order doesn't name {quoted(rest)}; put last.")
        known = {*(training.levels[column] or ()), *plan.declared_order, plan.constant}
        if unknown := [level for level in plan.order if level not in known]:
            self.notes.append(f"“{plan.column}”: the order names {quoted(unknown)}, which no example has.")
        return [*plan.order, *rest]

    def _is_mostly_zeros(self, cells: Cells, rows: int) -> bool:
        width = int(self._widths.sum())
        return rows * width > _MIN_SPARSE_CELLS and self._stored_per_row(cells) <= _MAX_STORED_SHARE * width

    def _stored_per_row(self, cells: Cells) -> float:
        """An upper bound on the mean number of features that a row stores."""
        stored = float(len(self._plans))
        for j in (j for j in self._binary if self._plans[j].encode == "words"):
            found = cells.words_in(self._columns[j]).found
            stored += min(self._widths[j], found.nnz / found.shape[0]) - 1
        return stored

    def check_size(self, cells: Cells, rows: int) -> None:
        """Refuse `rows` rows like these if their features would pass the limit. Sparse zeros don't count."""
        widths = self._widths
        if rows * (self._stored_per_row(cells) if self._is_sparse else int(widths.sum())) > MAX_CELLS:
            widest = self._plans[int(widths.argmax())].column
            raise InputError(
                f"{rows:,} examples of {count_of(int(widths.sum()), 'feature')} are past the limit of "
                f"{MAX_CELLS:,} cells after encoding. Use fewer examples or columns; “{widest}” makes the most "
                f"features, {widths.max():,}."
            )

    def _code(self, cells: Cells) -> NDArray[np.float64]:
        """Number the categories as in training, so that nothing depends on the other examples."""
        if not self._of_categories and len(self._columns) == len(cells.names):
            return cells.values
        matrix = cells.values[:, self._columns]
        for j in self._of_categories:
            column, levels = self._columns[j], self._levels[j]
            if self._plans[j].encode == "words":
                matrix[:, j] = 0  # its words are neither imputed nor used to impute
            else:
                position = {level: float(rank) for rank, level in enumerate(levels)}
                recoded = np.array([position.get(level, _UNSEEN) for level in cells.levels[column] or ()])
                present = ~np.isnan(matrix[:, j])
                matrix[present, j] = recoded[matrix[present, j].astype(int)]
        return matrix

    def _constant(self, j: int) -> float:
        plan, levels = self._plans[j], self._levels[j]
        if plan.kind == "number":
            return float(plan.constant)
        return levels.index(plan.constant) if plan.constant in levels else _UNSEEN

    def _scaled_alike(self) -> dict[tuple[float, float] | None, NDArray[np.intp] | slice]:
        """The columns, by the ends that they are scaled to. A scaler for each column would make folds slow."""
        groups: dict[tuple[float, float] | None, list[int]] = {}
        for j, plan in enumerate(self._plans):
            if plan.scale != "none":
                groups.setdefault((plan.low, plan.high) if plan.scale == "minmax" else None, []).append(j)
        return {ends: np.array(each) if len(each) < len(self._plans) else slice(None) for ends, each in groups.items()}

    def _name_features(self) -> tuple[Feature, ...]:
        slopes, offsets = np.ones(len(self._plans)), np.zeros(len(self._plans))
        for columns, scaler in self._scalers:
            slopes[columns], offsets[columns] = scaler.slopes_and_offsets()
        if tiny := [self._plans[j].column for j in np.flatnonzero(np.isinf(slopes))]:
            raise InputError(f"{quoted(tiny)}: the values are too small to scale. Give them in a smaller unit.")
        features: list[Feature] = []
        lines = list(zip(slopes.tolist(), offsets.tolist(), strict=True))  # NumPy's own floats are slow to pickle
        for j, (plan, levels) in enumerate(zip(self._plans, self._levels, strict=True)):
            if plan.encode in ("one-hot", "dummy"):
                features += [Feature(f"{plan.column} = {level}", plan.column) for level in self._encoded_levels(j)]
            elif plan.encode == "words":
                is_alone = len(self._plans) == 1
                features += [
                    Feature(word if is_alone else f"{plan.column}: {word}", plan.column, word=word) for word in levels
                ]
            else:
                features.append(Feature(plan.column, plan.column, *lines[j], tuple(levels)))
        return tuple(features)


def _categories_after_imputing(cells: Cells, column: int, plan: ColumnPlan) -> set[str]:
    codes, levels = cells.values[:, column], cells.levels[column] or ()
    known = codes[~np.isnan(codes)].astype(np.intp)
    present = {levels[code] for code in np.bincount(known).nonzero()[0].tolist()}
    return present | {plan.constant} if plan.fill == "constant" and len(known) < len(codes) else present


def _natural_order(level: str) -> tuple[float, str]:
    """Numbers that were made categories keep their order: 9 comes before 10."""
    is_number = level.removeprefix("-").replace(".", "", 1).isdecimal()
    return (float(level) if is_number else np.inf, level)
