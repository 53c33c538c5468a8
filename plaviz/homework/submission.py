"""A student's program under one interpretation, and what a check makes of it."""

import random
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from io import StringIO
from warnings import catch_warnings

import numpy as np

from plaviz.errors import InputError
from plaviz.homework.interpretation import Interpretation, Output
from plaviz.homework.program import Fitted, Program
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.words import rounded

EVERYTHING = ("update", "bias", "mistakes", "stopping", "gradient", "pocket", "average", "kernel", "predict")
LARGEST_START = 10
_HUGE = 1e11


@dataclass(frozen=True)
class Verdict:
    lost: tuple[str, ...] = ()  # the parts that earn no credit
    text: str = ""  # what differs from the rule; or if nothing is lost, what was found
    evidence: str = ""
    cause: str = ""  # only if a program with this fault gives what was seen
    chance: int = 0  # the higher, the more easily that fault could fit by chance
    unchecked: tuple[str, ...] = ()  # the parts that couldn't be seen


def differs(text: str, evidence: str = "") -> Verdict:
    return Verdict(EVERYTHING, text, evidence)


@contextmanager
def seeded_randomness(seed: int) -> Iterator[None]:
    """Seed the global random states meanwhile, so that a program that shuffles always gets the same verdict.

    What it prints or warns of in its hundreds of runs is dropped.
    """
    numpys, pythons = np.random.get_state(), random.getstate()
    np.random.seed(seed)
    random.seed(seed)
    try:
        with catch_warnings(action="ignore"), redirect_stdout(StringIO()):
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

    def start(self, table: Examples, seed: int = 0) -> Floats | None:
        """What it gives after no epoch at all, if it can, and if that is always the same."""
        try:
            if not (self.program.counter and self.outputs(table, 0)):
                return None
            start = self.final(table, 0, seed)
            return start if np.array_equal(start, self.final(Examples(2 * table.X, table.y), 0, seed)) else None
        except InputError:
            return None

    def starts_at_zero(self, table: Examples) -> bool:
        """The weight of a feature that is always 0 stays at its start."""
        start, blank = self.start(table), Examples(table.X * (np.arange(table.X.shape[1]) > 0), table.y)
        return not (start is not None and start.any()) and not self.final(blank, 2)[1]

    def moved(self, table: Examples, epochs: int, seed: int = 0) -> Floats:
        """On the table made so large that a random start is nothing, in its first units. A bias may be unknown: NaN."""
        large = Examples(table.X * _HUGE, table.y)
        final, start = self.final(large, epochs, seed), self.start(large, seed)
        has_moved = np.abs(final[1:]).max() > LARGEST_START
        return (
            np.append(final[0] - start[0] if start is not None and start.any() else np.nan, final[1:] / _HUGE)
            * has_moved
        )

    def predictions(self, table: Examples, epochs: int, points: Floats) -> Floats | None:
        """Its answers, if it has `predict`."""
        fitted = next((each.value for each in self.outputs(table, epochs)), None)
        if not (isinstance(fitted, Fitted) and hasattr(fitted.model, "predict")):
            return None
        return self.program.predictions(fitted, points)


def as_classes(answers: Floats) -> Floats:
    """The answers as −1 and +1. Any other answer is 0."""
    return np.select([answers == 1, (answers == 0) | (answers == -1)], [1.0, -1.0], 0.0)


def agrees(answers: Floats, scores: Floats, may_be_numbers: bool) -> bool:
    """If they `may_be_numbers`, the answers may also be probabilities, or the scores themselves."""
    is_clear, forms = np.abs(scores) > 1e-6 * np.abs(scores).max(), [as_classes(answers)]
    if may_be_numbers and answers.dtype.kind == "f":
        forms += [np.sign(answers - 0.5), np.sign(answers)]
    return len(answers) == len(scores) and any((each == np.sign(scores))[is_clear].all() for each in forms)


def written(weights: Floats) -> str:
    return f"({', '.join(rounded(float(weight) + 0.0, 6) for weight in weights)})"


def on_table(table: Examples, epochs: int) -> str:
    return f"This is for X = {table.X.round(6).tolist()}, y = {table.y.astype(int).tolist()}, epochs = {epochs}."
