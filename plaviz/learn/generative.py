"""What the generative models share. Each describes its classes, and Bayes' rule makes scores of that:

a class's score = log(its prior) + log(the density of x in that class)
"""

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.task import Note, Task


def class_sizes(examples: Examples) -> Floats:
    return np.bincount(examples.class_indexes, minlength=examples.classes).astype(float)


def priors(examples: Examples) -> Floats:
    """The classes' shares, which are equal where the classes are balanced."""
    return np.bincount(examples.class_indexes, examples.costs) / examples.costs.sum()


def means_and_deviations(examples: Examples) -> tuple[Floats, Floats]:
    """Each class's mean, and each example less its own class's.

    They are measured from one of the class's examples, so that a constant feature deviates by exactly 0.
    """
    means, deviations = np.empty((examples.classes, examples.X.shape[1])), np.empty(examples.X.shape)
    for k in range(examples.classes):
        own = examples.X[rows := examples.class_indexes == k]
        offsets = own - own[0]
        means[k], deviations[rows] = own[0] + offsets.mean(axis=0), offsets - offsets.mean(axis=0)
    return means, deviations


def by_bayes_rule(task: Task, log_densities: Floats) -> Floats:
    """The rows of weights, from those that give each class's log density. Of two classes, the difference counts."""
    weights = log_densities.copy()
    weights[:, 0] += np.log(priors(task.examples))
    if len(weights) == 2:
        weights = weights[1:] - weights[:1]
    if not task.fit_intercept:
        weights[:, 0] = 0
        gist = "Without a bias, a generative model loses its priors, and its boundary is no longer Bayes' rule."
        task.notes.append(Note(gist, "Switch on “Learn a bias”."))
    return weights + 0.0
