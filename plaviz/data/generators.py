"""Tables to teach with: generated from a seed, or placed by hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_Cloud = tuple[NDArray[np.float64], NDArray[np.bool_]]  # the points, and which are of class B
_MIN_NOISE = 0.01  # a Gaussian needs some
_NORMAL_GRID = np.linspace(-6, 6, 201)  # in standard deviations. It gives the Bayes error to four decimals


@dataclass(frozen=True)
class Shape:
    size: int
    noise: float
    gap: float
    flip: float
    seed: int
    dimensions: int = 2
    radius: float = 3.0
    extent: float = 3.0
    unequal: float = 0.0


@dataclass(frozen=True)
class Truth:
    """The best boundary there is, where a generator knows it."""

    title: str
    weights: tuple[float, ...]  # for 1, x1 and x2; if it is curved, also for x1², x1·x2 and x2²
    bayes_error: float | None = None


def generate(name: str, shape: Shape) -> pd.DataFrame:
    points, is_b = _GENERATORS[name](shape, _random_state(shape))
    # Sines differ in their last digit between machines; rounding makes the table the same everywhere.
    points = points.round(3) + 0.0
    return pd.DataFrame(
        {f"x{j + 1}": column for j, column in enumerate(points.T)} | {"class": np.where(is_b, "B", "A")}
    )


def truth_of(name: str, shape: Shape) -> Truth | None:
    if name == "gaussians":
        return _bayes_rule(shape)
    if name != "line" or shape.dimensions > 2:
        return None
    direction, offset = _hyperplane(shape, _random_state(shape))
    return Truth("target line", (-offset, direction[0], direction[1]))


def _random_state(shape: Shape) -> np.random.RandomState:
    """A stream of its own: from the bare seed, the random start weights would repeat the target line."""
    return np.random.RandomState([shape.seed, 1])


def points_table(points: Sequence[tuple[float, float, str]]) -> pd.DataFrame:
    table = pd.DataFrame(list(points), columns=["x1", "x2", "class"])
    return table.astype({"x1": float, "x2": float, "class": str})


def _halves(shape: Shape, random: np.random.RandomState) -> NDArray[np.bool_]:
    return random.permutation(shape.size) % 2 == 1


def _blobs(shape: Shape, random: np.random.RandomState) -> _Cloud:
    """`gap` is the width of the empty band between the blobs; below 0 they overlap by that much."""
    is_b = _halves(shape, random)
    across, along = random.normal(0, shape.noise, (2, shape.size))
    across[is_b] += shape.gap / 2 - across[is_b].min()
    across[~is_b] -= shape.gap / 2 + across[~is_b].max()
    return np.column_stack([0.8 * across - 0.6 * along + 1, 0.6 * across + 0.8 * along + 1]), is_b


def _hyperplane(shape: Shape, random: np.random.RandomState) -> tuple[NDArray[np.float64], float]:
    """A direction of length 1, each as likely as any other, and the distance from the origin along it."""
    angle, offset = random.uniform(0, 2 * np.pi), random.uniform(-1, 1) * (shape.extent / 3)
    if shape.dimensions == 2:
        return np.array([np.cos(angle), np.sin(angle)]), offset
    direction = random.normal(size=shape.dimensions)
    return direction / np.linalg.norm(direction), offset


def _line(shape: Shape, random: np.random.RandomState) -> _Cloud:
    direction, offset = _hyperplane(shape, random)
    points = random.uniform(-shape.extent, shape.extent, (shape.size, shape.dimensions)).round(3)
    is_b = (points * direction).sum(axis=1) > offset
    is_b[random.permutation(shape.size)[: round(shape.flip * shape.size)]] ^= True
    return points + random.normal(0, shape.noise, points.shape), is_b


def _rings(shape: Shape, random: np.random.RandomState) -> _Cloud:
    """`noise` is half a ring's thickness, so that any `gap` above 0 leaves room for a line."""
    is_b = _halves(shape, random)
    radius = shape.radius + random.uniform(-shape.noise, shape.noise, shape.size)
    angle = random.uniform(0, np.pi, shape.size)
    upper = np.column_stack([radius * np.cos(angle) - shape.radius / 2, radius * np.sin(angle) + shape.gap / 2])
    return np.where(is_b[:, np.newaxis], upper, -upper), is_b


def _circles(shape: Shape, random: np.random.RandomState) -> _Cloud:
    is_b = _halves(shape, random)
    radius = np.where(is_b, 1.5, 4) + random.normal(0, shape.noise, shape.size)
    angle = random.uniform(0, 2 * np.pi, shape.size)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), is_b


def _moons(shape: Shape, random: np.random.RandomState) -> _Cloud:
    """Two half circles of radius 2, each of which reaches into the other."""
    is_b = _halves(shape, random)
    angle = random.uniform(0, np.pi, shape.size)
    upper = np.column_stack([2 * np.cos(angle) - 1, 2 * np.sin(angle) - 0.5])
    return np.where(is_b[:, np.newaxis], upper, -upper) + random.normal(0, shape.noise, upper.shape), is_b


def _spirals(shape: Shape, random: np.random.RandomState) -> _Cloud:
    """Two arms of one and a half turns. The square root spreads the examples evenly along them."""
    is_b = _halves(shape, random)
    along = np.sqrt(random.uniform(0.01, 1, shape.size))
    arm = 4.5 * along[:, np.newaxis] * np.column_stack([np.cos(3 * np.pi * along), np.sin(3 * np.pi * along)])
    return np.where(is_b[:, np.newaxis], arm, -arm) + random.normal(0, shape.noise, arm.shape), is_b


def _rare(shape: Shape, random: np.random.RandomState) -> _Cloud:
    """One example in fifty is a B, and they lie at the edge of the cloud of As."""
    is_b = random.permutation(shape.size) < max(2, round(shape.size / 50))
    return random.normal(0, shape.noise, (shape.size, 2)) + np.outer(is_b, [1.0, 0.7]), is_b


def _gaussian_classes(shape: Shape) -> list[tuple[NDArray[np.float64], NDArray[np.float64]]]:
    """The mean of A and of B, each with the matrix that turns standard normal points into that class's.

    A is an ellipse that lies askew to the line between the means. B's is the same, until `unequal` turns and widens it.
    """

    def ellipse(degrees: float, length: float, width: float) -> NDArray[np.float64]:
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return max(shape.noise, _MIN_NOISE) * np.array([[length * cos, length * sin], [-width * sin, width * cos]])

    return [
        (np.array([-1.0, 0.0]), ellipse(35, 1.6, 0.5)),
        (np.array([1.0, 0.0]), ellipse(35 + 75 * shape.unequal, 1.6, 0.5 + 0.4 * shape.unequal)),
    ]


def _gaussians(shape: Shape, random: np.random.RandomState) -> _Cloud:
    """Any features after the first two are noise, the same in both classes."""
    is_b, normal = _halves(shape, random), random.normal(size=(shape.dimensions, shape.size)).T
    a, b = (mean + normal[:, :1] * matrix[0] + normal[:, 1:2] * matrix[1] for mean, matrix in _gaussian_classes(shape))
    return np.hstack([np.where(is_b[:, np.newaxis], b, a), shape.noise * normal[:, 2:]]), is_b


def _bayes_rule(shape: Shape) -> Truth:
    """Its score is log(B's density / A's). Its error is half the volume under the lower density."""
    classes, terms = _gaussian_classes(shape), []
    for mean, matrix in classes:
        inverse = np.linalg.inv(matrix.T @ matrix)
        constant = -mean @ inverse @ mean / 2 - np.log(np.linalg.det(matrix))
        terms.append([constant, *inverse @ mean, -inverse[0, 0] / 2, -inverse[0, 1], -inverse[1, 1] / 2])
    weights, (mean, matrix) = np.subtract(terms[1], terms[0]), classes[0]
    normal = np.reshape(np.meshgrid(_NORMAL_GRID, _NORMAL_GRID), (2, -1))
    x1, x2 = matrix.T @ normal + mean[:, np.newaxis]
    scores = weights @ np.array([np.ones_like(x1), x1, x2, x1**2, x1 * x2, x2**2])
    error = np.average(np.exp(np.minimum(scores, 0)), weights=np.exp(-np.sum(normal**2, axis=0) / 2)) / 2
    return Truth("Bayes boundary", tuple(weights[: 6 if shape.unequal else 3].tolist()), float(error))


_GENERATORS = {
    "blobs": _blobs,
    "line": _line,
    "rings": _rings,
    "circles": _circles,
    "moons": _moons,
    "spirals": _spirals,
    "rare": _rare,
    "gaussians": _gaussians,
}
