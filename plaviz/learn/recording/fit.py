"""One model after training."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from plaviz.learn.arithmetic import Integers, Tie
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
