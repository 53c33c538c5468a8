"""Linear discriminant analysis: Gaussian classes that share one covariance."""

import numpy as np

from plaviz.errors import NoAnswer
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.generative import by_bayes_rule, means_and_deviations, priors
from plaviz.learn.learner import Generative
from plaviz.learn.task import Note, Task
from plaviz.learn.whitening import whitening

_MIN_SPREAD = 1e-8


def lda(task: Task) -> Floats:
    """The term in x² is the same for every class, so it cancels, and the scores are linear."""
    means, whitener = whitened_classes(task.examples)
    centre = priors(task.examples) @ means  # the means are measured from here, which keeps their digits
    whitened_means = (means - centre) @ whitener
    w = whitened_means @ whitener.T  # Σ⁻¹ μ, since Σ⁻¹ is whitener @ whitener.T
    bias = -np.sum(whitened_means**2, axis=1) / 2 - w @ centre  # −½ μᵀ Σ⁻¹ μ, and back to the true origin
    if np.ptp(means[:, ~whitener.any(axis=1)], axis=0).any():
        headline = "LDA drops a feature that is constant within each class, although it tells the classes apart."
        task.notes.append(Note(headline))
    return by_bayes_rule(task, np.column_stack([bias, w]))


def whitened_classes(examples: Examples) -> tuple[Floats, Floats]:
    """The classes' means, and the matrix that makes their covariance the identity."""
    if len(examples) <= examples.classes:
        raise NoAnswer("With one example of each class there is no covariance. Add examples.")
    means, deviations = means_and_deviations(examples)
    return means, whitening(deviations, len(examples) - examples.classes, _MIN_SPREAD).matrix


def covariances(examples: Examples) -> Floats:
    _, deviations = means_and_deviations(examples)
    return np.array([deviations.T @ deviations / (len(examples) - examples.classes)] * examples.classes)


LEARNER = Generative(
    name="lda",
    title="LDA",
    phrase="LDA",
    summary="Gaussian classes with one covariance",
    colour="#108400",
    rule=r"Linear discriminant analysis takes class $k$ for a Gaussian with its own mean $\mu_k$ and prior $\pi_k$, "
    r"and a covariance $\Sigma$ that all share. Bayes' rule then gives it the score $\;x^\top \Sigma^{-1} \mu_k - "
    r"\tfrac12 \mu_k^\top \Sigma^{-1} \mu_k + \log \pi_k$, which is linear in $x$. Of two classes, the "
    "difference counts.",
    solve=lda,
    solve_jointly=lda,
    covariances=covariances,
    picks_among_equal_fits=True,
    options=CLASS_WEIGHT,
)
