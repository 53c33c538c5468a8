"""What the player is told of the generative models: their features and ellipses, and the views of the discriminants."""

import numpy as np

from plaviz.experiment.run import Run
from plaviz.figures.projection import Projection, projection_of
from plaviz.figures.style import Spec, plain
from plaviz.learn.arithmetic import MAX_DENSE_CELLS
from plaviz.learn.class_weight import weighted
from plaviz.learn.generative import means_and_deviations, priors
from plaviz.learn.learner import Generative, Learner
from plaviz.learn.learners import lda
from plaviz.learn.recording.fit import Fit
from plaviz.player.packing import pack

_MAX_PRECOMPUTED_WORK = 10**8  # multiplications, for a file that opens on another picture


def expansion_spec(fit: Fit) -> Spec | None:
    if not fit.expansion:
        return None
    return vars(fit.expansion) | {"indicators": [each[1:] for each in fit.expansion.indicators]}


def gaussians_of(learner: Learner, projection: Projection) -> list[Spec] | None:
    """Each class's mean and covariance in the units of the axes, if those show the model's two features."""
    train = projection.data.train
    if not (isinstance(learner, Generative) and projection.is_flat_plane):
        return None
    if (covariances := learner.covariances(train)) is None:
        return None
    slopes, offsets = np.transpose([(each.slope, each.offset) for each in projection.inputs])
    return [
        {"mean": (mean - offsets) / slopes, "covariance": covariance / np.outer(slopes, slopes)}
        for mean, covariance in zip(means_and_deviations(train)[0], covariances, strict=True)
    ]


def fisher_spec(run: Run) -> Spec | None:
    """Fisher's view, in the scaled features. Its criterion needs a spread in every direction."""
    train = run.data.train
    if "lda" not in run.models or train.width != 2 or lda.whitened_classes(train)[1].shape[1] < 2:
        return None
    means = means_and_deviations(train)[0]
    if not np.ptp(means, axis=0).any():
        return None
    titles = [plain(name, 24) + ", scaled" * run.data.preprocessing.is_scaled for name in run.data.features]
    return {"models": ["lda"], "means": means, "covariance": lda.covariances(train)[0], "titles": titles}


def discriminants_spec(run: Run, is_wanted: bool, has_server: bool) -> Spec | None:
    """The plane in which the classes' means lie furthest apart, measured by the spread within the classes."""
    train, models = run.data.train, sorted(run.models, key=lambda name: name != "lda")
    if train.width < 3 or len(train) < train.classes + 2 or len(np.unique(train.y)) < train.classes:
        return None
    if train.cells > MAX_DENSE_CELLS:
        return None
    if not is_wanted and has_server:
        return {"models": models, "isPending": True}
    if not is_wanted and train.cells * min(train.matrix.shape) > _MAX_PRECOMPUTED_WORK:
        return None
    shares = priors(weighted(train, run.training.fits[models[0]].class_costs))
    means, whitener = lda.whitened_classes(train)
    whitener = np.pad(whitener, [(0, 0), (0, max(0, 2 - whitener.shape[1]))])  # a direction without variance stays at 0
    centred = means - (centre := shares @ means)
    _, sizes, directions = np.linalg.svd(np.sqrt(shares)[:, np.newaxis] * centred @ whitener, full_matrices=False)
    plane = whitener @ directions[:2].T
    plane *= np.where(centred[0] @ plane > 0, -1, 1)  # either sign would do, so the first class is at the lower left
    projection, places = projection_of(run), centred @ plane
    # The means of three classes lie in this plane, so there LDA's boundaries are the true ones.
    has_boundaries = train.classes == 3 and run.settings.fit_intercept
    return {
        "models": models,
        "places": pack((projection.examples(projection.drawn).X - centre) @ plane),
        "means": places,
        "share": np.sum(sizes[:2] ** 2) / (np.sum(sizes**2) or 1),
        "weights": np.column_stack([np.log(shares) - np.sum(places**2, axis=1) / 2, places])
        if has_boundaries
        else None,
    }
