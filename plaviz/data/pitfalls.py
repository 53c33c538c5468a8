"""Ways in which a problem can give a low error that means little."""

import numpy as np
from numpy.typing import NDArray

from plaviz.data.problem import Problem
from plaviz.words import count_of, quoted

_MIN_FOR_A_CUT = 10  # examples outside the largest class. With fewer, some column is cut cleanly by chance
_MAX_LEAKS = 3
_SAMPLE_ROWS = 2_000


def scarce_classes(problem: Problem, test_rows: NDArray[np.intp]) -> list[str]:
    """A sentence on the classes that the test set lacks, and one on the smallest class if it is tiny."""
    sentences = []
    if len(test_rows) and (absent := [name for name, count in problem.class_counts(test_rows) if count == 0]):
        sentences.append(f"The test set has no example of class {quoted(absent)}, so the test error can mislead.")
    counts = dict(problem.class_counts(np.arange(problem.own_rows)))
    name, fewest, most = min(counts, key=counts.__getitem__), min(counts.values()), max(counts.values())
    if fewest and most >= fewest * (10 if fewest < 10 else 50):
        sentences.append(
            f"Class “{name}” has only {fewest:,} of the {problem.own_rows:,} examples, so a model can ignore it "
            "and still have a low error."
        )
    return sentences


def leaks(problem: Problem, with_numbers: bool) -> list[str]:
    """Warnings about columns that alone decide the class, or leave a tenth of the majority class's errors."""
    cells, classes = problem.cells, problem.class_indexes[: problem.own_rows]
    baseline, errors = len(classes) - np.bincount(classes).max(), {}
    if len(problem.source.table.columns) < 3 or len(classes) < 10 or baseline < 4:
        return []
    values = cells.values[: len(classes)]
    for j, levels in enumerate(cells.levels):
        if levels and 3 * len(levels) <= len(classes):
            errors[j] = _errors_by_category(values[:, j], classes)
    for j in _worth_cutting(values, classes) if with_numbers and baseline >= _MIN_FOR_A_CUT else ():
        if not cells.levels[j] and _may_be_cut(values[:, j], classes):
            errors[j] = _errors_by_cuts(values[:, j], classes)
    warnings = []
    for j in sorted(errors, key=lambda j: (errors[j], j))[:_MAX_LEAKS]:
        if 10 * errors[j] <= baseline:
            extent = f"all but {errors[j]:,} of the" if errors[j] else "all"
            warnings.append(
                f"“{cells.names[j]}” alone decides the class of {extent} {count_of(len(classes), 'example')}. "
                "If it is known only once the class is, leave it out."
            )
    return warnings


def _errors_by_category(column: NDArray[np.float64], classes: NDArray[np.intp]) -> int:
    counts = _counts(np.nan_to_num(column, nan=-1).astype(int) + 1, classes)  # a missing cell can give it away too
    is_single = counts.sum(axis=1) == 1  # such a category fits any class, so they are judged as one
    return int(len(classes) - counts[~is_single].max(axis=1).sum() - counts[is_single].sum(axis=0).max())


def _errors_by_cuts(column: NDArray[np.float64], classes: NDArray[np.intp]) -> int:
    """The fewest with one range of values for each class, in the order of the classes' means."""
    counts = _counts(np.unique(column, return_inverse=True)[1], classes)
    right = np.zeros(len(counts) + 1)  # the most that are right among the first so many values
    for k in np.argsort(np.arange(len(counts)) @ counts / np.maximum(1, counts.sum(axis=0))):
        own = np.append(0, np.cumsum(counts[:, k]))
        right = own + np.maximum.accumulate(right - own) if right.any() else own
    return int(len(classes) - right[-1])


def _worth_cutting(values: NDArray[np.float64], classes: NDArray[np.intp]) -> list[int]:
    """Most columns are ruled out at once, by pairs of examples from two classes: cuts err on a pair out of order."""
    sample = np.arange(0, len(classes), 1 + len(classes) // _SAMPLE_ROWS)
    by_class = sorted((sample[classes[sample] == k] for k in range(classes.max() + 1)), key=len, reverse=True)
    fewest = np.zeros(values.shape[1], int)
    for larger, smaller in zip(by_class[::2], by_class[1::2], strict=False):
        differences = values[larger[: len(smaller)]] - values[smaller]
        fewest += np.minimum((differences >= 0).sum(axis=0), (differences <= 0).sum(axis=0))
    return np.flatnonzero(5 * fewest <= len(sample) - len(by_class[0])).tolist()


def _may_be_cut(column: NDArray[np.float64], classes: NDArray[np.intp]) -> bool:
    """Whether thresholds might tell the classes apart. It looks at a sample, since sorting every column is slow."""
    sample = slice(None, None, 1 + len(classes) // _SAMPLE_ROWS)
    baseline = len(classes[sample]) - np.bincount(classes[sample]).max()
    return len(classes) < _SAMPLE_ROWS or bool(3 * _errors_by_cuts(column[sample], classes[sample]) <= baseline)


def _counts(values: NDArray[np.intp], classes: NDArray[np.intp]) -> NDArray[np.intp]:
    """How often each value occurs in each class."""
    width = classes.max() + 1
    return np.bincount(values * width + classes, minlength=(values.max() + 1) * width).reshape(-1, width)
