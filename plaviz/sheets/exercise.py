"""What every kind of exercise has, and the small helpers that they share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from plaviz.experiment.training import train_models
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.models import MODELS
from plaviz.learn.recording.fit import Fit
from plaviz.presets import PRESETS
from plaviz.screens.blocks import Table
from plaviz.settings import Settings
from plaviz.view import View
from plaviz.words import exact

PRESET = "own-points"
Random = np.random.RandomState


@dataclass(frozen=True)
class Exercise:
    settings: Settings  # with the view, they show its solution in the app
    task: str  # Markdown
    working: tuple[str | Table, ...]  # every step
    answers: dict[str, int | float | str]  # by the key's column
    view: View = field(default_factory=View)


@dataclass(frozen=True)
class Kind:
    title: str
    draw: Callable[[Random], Exercise | None]  # None if these random examples don't make the usual amount of work


def settings_for(model: str, **changes: Any) -> Settings:
    """The rules of all exercises: the examples' own order, a start at zero, and a score of 0 as a mistake."""
    return PRESETS[PRESET].settings.change(**{"models": [model], "tie": "mistake", "eta": 1} | changes)


def with_points(settings: Settings, examples: Examples, **changes: Any) -> Settings:
    classes = ["ABC"[k] for k in examples.class_indexes]
    return settings.change(points=[(*x, name) for x, name in zip(examples.X.tolist(), classes, strict=True)], **changes)


def random_examples(random: Random, labels: Sequence[int], reach: int) -> Examples:
    """Examples at distinct places with whole coordinates, in a random order."""
    side = 2 * reach + 1
    X = np.column_stack(np.divmod(random.permutation(side**2)[: len(labels)], side)) - reach
    return Examples(X.astype(float), random.permutation(labels).astype(float), len(set(labels)))


def fits_of(examples: Examples, settings: Settings) -> dict[str, Fit]:
    return train_models(examples, settings, [MODELS[name] for name in settings.models]).fits


def weights_by_visit(fit: Fit, visits: int) -> Floats:
    """The rows of weights at the start, and after each visit."""
    return fit.trace.weights_at(fit.trace.state_at(np.arange(visits + 1))) * fit.unit


def plain(value: float) -> int | float:
    """Every answer is a short decimal. This takes off what floating point has added."""
    near = round(float(value), 6)
    return int(near) if near.is_integer() else near


def number(value: float) -> str:
    return exact(plain(value)).replace("-", "−")


def vector(values: Iterable[float]) -> str:
    return f"({', '.join(map(number, values))})"


def weight_answers(weights: Floats, prefix: str = "") -> dict[str, int | float | str]:
    return {prefix + name: plain(value) for name, value in zip(("bias", "w1", "w2"), weights, strict=True)}


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    return Table(tuple(head), tuple(tuple(map(str, row)) for row in rows))
