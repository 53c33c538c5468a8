"""The models' errors and margins."""

from dataclasses import replace

import numpy as np
from scipy.special import expit, log_expit, softmax

from plaviz.experiment.prepared import Prepared
from plaviz.learn.arithmetic import Examples, Floats, Integers, misclassified_by, predicted_classes
from plaviz.learn.class_weight import weighted
from plaviz.learn.learner import Learner, Loss
from plaviz.learn.recording.fit import Fit
from plaviz.learn.solvers import multipliers

_ON_THE_MARGIN = 1e-4  # the SVM's solver stops within this share of the scores' spread


def baseline_errors(data: Prepared) -> tuple[int, int]:
    """The training and test errors of always answering with the training examples' commonest class."""
    train, test = (int(np.sum(part.class_indexes != data.majority)) for part in (data.train, data.test))
    return train, test


def confusion_counts(fit: Fit, examples: Examples) -> Integers:
    """A row for each actual class, and a column for each predicted one.

    Under the tie rule `mistake`, examples on the boundary are given to neither class, and get a further column.
    """
    class_scores = fit.scores(examples)
    predicted = predicted_classes(class_scores, fit.tie)
    if examples.classes == 2 and fit.tie == "mistake":
        predicted[class_scores[0] == 0] = 2
    counts = np.zeros((examples.classes, max(examples.classes, predicted.max() + 1)), np.int64)
    np.add.at(counts, (examples.class_indexes, predicted), 1)
    return counts


def margins(fit: Fit, examples: Examples) -> Floats:
    """y·s of each example, for each row of the last weights."""
    return examples.targets.T * fit.scores(examples) * fit.unit


def support_vectors(fit: Fit, examples: Examples) -> Integers:
    """Their positions among the training examples; with many classes, those of any class."""
    if fit.remembered:
        return fit.remembered.rows[fit.trace.final[:, 1:].any(axis=0)]
    return np.flatnonzero((margins(fit, examples) <= 1 + _margin_widths(fit, examples)).any(axis=0))


def _margin_widths(fit: Fit, examples: Examples) -> Floats:
    return _ON_THE_MARGIN * np.minimum(1, np.ptp(fit.scores(examples), axis=1, keepdims=True))


def dual_weights(fit: Fit, train: Examples, has_bias: bool) -> Floats | None:
    """A kernel model's or the SVM's α·y of each training example, for each row of the last weights."""
    if fit.remembered:
        weights = np.zeros((len(fit.trace.final), len(train)))
        weights[:, fit.remembered.rows] = fit.trace.final[:, 1:] * fit.unit + 0.0
        return weights
    if "svm_c" not in fit.options:
        return None
    train, widths = weighted(train, fit.class_costs), _margin_widths(fit, train)[:, 0]
    return np.array(
        [
            multipliers.dual_weights(replace(train, y=y, classes=2), row, fit.options["svm_c"], has_bias, width + 1e-9)
            for y, row, width in zip(train.targets.T, fit.trace.final, widths, strict=True)
        ]
    )


def squared_norms(fit: Fit, train: Examples) -> Floats:
    """‖w‖² for each row of the last weights; for a kernel model, in the kernel's space."""
    weights = fit.trace.final * fit.unit
    if fit.remembered:
        return fit.remembered.products(weights, train.X).diagonal().clip(0)
    return np.sum(weights[:, 1:] ** 2, axis=1)


def mean_loss(fit: Fit, loss: Loss | None, examples: Examples) -> float | None:
    if not (loss and examples):
        return None
    return float(loss.mean(weighted(examples, fit.class_costs), fit.scores(examples) * fit.unit))


def probabilities(learner: Learner, class_scores: Floats) -> Floats:
    """A line for each class. Those of classes that were each learned against the rest are scaled to add up to 1."""
    if len(class_scores) == 1:
        class_scores = np.vstack([-class_scores, class_scores])
        found = expit(class_scores)
    else:
        found = softmax(class_scores if learner.has_a_joint_rule else log_expit(class_scores), axis=0)
    # Rounding can make a lower score's probability equal to the highest's. It goes down by its last digit.
    is_lower = class_scores < class_scores.max(axis=0)
    return np.where(is_lower, np.minimum(found, np.nextafter(found.max(axis=0), 0)), found)


def accuracies(fit: Fit, examples: Examples) -> tuple[int, float, float]:
    """The errors, the accuracy, and the mean of the classes' accuracies."""
    classes = examples.class_indexes
    sizes = np.bincount(classes)
    errors = np.bincount(classes[misclassified_by(examples, fit.scores(examples), fit.tie)], minlength=len(sizes))
    recalls = (1 - errors[sizes > 0] / sizes[sizes > 0]).tolist()
    return int(errors.sum()), float(1 - errors.sum() / len(examples)), sum(recalls) / len(recalls)


def error_rate(fit: Fit | None, examples: Examples) -> float:
    """The share of misclassified examples. It is NaN for a model without an answer, or without examples."""
    if fit is None or not examples:
        return np.nan
    return fit.count_errors(examples) / len(examples)
