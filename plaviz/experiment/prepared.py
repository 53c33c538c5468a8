"""A split's training and test rows as examples: preprocessed, and mapped to features."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from plaviz.data.columns import Cells
from plaviz.data.feature_map import FeatureMap, Terms, polynomial_map
from plaviz.data.preprocessing import Feature, Preprocessing
from plaviz.data.problem import Problem, Split
from plaviz.learn.arithmetic import Categorical, Examples, Integers, Matrix


@dataclass(frozen=True, eq=False)
class Prepared:
    problem: Problem
    split: Split
    preprocessing: Preprocessing
    feature_map: FeatureMap
    train: Examples
    test: Examples
    notes: tuple[str, ...]

    @cached_property
    def features(self) -> list[str]:
        return self.feature_map.names([feature.name for feature in self.preprocessing.features])

    @cached_property
    def free_inputs(self) -> tuple[Feature, ...]:
        """The features before the map, less the formulas if all follow from two columns in use. Those span a plane."""
        inputs, problem = self.preprocessing.features, self.problem
        own = tuple(each for each in inputs if each.column in problem.columns_read)
        if not problem.formulas or len(own) != 2 or len(inputs) != 2 + len(problem.formulas):
            return inputs
        is_complete = not np.isnan(problem.cells.values).any()  # an imputed formula isn't that of the imputed cells
        has_them = {each.name for each in own} >= {name for formula in problem.formulas for name in formula.columns}
        return own if is_complete and has_them and not self.preprocessing.is_one_hot.any() else inputs

    @property
    def classes(self) -> tuple[str, ...]:
        return self.problem.classes

    @property
    def majority(self) -> int:
        """The commonest class of the training examples; the first of equals, as in scikit-learn."""
        return int(np.bincount(self.train.class_indexes).argmax())

    def transform(self, cells: Cells) -> Matrix:
        self.preprocessing.check_size(cells, len(cells.values))
        self.feature_map.check_size(len(cells.values))
        return self.feature_map.transform(self.preprocessing.transform(cells))

    def row_numbers(self, training_examples: Integers) -> Integers:
        return self.problem.row_numbers(self.split.train[training_examples])


def prepare(problem: Problem, split: Split, degree: int, terms: Terms) -> Prepared:
    train_cells, test_cells = problem.cells.take(split.train), problem.cells.take(split.test)
    preprocessing = Preprocessing(train_cells, problem.plans, len(problem.y), may_be_sparse=degree == 1)
    of_formulas = {formula.text for formula in problem.formulas}
    is_mapped = ~preprocessing.is_one_hot & [each.column not in of_formulas for each in preprocessing.features]
    feature_map = polynomial_map(is_mapped.tolist(), degree, terms, len(problem.y))
    train, test = (
        Examples(feature_map.transform(preprocessing.transform(cells)), problem.y[rows], len(problem.classes))
        for cells, rows in ((train_cells, split.train), (test_cells, split.test))
    )
    train = replace(train, categoricals=_categoricals(problem, preprocessing, feature_map))
    notes = (*problem.notes, *preprocessing.notes, *preprocessing.notes_on_unseen(test_cells))
    return Prepared(problem, split, preprocessing, feature_map, train, test, notes)


def _categoricals(problem: Problem, preprocessing: Preprocessing, feature_map: FeatureMap) -> tuple[Categorical, ...]:
    encodings = {plan.column: plan.encode for plan in problem.plans if plan.encode}
    places: dict[str, list[int]] = {column: [] for column in encodings}
    levels = {}
    for j, (first, *more) in enumerate(feature_map.monomials if encodings else ()):
        if not more and (feature := preprocessing.features[first]).column in encodings:
            places[feature.column].append(j)
            levels[feature.column] = tuple(
                (f"{feature.name} = {name}", feature.slope * rank + feature.offset)
                for rank, name in enumerate(feature.ranks)
            )
    return tuple(Categorical(encodings[column], tuple(places[column]), levels[column]) for column in levels)
