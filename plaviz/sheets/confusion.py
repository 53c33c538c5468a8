"""Precision and recall at a cut-off. The scores are whole and the cut-off is not, so there is no tie."""

from fractions import Fraction

import numpy as np

from plaviz.sheets.exercise import Exercise, Random, number, random_examples, settings_for, table, vector, with_points
from plaviz.view import View
from plaviz.words import signed

_SETTINGS = settings_for("perceptron", epochs=0)
_VERDICTS = {
    (True, True): "true positive",
    (True, False): "false positive",
    (False, True): "false negative",
    (False, False): "true negative",
}


def confusion(random: Random) -> Exercise | None:
    """Every cell of the matrix has an example, and precision differs from recall."""
    examples = random_examples(random, [-1] * 4 + [1] * 4 + [*random.choice([-1, 1], 2)], reach=3)
    weights, cut_off = random.choice([-2, -1, 1, 2], 3).astype(float), float(random.choice([-2.5, -1.5, 1.5, 2.5]))
    scores = examples.X @ weights[1:] + weights[0]
    verdicts = [_VERDICTS[score > cut_off, y > 0] for score, y in zip(scores, examples.y, strict=True)]
    found, alarms, missed, rejected = counts = [verdicts.count(each) for each in _VERDICTS.values()]
    if min(counts) == 0 or alarms == missed or alarms + missed > 4:
        return None
    precision, recall = Fraction(found, found + alarms), Fraction(found, found + missed)
    rows = [
        (
            k + 1,
            vector(examples.X[k]),
            signed(examples.y[k]),
            number(score),
            signed(np.sign(score - cut_off)),
            verdicts[k],
        )
        for k, score in enumerate(scores)
    ]
    return Exercise(
        with_points(_SETTINGS, examples, start_weights=weights.tolist()),
        f"A classifier has b = {number(weights[0])} and w = {vector(weights[1:])}. It predicts +1 where its score "
        f"s = w·x + b is above the cut-off {number(cut_off)}, and otherwise −1. The positive class is +1, and no score "
        "equals the cut-off.\n\n**Give the confusion matrix, the precision and the recall.**",
        (
            table(("example", "x", "y", "score", "predicted", "verdict"), rows),
            table(
                ("", "predicted +1", "predicted −1"), [("actual +1", found, missed), ("actual −1", alarms, rejected)]
            ),
            f"The precision is {found} / ({found} + {alarms}) = **{precision}**, and the recall is {found} / "
            f"({found} + {missed}) = **{recall}**.",
        ),
        {f"{name.replace(' ', '_')}s": count for name, count in zip(_VERDICTS.values(), counts, strict=True)}
        | {"precision": float(precision), "recall": float(recall)},
        View(picture="cut-off", cut_off=cut_off),
    )
