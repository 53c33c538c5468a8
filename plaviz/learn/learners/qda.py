"""Quadratic discriminant analysis: Gaussian classes, each with its own covariance."""

import numpy as np

from plaviz.errors import NoAnswer
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.expansion import Expansion, near_origin
from plaviz.learn.generative import by_bayes_rule, class_sizes, means_and_deviations
from plaviz.learn.learner import Generative
from plaviz.learn.task import Task
from plaviz.learn.whitening import Whitening, whitening
from plaviz.words import count_of

_MIN_SPREAD = 1e-6  # the weights grow with its inverse square, and must leave the scores a few digits
_MAX_FEATURES = 100
_MAX_CELLS = 50_000_000


def qda(task: Task) -> Floats:
    """Multiplied out, −½ (x − μ)ᵀ Σ⁻¹ (x − μ) − ½ log |Σ| has a weight for each monomial of degree 2 or less."""
    examples, expansion = task.examples, monomials(task.examples)
    means, deviations = means_and_deviations(examples)
    i, j = expansion.pairs.T
    rows = []
    for k, mean in enumerate(means - expansion.origin):
        whitener = _whitening_of(deviations[examples.class_indexes == k])
        inverse = whitener.matrix @ whitener.matrix.T  # Σ⁻¹
        constant = -(np.sum((mean @ whitener.matrix) ** 2) + whitener.log_determinant) / 2
        linear = inverse @ mean
        quadratic = np.where(i == j, -inverse[i, j] / 2, -inverse[i, j])  # xᵢ·xⱼ comes twice in the sum, a square once
        rows.append([constant, *linear, *quadratic])
    return by_bayes_rule(task, np.array(rows))


def monomials(examples: Examples) -> Expansion:
    (n, d), smallest = examples.X.shape, int(class_sizes(examples).min())
    if smallest <= d:
        raise NoAnswer(
            f"A class has {count_of(smallest, 'training example')}, so its covariance is singular: with "
            f"{count_of(d, 'feature')} it needs {d + 1:,}. Use fewer features, or LDA."
        )
    if d > _MAX_FEATURES or n * d * (d + 3) // 2 > _MAX_CELLS:
        raise NoAnswer(f"It takes up to {_MAX_FEATURES} features, and {_MAX_CELLS:,} cells of their products.")
    return Expansion(near_origin(examples.X), np.transpose(np.triu_indices(d)))


def _whitening_of(deviations: Floats) -> Whitening:
    whitener = whitening(deviations, len(deviations) - 1, _MIN_SPREAD)
    if whitener.matrix.shape[1] < deviations.shape[1]:
        cause = "a feature is constant" if not deviations.any(axis=0).all() else "a feature follows from the others"
        raise NoAnswer(
            f"Within a class {cause}, so its covariance is singular. Leave such columns out, encode categories as "
            "“Dummy”, or use LDA."
        )
    return whitener


def covariances(examples: Examples) -> Floats:
    return np.array([np.cov(examples.of_class(k).X.T) for k in range(examples.classes)])


LEARNER = Generative(
    name="qda",
    title="QDA",
    phrase="QDA",
    summary="a covariance for each class, so it curves",
    colour="#a000c0",
    rule=r"Quadratic discriminant analysis gives each class its own covariance $\Sigma_k$. Its score is $\;-\tfrac12 "
    r"(x - \mu_k)^\top \Sigma_k^{-1} (x - \mu_k) - \tfrac12 \log \lvert \Sigma_k \rvert + \log \pi_k$, which is linear "
    "in the features, their squares and their products.",
    solve=qda,
    solve_jointly=qda,
    expand=monomials,
    covariances=covariances,
    options=CLASS_WEIGHT,
)
