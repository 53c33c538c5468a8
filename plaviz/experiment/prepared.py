"""A split's training and test rows as features."""

from dataclasses import dataclass

import numpy as np

from plaviz.data.problem import Problem, Split
from plaviz.data.recipe import FittedRecipe
from plaviz.learn.arithmetic import Floats


@dataclass(frozen=True, eq=False)
class Rows:
    X: Floats
    y: Floats

    def __len__(self) -> int:
        return len(self.y)


@dataclass(frozen=True, eq=False)
class Prepared:
    problem: Problem
    split: Split
    recipe: FittedRecipe
    train: Rows
    test: Rows
    notes: tuple[str, ...]

    @property
    def majority(self) -> float:
        """The commoner class in the training rows; negative if they are level, as in scikit-learn."""
        return 1.0 if np.sum(self.train.y) > 0 else -1.0


def prepare(problem: Problem, split: Split) -> Prepared:
    train_cells, test_cells = problem.cells.take(split.train), problem.cells.take(split.test)
    recipe = FittedRecipe(train_cells, problem.plans, len(problem.y))
    train = Rows(recipe.transform(train_cells), problem.y[split.train])
    test = Rows(recipe.transform(test_cells), problem.y[split.test])
    notes = (*problem.notes, *recipe.notes, *recipe.notes_on_unseen(test_cells))
    return Prepared(problem, split, recipe, train, test, notes)
