"""Naive Bayes: within a class the columns are independent, so each adds its own term to the log density."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from plaviz.learn.arithmetic import Categorical, Examples, Floats, Integers
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.expansion import Expansion, Indicator, near_origin
from plaviz.learn.generative import by_bayes_rule, class_sizes, means_and_deviations, membership
from plaviz.learn.learner import Generative, Option
from plaviz.learn.task import Note, Task
from plaviz.words import exact

_ADDED_VARIANCE = 1e-9  # of the largest feature's, as in scikit-learn
_MIN_COUNT = 1e-10  # in place of 0, whose logarithm would make a weight infinite
_BEYOND = 1e300
_SAMPLE = 100  # examples, among which most features are already seen to vary


def naive_bayes(task: Task) -> Floats:
    """For each class, the weights that give its log density: the sum of the columns' terms."""
    examples, expansion = task.examples, further_features(task.examples)
    X = expansion.features_of(examples.X) if expansion and expansion.indicators else examples.matrix
    counts, sizes = membership(examples) @ X, class_sizes(examples)[:, np.newaxis]
    bias = np.zeros(examples.classes)
    weights = np.zeros((examples.classes, expansion.width if expansion else X.shape[1]))

    if expansion and len(numbers := expansion.pairs[:, 0]):
        squares = examples.width + np.arange(len(numbers))
        bias, weights[:, numbers], weights[:, squares] = _terms_of_numbers(task, numbers, expansion.origin[numbers])
    for column, features in _categorical_features(examples, expansion):
        constant, weights[:, features] = _TERMS[column.encoding](task, counts[:, features], sizes)
        bias += constant
    return by_bayes_rule(task, np.column_stack([bias, weights]))


def _terms_of_numbers(task: Task, numbers: Integers, origin: Floats) -> tuple[Floats, Floats, Floats]:
    """A Gaussian's −(x − μ)² / 2σ² − log σ, multiplied out: the constant, and the weights of x and of x²."""
    means, variances, overall = _gaussians(task.examples, numbers)
    if (variances.min(axis=0) > 2 * overall).any():  # the added variance outweighs its own
        headline = "Naive Bayes all but ignores a feature whose spread is tiny beside another's."
        task.notes.append(Note(headline, "Standardise the columns."))
    means -= origin
    return -np.sum(means**2 / variances + np.log(variances), axis=1) / 2, means / variances, -0.5 / variances


def _terms_of_categories(task: Task, counts: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """A category adds the logarithm of its share of the class."""
    return np.zeros(len(counts)), _log_shares(task, counts)


def _terms_of_dummies(task: Task, counts: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """The reference has no feature, so its term is the constant, and the others add their difference to it."""
    logs = _log_shares(task, np.hstack([sizes - counts.sum(axis=1, keepdims=True), counts]))
    return logs[:, 0], logs[:, 1:] - logs[:, :1]


def _terms_of_words(task: Task, counts: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """Each word is there or not. The constant is for a text with none, and a word that is there corrects it."""
    logs = _log_shares(task, np.stack([counts, sizes - counts], axis=-1))
    present, absent = logs[..., 0], logs[..., 1]
    return absent.sum(axis=1), present - absent


_TERMS = {
    "one-hot": _terms_of_categories,
    "ordinal": _terms_of_categories,
    "dummy": _terms_of_dummies,
    "words": _terms_of_words,
}


def _categorical_features(examples: Examples, expansion: Expansion | None) -> Iterator[tuple[Categorical, list[int]]]:
    """An ordinal column's are among the further features, after the squares."""
    next_further = examples.width + (len(expansion.pairs) if expansion else 0)
    for column in examples.categoricals:
        if column.encoding == "ordinal":
            yield column, [next_further + k for k in range(len(column.levels))]
            next_further += len(column.levels)
        else:
            yield column, list(column.features)


def _log_shares(task: Task, counts: Floats) -> Floats:
    """The categories are on the last axis."""
    counts = counts + task.options["smoothing"]
    if not counts.all():
        task.notes.append(Note("Without smoothing, a value that a class never had all but rules that class out."))
    return np.log(np.maximum(counts, _MIN_COUNT) / counts.sum(axis=-1, keepdims=True))


def _numbers(examples: Examples) -> list[int]:
    """The features that are numbers. A constant one tells nothing, and has no Gaussian."""
    of_categories = {j for column in examples.categoricals for j in column.features}
    if len(of_categories) == examples.width:
        return []
    sample = examples.X[:_SAMPLE]
    varies = (sample[0] != sample).any(axis=0)
    varies[~varies] = (sample[0, ~varies] != examples.X[:, ~varies]).any(axis=0)
    return [j for j in np.flatnonzero(varies).tolist() if j not in of_categories]


def _gaussians(examples: Examples, numbers: Integers) -> tuple[Floats, Floats, Floats]:
    """For each class, these features' means and variances; and their variances among all examples."""
    (means, deviations), sizes = means_and_deviations(examples), class_sizes(examples)
    means, variances = means[:, numbers], (membership(examples) @ np.square(deviations, out=deviations))[:, numbers]
    variances, shares = variances / sizes[:, np.newaxis], sizes / sizes.sum()
    overall = shares @ (variances + (means - shares @ means) ** 2)  # within the classes, and between them
    return means, variances + _ADDED_VARIANCE * overall.max(), overall


def further_features(examples: Examples) -> Expansion | None:
    """A number needs its square, and an ordinal column a feature for each category."""
    indicators = []
    for column in (each for each in examples.categoricals if each.encoding == "ordinal"):
        names, values = zip(*column.levels, strict=True)
        edges = [-_BEYOND, *((low + high) / 2 for low, high in pairwise(values)), _BEYOND]
        indicators += [
            Indicator(name, column.features[0], *ends) for name, ends in zip(names, pairwise(edges), strict=True)
        ]
    if not (numbers := _numbers(examples)) and not indicators:
        return None
    origin = np.zeros(examples.width)
    origin[numbers] = near_origin(examples.X)[numbers]
    return Expansion(origin, np.array([numbers, numbers], int).T, tuple(indicators))


def covariances(examples: Examples) -> Floats | None:
    if len(numbers := _numbers(examples)) < examples.width:
        return None
    return np.array([np.diag(variances) for variances in _gaussians(examples, np.array(numbers))[1]])


LEARNER = Generative(
    name="naive-bayes",
    title="Naive Bayes",
    phrase="naive Bayes",
    summary="takes the columns for independent",
    colour="#805080",
    rule=r"A class's score is $\;\log \pi_k + \sum_j \log p(x_j \mid k)$, as if the columns were independent within "
    "it. A number is a Gaussian. A category, and a word's presence, has its share of the class's examples, after the "
    "smoothing has been added to every count.",
    solve=naive_bayes,
    solve_jointly=naive_bayes,
    expand=further_features,
    covariances=covariances,
    options={
        "smoothing": Option(
            1.0,
            "Smoothing",
            "What naive Bayes adds to each count of a category or a word, so that none is 0.",
            least=0,
            most=1e6,
            step="factor",
            slider=(0.01, 100, "factor"),
            remark=lambda options: "" if options["smoothing"] == 1 else f"smoothing {exact(options['smoothing'])}",
        ),
        **CLASS_WEIGHT,
    },
)
