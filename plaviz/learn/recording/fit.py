"""One model after training."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats, Integers, Tie, misclassified_by
from plaviz.learn.compiled import speed
from plaviz.learn.expansion import Expansion
from plaviz.learn.kernel import Remembered
from plaviz.learn.recording.trace import Trace
from plaviz.learn.task import Note


@dataclass(frozen=True, eq=False)
class Fit:
    """A trained model. Its weights are multiples of `unit`, and signs are decided before multiplying.

    A wrapper's updates, epochs and convergence are those of the run that it watched.
    """

    trace: Trace
    updates: Integers  # each state's number
    unit: float
    tie: Tie
    eta: float
    total_updates: int
    epochs: int
    converged: bool | None  # whether no example would cause another update; None unless it learns online
    options: Mapping[str, Any]  # as they came to be used
    notes: tuple[Note, ...]
    remembered: Remembered | None = None  # a kernel model's weights are for these examples
    expansion: Expansion | None = None  # or they are for these features
    eta_only_scales: bool = False  # as its learner declares, and this run confirmed
    class_costs: Floats | None = None  # if the classes are weighted

    @property
    def own_features(self) -> Remembered | Expansion | None:
        """What its weights multiply, unless that is the run's features."""
        return self.remembered or self.expansion

    def features_of(self, X: Floats) -> Floats:
        return self.own_features.features_of(X) if self.own_features else X

    def in_own_features(self, examples: Examples) -> Examples:
        return replace(examples, matrix=self.features_of(examples.X)) if self.own_features else examples

    def scores(self, examples: Examples) -> Floats:
        """The scores under its last weights, in multiples of `unit`: a line for each row of weights."""
        if not self.own_features:
            return speed.scores(examples.matrix, self.trace.final)
        parts = self.own_features.in_parts(examples.X)
        return np.hstack([speed.scores(self.features_of(part), self.trace.final) for part in parts])

    def count_errors(self, examples: Examples) -> int:
        """How many of the examples its last weights misclassify."""
        return int(np.count_nonzero(misclassified_by(examples, self.scores(examples), self.tie)))
