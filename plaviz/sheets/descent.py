"""Two steps of gradient descent on the squared loss. With four examples and η = 0.4, each adds one decimal."""

from itertools import pairwise

from plaviz.screens.blocks import Table
from plaviz.sheets.exercise import (
    Exercise,
    Random,
    fits_of,
    number,
    random_examples,
    settings_for,
    table,
    vector,
    weight_answers,
    with_points,
)
from plaviz.words import signed

_SETTINGS = settings_for("adaline", eta=0.4, epochs=2)


def descent(random: Random) -> Exercise | None:
    examples = random_examples(random, [-1, -1, 1, 1], reach=2)
    fit = fits_of(examples, _SETTINGS)["adaline"]
    if fit.notes or len(fit.trace) != 3:  # a note says that η is too large
        return None
    weights = fit.trace.stored[:, 0].round(2)
    if not (weights[1, 1:].all() and weights[2].all()):  # a weight of 0 would save work
        return None
    working: list[str | Table] = []
    for step, (before, after) in enumerate(pairwise(weights), start=1):
        scores = examples.X @ before[1:] + before[0]
        terms = [(y - s, *(y - s) * x) for x, y, s in zip(examples.X, examples.y, scores, strict=True)]
        rows = [
            (k + 1, vector(examples.X[k]), signed(examples.y[k]), number(scores[k]), number(term[0]), vector(term))
            for k, term in enumerate(terms)
        ]
        total = map(sum, zip(*terms, strict=True))
        working += [
            table(("example", "x", "y", "s", "y − s", "(y − s)·(1, x)"), rows),
            f"Step {step}: (b, w) = {vector(before)} + 0.4 × {vector(total)} / 4 = **{vector(after)}**.",
        ]
    return Exercise(
        with_points(_SETTINGS, examples),
        "Take two steps of gradient descent on the mean of ½(y − s)², where the score is s = w·x + b. Start with "
        "b = 0 and w = (0, 0), and use η = 0.4. Each step takes all four examples at once, so their order doesn't "
        "matter: (b, w) ← (b, w) + η × the mean of (y − s)·(1, x).\n\n**Give b and w after each step, without "
        "rounding.**",
        tuple(working),
        weight_answers(weights[1], "step1_") | weight_answers(weights[2]),
    )
