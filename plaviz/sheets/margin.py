"""The maximum-margin separator. The examples are placed around the answer, so that it has short decimals."""

from fractions import Fraction
from itertools import product

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats
from plaviz.sheets.exercise import (
    Exercise,
    Random,
    number,
    settings_for,
    table,
    vector,
    weight_answers,
    with_points,
)
from plaviz.words import equals, listed, short_number, signed

_SETTINGS = settings_for("svm", svm_c=float("inf"))
_PLACES = np.array(list(product(range(-4, 5), repeat=2)), float)
_DIRECTIONS = [(a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a * b) < 4]


def margin(random: Random) -> Exercise | None:
    """Three examples lie on the margin, and each of them is needed."""
    weights = np.array([random.randint(-3, 4), *_DIRECTIONS[random.randint(len(_DIRECTIONS))]]) / random.choice([2, 4])
    scores, side = _PLACES @ weights[1:] + weights[0], random.choice([-1, 1])
    wanted = [(side * scores == 1, 2), (side * scores == -1, 1), (side * scores > 1, 1), (side * scores < -1, 2)]
    if any(is_there.sum() < count for is_there, count in wanted):
        return None
    chosen = random.permutation(
        np.hstack([random.choice(np.flatnonzero(each), count, False) for each, count in wanted])
    )
    examples, scores = Examples(_PLACES[chosen], np.sign(scores[chosen])), scores[chosen]
    support = np.flatnonzero(np.abs(scores) == 1)
    signed_examples = np.column_stack([np.ones(3), examples.X[support]]) * examples.y[support, np.newaxis]
    alphas = np.linalg.solve(signed_examples.T, [0, *weights[1:]])  # Σ α·y = 0 and Σ α·y·x = w
    if alphas.min() < 1e-9:
        return None
    numbers, distance = [str(k + 1) for k in support], float(1 / np.linalg.norm(weights[1:]))
    checks = [
        (k + 1, vector(x), signed(y), number(y * scores[k]))
        for k, (x, y) in enumerate(zip(examples.X, examples.y, strict=True))
    ]
    fractions = ", ".join(str(Fraction(alpha).limit_denominator(10_000)) for alpha in alphas)
    return Exercise(
        with_points(_SETTINGS, examples),
        "Find the maximum-margin separator: the b and w with the least ‖w‖ for which y·(w·x + b) ≥ 1 holds for every "
        "example. Its support vectors are the examples for which that is exactly 1. The examples' order doesn't "
        "matter.\n\n**Give the support vectors, b, w and the margin 1/‖w‖. Draw the boundary and its margin.**",
        (
            f"The picture suggests the examples {listed(numbers)}. On the margin, w·x + b = y:\n\n"
            + "\n".join(f"- {_equation(examples.X[k], examples.y[k])}" for k in support),
            f"These give **(b, w) = {vector(weights)}**. No example has y·s below 1:",
            table(("example", "x", "y", "y·s"), checks),
            f"Σ α·y = 0 and Σ α·y·x = w give their multipliers, α = ({fractions}). All are positive, so no "
            f"separator is wider. The support vectors are **{listed(numbers)}**, and the margin is "
            f"1/√{number(distance**-2)} {equals(distance)} **{short_number(distance)}**.",
        ),
        weight_answers(weights) | {"support_vectors": " ".join(numbers), "margin": round(distance, 12)},
    )


def _equation(x: Floats, y: float) -> str:
    terms = [
        f"{'+' if value > 0 else '−'} {number(abs(value))}·{name}"
        for value, name in zip(x, ("w₁", "w₂"), strict=True)
        if value
    ]
    return f"{' '.join(['b', *terms])} = {number(y)}"
