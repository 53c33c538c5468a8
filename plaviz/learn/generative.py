"""What the generative models share. Each describes its classes, and Bayes' rule makes scores of that:

a class's score = log(its prior) + log(the density of x in that class)
"""

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.task import Note, Task


def class_sizes(examples: Examples) -> Floats:
    return np.bincount(examples.class_indexes, minlength=examples.classes).astype(float)


def membership(examples: Examples) -> Floats:
    """A line for each class, with a 1 for each of its examples. Times X, it sums up each class."""
    return (np.arange(examples.classes)[:, np.newaxis] == examples.class_indexes).astype(float)


def priors(examples: Examples) -> Floats:
    """The classes' shares, which are equal where the classes are balanced."""
    return np.bincount(examples.class_indexes, examples.costs) / examples.costs.sum()


def means_and_deviations(examples: Examples) -> tuple[Floats, Floats]:
    """Each class's mean, and each example less its own class's.

    They are measured from one of the class's examples, so that a constant feature deviates by exactly 0.
    """
    classes, in_class = examples.class_indexes, membership(examples)
    firsts = examples.X[in_class.argmax(axis=1)]
    deviations = examples.X - firsts[classes]
    offsets = in_class @ deviations / class_sizes(examples)[:, np.newaxis]
    deviations -= offsets[classes]
    return firsts + offsets, deviations


def by_bayes_rule(task: Task, log_densities: Floats) -> Floats:
    """The rows of weights, from those that give each class's log density. Of two classes, the difference counts."""
    weights = log_densities.copy()
    weights[:, 0] += np.log(priors(task.examples))
    if len(weights) == 2:
        weights = weights[1:] - weights[:1]
    if not task.fit_intercept:
        weights[:, 0] = 0
        headline = "Without a bias, a generative model loses its priors, and its boundary is no longer Bayes' rule."
        task.notes.append(Note(headline, "Switch on “Learn a bias”."))
    return weights + 0.0
