"""A student's program under one interpretation, and what a check makes of it."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from plaviz.errors import InputError
from plaviz.homework.interpretation import Interpretation, Output
from plaviz.homework.program import Fitted, Program
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.words import rounded

EVERYTHING = ("update", "bias", "mistakes", "stopping", "gradient", "pocket", "average", "kernel", "predict")


@dataclass(frozen=True)
class Verdict:
    lost: tuple[str, ...] = ()  # the parts that earn no credit
    text: str = ""  # the likely cause; or if nothing is lost, what was found
    evidence: str = ""
    is_explained: bool = True


def unexplained(text: str, evidence: str = "") -> Verdict:
    return Verdict(EVERYTHING, text, evidence, is_explained=False)


@contextmanager
def seeded_randomness(seed: int) -> Iterator[None]:
    """So that a program that shuffles gets the same verdict every time. The caller's random states come back."""
    numpys, pythons = np.random.get_state(), random.getstate()
    np.random.seed(seed)
    random.seed(seed)
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        np.random.set_state(numpys)
        random.setstate(pythons)


@dataclass(frozen=True, eq=False)
class Submission:
    program: Program
    interpretation: Interpretation
    counts_examples: bool = False  # a kernel model has a weight for each example
    runs: dict[object, list[Output]] = field(default_factory=dict)  # all interpretations share these two
    failures: dict[object, InputError] = field(default_factory=dict)

    def outputs(self, table: Examples, epochs: int, seed: int = 0) -> list[Output]:
        """Each `seed` is another run."""
        key = table.X.tobytes(), table.y.tobytes(), epochs, seed, self.interpretation.has_zero_labels
        if key not in self.runs and key not in self.failures:
            try:
                with seeded_randomness(seed):
                    values = self.program.outputs(table.X, self.interpretation.labels(table.y), epochs)
                    self.runs[key] = list(map(Output.of, values))
            except InputError as error:
                self.failures[key] = error
        if key in self.failures:
            raise self.failures[key]
        return self.runs[key]

    def states(self, table: Examples, epochs: int, seed: int = 0) -> list[Floats]:
        """Each output that differs from the one before. Without any, it has stayed at 0."""
        width, states = len(table) if self.counts_examples else table.X.shape[1], list[Floats]()
        last: Output | None = None
        for step, output in enumerate(self.outputs(table, epochs, seed), start=1):
            if last and all(np.array_equal(array, last.arrays.get(key, ())) for key, array in output.arrays.items()):
                continue
            last, weights = (
                output,
                self.interpretation.weights_of(output, width, f"At step {step:,}, “{self.program.name}” gave"),
            )
            if not states or (weights != states[-1]).any():
                states.append(weights)
        return states or [np.zeros(width + 1)]

    def final(self, table: Examples, epochs: int, seed: int = 0) -> Floats:
        return self.states(table, epochs, seed)[-1]

    def start(self, table: Examples) -> Floats | None:
        """What it gives after no epoch at all, if it can."""
        try:
            return self.final(table, 0) if self.program.counter and self.outputs(table, 0) else None
        except InputError:
            return None

    def predictions(self, table: Examples, epochs: int, points: Floats) -> Floats | None:
        """As −1 and +1, if it has `predict`. Any other answer is 0."""
        fitted = next((each.value for each in self.outputs(table, epochs)), None)
        if not (isinstance(fitted, Fitted) and hasattr(fitted.model, "predict")):
            return None
        answers = self.program.predictions(fitted, points)
        return np.select([answers == 1, (answers == 0) | (answers == -1)], [1.0, -1.0], 0.0)


def written(weights: Floats) -> str:
    return f"({', '.join(rounded(float(weight) + 0.0, 6) for weight in weights)})"


def on_table(table: Examples, epochs: int) -> str:
    return f"This is for X = {table.X.round(4).tolist()}, y = {table.y.astype(int).tolist()}, epochs = {epochs}."


def is_multiple(weights: Floats, other: Floats) -> bool:
    """A positive one, which is the same classifier."""
    factor = weights @ other / (other @ other or 1)
    return bool(np.allclose(weights, factor * other, rtol=0, atol=1e-5 * np.abs(weights).max()) and factor > 0)
