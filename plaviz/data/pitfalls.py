"""Ways in which a problem can give a low error that means little."""

import numpy as np
from numpy.typing import NDArray

from plaviz.data.problem import Problem
from plaviz.words import count_of, quoted


def scarce_classes(problem: Problem, test_rows: NDArray[np.intp]) -> list[str]:
    """A sentence on the classes that the test set lacks, and one on the smallest class if it is tiny."""
    sentences = []
    if len(test_rows) and (absent := [name for name, count in problem.class_counts(test_rows) if count == 0]):
        sentences.append(f"The test set has no example of class {quoted(absent)}, so the test error can mislead.")
    counts = dict(problem.class_counts(np.arange(problem.own_rows)))
    name, fewest, most = min(counts, key=counts.__getitem__), min(counts.values()), max(counts.values())
    if most >= fewest * (10 if fewest < 10 else 50):
        sentences.append(
            f"Class “{name}” has only {fewest:,} of the {problem.own_rows:,} examples, so a model can ignore it "
            "and still have a low error."
        )
    return sentences


def leaks(problem: Problem) -> list[str]:
    """Warnings about category columns that alone decide the class, or leave a tenth of the majority class's errors."""
    cells, classes = problem.cells, problem.class_indexes[: problem.own_rows]
    baseline, warnings = len(classes) - np.bincount(classes).max(), []
    if len(cells.names) < 2 or len(classes) < 10 or baseline < 4:
        return []
    for name, levels, column in zip(cells.names, cells.levels, cells.values.T, strict=True):
        if not levels or 3 * len(levels) > len(classes):
            continue
        counts = np.zeros((len(levels) + 1, len(problem.classes)), int)  # a missing cell can give the class away too
        np.add.at(counts, (np.nan_to_num(column[: len(classes)], nan=-1).astype(int), classes), 1)
        is_single = counts.sum(axis=1) == 1  # such a category fits any class, so they are judged as one
        errors = len(classes) - counts[~is_single].max(axis=1).sum() - counts[is_single].sum(axis=0).max()
        if 10 * errors <= baseline:
            extent = f"all but {errors:,} of the" if errors else "all"
            warnings.append(
                f"“{name}” alone decides the class of {extent} {count_of(len(classes), 'example')}. "
                "If it is known only once the class is, leave it out."
            )
    return warnings
