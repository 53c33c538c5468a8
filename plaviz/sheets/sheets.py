"""A sheet for every student, and the key."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from zlib import crc32

import pandas as pd

from plaviz.errors import InputError, Progress, no_progress
from plaviz.links import Link, as_query
from plaviz.sheets import confusion, descent, margin, perceptrons
from plaviz.sheets.exercise import PRESET, Exercise, Kind, Random
from plaviz.words import quoted

_NEIGHBOURS = 5
MAX_STUDENTS = 500
MAX_SEED = 2**32 - 1
LOCAL_ADDRESS = "http://localhost:8501"
KINDS = {
    "perceptron": Kind("The perceptron", perceptrons.perceptron),
    "pocket": Kind("The pocket algorithm", perceptrons.pocket),
    "multiclass": Kind("The multiclass perceptron", perceptrons.multiclass),
    "descent": Kind("Gradient descent", descent.descent),
    "margin": Kind("The maximum margin", margin.margin),
    "kernel": Kind("The kernel perceptron", perceptrons.kernel),
    "confusion": Kind("Precision and recall", confusion.confusion),
}


@dataclass(frozen=True)
class SheetOrder:
    kinds: tuple[str, ...] = ("perceptron",)
    students: int = 30
    seed: int = 0

    def __post_init__(self) -> None:
        if unknown := [kind[:60] for kind in self.kinds if kind not in KINDS]:
            raise InputError(f"There is no kind of exercise {quoted(unknown)}. Choose from {quoted([*KINDS], most=9)}.")
        if not 1 <= self.students <= MAX_STUDENTS:
            raise InputError(f"The students must number from 1 to {MAX_STUDENTS}.")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must be from 0 to {MAX_SEED:,}.")


@dataclass(frozen=True)
class Sheets:
    seed: int
    exercises: list[dict[str, Exercise]]  # for each student, by kind
    address: str  # of the app

    def link_to(self, exercise: Exercise) -> str:
        query = "&".join(filter(None, [Link(PRESET, exercise.settings).query, as_query(exercise.view.parameters())]))
        return f"{self.address.rstrip('/')}/?{query}"

    def key(self) -> pd.DataFrame:
        """A line for each student and kind."""
        lines = [
            {"student": student, "kind": kind, **exercise.answers, "link": self.link_to(exercise)}
            for student, sheet in enumerate(self.exercises, start=1)
            for kind, exercise in sheet.items()
        ]
        table = pd.DataFrame(lines, dtype=object)
        return table[[*table.columns.drop("link"), "link"]]


def make_sheets(order: SheetOrder, address: str = LOCAL_ADDRESS, progress: Progress = no_progress) -> Sheets:
    """More students, or more kinds, leave the exercises that were there as they are."""
    if not order.kinds:
        raise InputError("Choose at least one kind of exercise.")
    supplies, exercises = {kind: _exercises(kind, order.seed) for kind in order.kinds}, []
    for student in range(order.students):
        progress("Drawing the exercises", student / order.students)
        exercises.append({kind: next(supply) for kind, supply in supplies.items()})
    return Sheets(order.seed, exercises, address)


def _exercises(kind: str, seed: int) -> Iterator[Exercise]:
    """No two have the same examples, even in another order. Those of neighbours have different answers too."""
    random, seen, latest = Random([seed, crc32(kind.encode())]), set(), deque[object](maxlen=_NEIGHBOURS)
    while True:
        exercise = KINDS[kind].draw(random)
        if exercise and (points := frozenset(exercise.settings.points)) not in seen and exercise.answers not in latest:
            seen.add(points)
            latest.append(exercise.answers)
            yield exercise
