"""Weighting the classes, so that a rare one counts as much as a common one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats, Integers
from plaviz.learn.learner import Option

CLASS_WEIGHT = {
    "class_weight": Option(
        "none",
        "Class weights",
        "Balanced makes each example of a rare class count for more, so that all classes count alike.",
        values=Literal["none", "balanced"],
        is_prominent=False,
        remark=lambda options: "balanced" if options["class_weight"] == "balanced" else "",
    )
}


def class_costs(examples: Examples, options: Mapping[str, Any]) -> Floats | None:
    """Each class's weight, n / (K · its size), as in scikit-learn. None unless the classes are weighted."""
    if options.get("class_weight") != "balanced":
        return None
    sizes = np.bincount(examples.class_indexes, minlength=examples.classes)
    return len(examples) / (np.count_nonzero(sizes) * np.maximum(sizes, 1))


def weighted(examples: Examples, costs: Floats | None) -> Examples:
    return examples if costs is None else replace(examples, unequal_costs=costs[examples.class_indexes])


def weighted_count(counts: Integers, costs: Floats | None) -> Floats:
    """Add up the classes' counts, each times its weight. It is rounded, so that sums that tie on paper tie."""
    return np.asarray(counts.sum(axis=-1), float) if costs is None else np.round(counts @ costs, 8)
