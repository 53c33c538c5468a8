"""Preprocessing: impute, encode and scale columns into features, fitted on the training examples alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from plaviz.data.columns import Cells
from plaviz.data.imputation import Imputer
from plaviz.data.limits import MAX_CELLS, MAX_MAGNITUDE
from plaviz.data.plan import ColumnPlan
from plaviz.data.words import Vocabulary
from plaviz.errors import InputError
from plaviz.words import count_of, quoted

_UNSEEN = -1.0
_UNSEEN_AS = {"one-hot": "all zeros", "dummy": "the reference", "ordinal": "the most frequent category"}
_ROUNDING = 10 * np.finfo(float).eps  # values that differ by this share of their size count as equal
_FAR = 1e6  # a column this many ranges away from zero loses digits in scaling, unless it is moved first


@dataclass(frozen=True)
class Feature:
    """Its value is slope × (the imputed column, in its own units) + offset."""

    name: str
    column: str
    slope: float = 1.0
    offset: float = 0.0
    ranks: tuple[str, ...] = ()  # an ordinal column's categories, from 0 up
    word: str = ""  # if it is 1 where a text has this word


class _Scaler:
    """Min-max scaling to `ends`, or else standardising, with the same result in any unit.

    scikit-learn takes a column for constant if its range is tiny, or small beside its mean. So it is given each
    column near zero and with a range near 1. The unit is a power of two, because dividing by that rounds nothing.
    """

    def __init__(self, training: NDArray[np.float64], ends: tuple[float, float] | None) -> None:
        self._low, self._high = training.min(axis=0), training.max(axis=0)
        self._constant = _is_constant(training)
        ranges = np.where(self._constant, 1, self._high - self._low)
        self._origin = np.where(np.abs(self._low) > _FAR * ranges, self._low, 0)
        self._unit = np.ldexp(0.5, np.frexp(ranges)[1])  # the range, rounded down to a power of two
        self._scaler = (MinMaxScaler(ends) if ends else StandardScaler()).fit(self._in_plain_units(training))

    def transform(self, matrix: NDArray[np.float64]) -> NDArray[np.float64]:
        """The scaler's own arithmetic. Its `transform` would spend longer on checking a fold than on scaling it."""
        plain, scaler = self._in_plain_units(matrix), self._scaler
        if isinstance(scaler, MinMaxScaler):
            return plain * scaler.scale_ + scaler.min_
        return (plain - scaler.mean_) / scaler.scale_

    @np.errstate(over="ignore")
    def slopes_and_offsets(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        if isinstance(self._scaler, MinMaxScaler):
            slopes, offsets = self._scaler.scale_, self._scaler.min_
        else:
            slopes, offsets = 1 / self._scaler.scale_, -self._scaler.mean_ / self._scaler.scale_
        return slopes / self._unit, offsets - slopes * (self._origin / self._unit)

    def _in_plain_units(self, matrix: NDArray[np.float64]) -> NDArray[np.float64]:
        moved = matrix - self._origin
        for j in np.flatnonzero(self._constant):  # rounding errors must not be scaled up
            moved[(self._low[j] < matrix[:, j]) & (matrix[:, j] <= self._high[j]), j] = self._low[j] - self._origin[j]
        limit = MAX_MAGNITUDE * self._unit  # a test example far outside a tiny range must not overflow
        return moved.clip(-limit, limit, out=moved) / self._unit


class Preprocessing:
    def __init__(self, training: Cells, plans: tuple[ColumnPlan, ...], total_rows: int) -> None:
        self.notes: list[str] = []
        has_values = np.asarray(~np.isnan(training.values).all(axis=0))
        if empty := [plan.column for plan, used in zip(plans, has_values, strict=True) if not used]:
            self.notes.append(f"Left out {quoted(empty)}: empty in the training examples.")
        self._columns = np.flatnonzero(has_values).tolist()
        self._plans = [plans[j] for j in self._columns]
        if not self._plans:
            raise InputError(f"{quoted(empty)}: empty in the training examples. Choose other columns.")
        self._vocabularies = {
            j: Vocabulary(training, j, plans[j].max_words) for j in self._columns if plans[j].encode == "words"
        }
        self._levels = [self._learn_levels(training, j, plans[j]) for j in self._columns]
        is_one_hot = [plan.is_binary for plan in self._plans]
        widths = np.where(is_one_hot, [len(self._encoded_levels(j)) for j in range(len(self._plans))], 1)
        if not widths.any():
            raise InputError("No feature is left: each column has only its reference category. Choose other columns.")
        self._check_size(widths, total_rows)
        self.is_one_hot = np.repeat(is_one_hot, widths)

        matrix = self._code(training)
        self._imputer = Imputer(matrix, self._plans, [self._constant(j) for j in range(len(self._plans))])
        filled = self._imputer.fill(matrix)
        if constant := [
            self._plans[j].column for j in np.flatnonzero(_is_constant(filled)) if self._plans[j].encode != "words"
        ]:
            self.notes.append(f"{quoted(constant)}: the same in every training example, so of no help.")
        self._stand_ins = {
            j: np.bincount(filled[:, j].astype(int)).argmax()
            for j, plan in enumerate(self._plans)
            if plan.encode == "ordinal"
        }
        self._scalers = self._fit_scalers(filled)
        self.features = self._name_features()

    def transform(self, cells: Cells) -> NDArray[np.float64]:
        if not len(cells.values):
            return np.empty((0, len(self.features)))
        matrix = self._imputer.fill(self._code(cells))
        for j, stand_in in self._stand_ins.items():
            matrix[matrix[:, j] == _UNSEEN, j] = stand_in
        for columns, scaler in self._scalers:
            matrix[:, columns] = scaler.transform(matrix[:, columns])
        return self._one_hot_encoded(matrix, cells) if self.is_one_hot.any() else np.ascontiguousarray(matrix)

    def _one_hot_encoded(self, matrix: NDArray[np.float64], cells: Cells) -> NDArray[np.float64]:
        """A category that no training example has is all zeros."""
        X, first = np.zeros((len(matrix), len(self.features))), 0
        for j, (plan, levels) in enumerate(zip(self._plans, self._levels, strict=True)):
            width = len(self._encoded_levels(j)) if plan.is_binary else 1
            column, block = matrix[:, j, np.newaxis], X[:, first : first + width]
            if plan.encode == "words":
                self._vocabularies[self._columns[j]].fill(block, cells)
            else:
                block[:] = column == np.arange(len(levels) - width, len(levels)) if plan.is_binary else column
            first += block.shape[1]
        return X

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
            return self._vocabularies[column].words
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

    def _check_size(self, widths: NDArray[np.int_], rows: int) -> None:
        if rows * int(widths.sum()) > MAX_CELLS:
            widest = self._plans[int(widths.argmax())].column
            raise InputError(
                f"{rows:,} examples of {count_of(int(widths.sum()), 'feature')} are past the limit of "
                f"{MAX_CELLS:,} cells after encoding. Use fewer examples or columns; “{widest}” makes the most "
                f"features, {widths.max():,}."
            )

    def _code(self, cells: Cells) -> NDArray[np.float64]:
        """Number the categories as in training, so that nothing depends on the other examples."""
        matrix = cells.values[:, self._columns]
        for j, (column, levels) in enumerate(zip(self._columns, self._levels, strict=True)):
            if column in self._vocabularies:
                matrix[:, j] = 0  # its words are neither imputed nor used to impute
            elif levels:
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

    def _fit_scalers(self, filled: NDArray[np.float64]) -> list[tuple[list[int], _Scaler]]:
        """Columns that are scaled alike share a scaler: one for each would make folds slow."""
        groups: dict[tuple[float, float] | None, list[int]] = {}
        for j, plan in enumerate(self._plans):
            if plan.scale != "none":
                groups.setdefault((plan.low, plan.high) if plan.scale == "minmax" else None, []).append(j)
        return [(columns, _Scaler(filled[:, columns], ends)) for ends, columns in groups.items()]

    def _name_features(self) -> tuple[Feature, ...]:
        slopes, offsets = np.ones(len(self._plans)), np.zeros(len(self._plans))
        for columns, scaler in self._scalers:
            slopes[columns], offsets[columns] = scaler.slopes_and_offsets()
        if tiny := [self._plans[j].column for j in np.flatnonzero(np.isinf(slopes))]:
            raise InputError(f"{quoted(tiny)}: the values are too small to scale. Give them in a smaller unit.")
        features: list[Feature] = []
        for j, (plan, levels) in enumerate(zip(self._plans, self._levels, strict=True)):
            if plan.encode in ("one-hot", "dummy"):
                features += [Feature(f"{plan.column} = {level}", plan.column) for level in self._encoded_levels(j)]
            elif plan.encode == "words":
                is_alone = len(self._plans) == 1
                features += [
                    Feature(word if is_alone else f"{plan.column}: {word}", plan.column, word=word) for word in levels
                ]
            else:
                features.append(Feature(plan.column, plan.column, slopes[j], offsets[j], tuple(levels)))
        return tuple(features)


def _is_constant(matrix: NDArray[np.float64]) -> NDArray[np.bool_]:
    low, high = matrix.min(axis=0), matrix.max(axis=0)
    return high - low <= _ROUNDING * np.abs(low)


def _categories_after_imputing(cells: Cells, column: int, plan: ColumnPlan) -> set[str]:
    codes, levels = cells.values[:, column], cells.levels[column] or ()
    known = codes[~np.isnan(codes)].astype(np.intp)
    present = {levels[code] for code in np.bincount(known).nonzero()[0].tolist()}
    return present | {plan.constant} if plan.fill == "constant" and len(known) < len(codes) else present


def _natural_order(level: str) -> tuple[float, str]:
    """Numbers that were made categories keep their order: 9 comes before 10."""
    is_number = level.removeprefix("-").replace(".", "", 1).isdecimal()
    return (float(level) if is_number else np.inf, level)
