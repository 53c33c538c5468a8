"""One model after training."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats, Integers, Tie, scores
from plaviz.learn.expansion import Expansion
from plaviz.learn.kernel import Remembered
from plaviz.learn.recording.trace import Trace
from plaviz.learn.task import Note


@dataclass(frozen=True, eq=False)
class Fit:
    """Its weights are multiples of `unit`, and signs are decided before multiplying.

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

    def sees(self, examples: Examples) -> Examples:
        return replace(examples, matrix=self.features_of(examples.X)) if self.own_features else examples

    def scores(self, X: Floats) -> Floats:
        """Under its last weights, in their unit: a line for each row of them."""
        parts = self.own_features.in_parts(X) if self.own_features else [X]
        return np.hstack([scores(self.features_of(part), self.trace.final) for part in parts])
