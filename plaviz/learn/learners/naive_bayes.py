"""Naive Bayes: within a class the columns are independent, so each adds its own term to the log density."""

from itertools import pairwise

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.expansion import Expansion, Indicator, near_origin
from plaviz.learn.generative import by_bayes_rule, class_sizes, means_and_deviations, membership
from plaviz.learn.learner import Generative, Option
from plaviz.learn.task import Note, Task
from plaviz.words import exact

_ADDED_VARIANCE = 1e-9  # of the largest feature's, as in scikit-learn
_LEAST_COUNT = 1e-10  # in place of 0, whose logarithm would make a weight infinite
_BEYOND = 1e300


def naive_bayes(task: Task) -> Floats:
    examples, expansion = task.examples, further_features(task.examples)
    width, sizes = examples.X.shape[1], class_sizes(examples)[:, np.newaxis]
    weights = np.zeros((examples.classes, expansion.width if expansion else width))
    bias, in_class = np.zeros(examples.classes), membership(examples)
    counts = in_class @ (expansion.features_of(examples.X) if expansion and expansion.indicators else examples.X)

    if expansion and len(numbers := expansion.pairs[:, 0]):  # a Gaussian for each number
        means, variances = _gaussians(examples, numbers)
        means -= expansion.origin[numbers]
        bias -= np.sum(means**2 / variances + np.log(variances), axis=1) / 2
        weights[:, numbers], weights[:, width : width + len(numbers)] = means / variances, -0.5 / variances

    next_indicator = width + (len(expansion.pairs) if expansion else 0)
    for column in examples.categoricals:
        features = list(column.features)
        if column.encoding == "ordinal":
            features = [next_indicator + k for k in range(len(column.levels))]
            next_indicator += len(features)
        seen = counts[:, features]
        if column.encoding == "words":  # each is there or not
            present, absent = _log_shares(task, np.stack([seen, sizes - seen], axis=-1)).transpose(2, 0, 1)
            bias, weights[:, features] = bias + absent.sum(axis=1), present - absent
        elif column.encoding == "dummy":  # the reference has no feature
            logs = _log_shares(task, np.hstack([sizes - seen.sum(axis=1, keepdims=True), seen]))
            bias, weights[:, features] = bias + logs[:, 0], logs[:, 1:] - logs[:, :1]
        else:
            weights[:, features] = _log_shares(task, seen)
    return by_bayes_rule(task, np.column_stack([bias, weights]))


def _log_shares(task: Task, counts: Floats) -> Floats:
    """The categories are on the last axis."""
    counts = counts + task.options["smoothing"]
    if not counts.all():
        task.notes.append(Note("Without smoothing, a value that a class never had all but rules that class out."))
    return np.log(np.maximum(counts, _LEAST_COUNT) / counts.sum(axis=-1, keepdims=True))


def _numbers(examples: Examples) -> list[int]:
    """The features that are numbers. A constant one tells nothing, and has no Gaussian."""
    of_categories = {j for column in examples.categoricals for j in column.features}
    return [j for j in np.flatnonzero((examples.X[0] != examples.X).any(axis=0)).tolist() if j not in of_categories]


def _gaussians(examples: Examples, numbers: np.ndarray) -> tuple[Floats, Floats]:
    """For each class, these features' means and variances."""
    (means, deviations), sizes = means_and_deviations(examples), class_sizes(examples)
    means, variances = means[:, numbers], (membership(examples) @ np.square(deviations, out=deviations))[:, numbers]
    variances, shares = variances / sizes[:, np.newaxis], sizes / sizes.sum()
    overall = shares @ (variances + (means - shares @ means) ** 2)  # within the classes, and between them
    return means, variances + _ADDED_VARIANCE * overall.max()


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
    origin = np.zeros(examples.X.shape[1])
    origin[numbers] = near_origin(examples.X)[numbers]
    return Expansion(origin, np.array([numbers, numbers], int).T, tuple(indicators))


def covariances(examples: Examples) -> Floats | None:
    if len(numbers := _numbers(examples)) < examples.X.shape[1]:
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
