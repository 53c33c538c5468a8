"""For each of Compare's pictures that a run lacks: what it needs, and the buttons that bring it."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Any

import numpy as np

from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.learn.arithmetic import dense
from plaviz.learn.generative import class_sizes, membership
from plaviz.learn.models import MODELS
from plaviz.player.explainers import has_contours
from plaviz.screens.blocks import Notes, Offer
from plaviz.settings import MAX_MODELS
from plaviz.words import listed

_RANKED_EXAMPLES = 2_000

# A phrase for the button, and the changes of settings that it stands for. None where no change would do.
Remedy = tuple[str, dict[str, Any]] | None
_NOTHING_TO_DO: Remedy = ("", {})


def _two_classes(run: Run) -> Remedy:
    return ("two classes", {"multiclass": "off"}) if len(run.data.classes) > 2 else _NOTHING_TO_DO


def _columns(run: Run, count: int) -> Remedy:
    """Choose `count` features: the number columns that go most with the class."""
    if run.settings.formulas:
        return _NOTHING_TO_DO if len(run.data.features) == count else None
    if len(run.data.preprocessing.features) == count:
        return ("degree 1", {"degree": 1}) if len(run.data.features) > count else _NOTHING_TO_DO
    if len(best := run.cache.call(_ranked_columns, run.data)[:count]) < count:
        return None
    phrase = f"only {listed([f'“{name[:20]}”' for name in best])}"
    return phrase, {"features": [name for name in run.data.problem.cells.names if name in best], "degree": 1}


def _ranked_columns(data: Prepared) -> list[str]:
    numbers = np.flatnonzero(~data.preprocessing.is_one_hot)
    inputs = dense(data.feature_map.inputs_of(data.train.matrix[:_RANKED_EXAMPLES])[:, numbers])
    centred, is_last = inputs - inputs.mean(axis=0), data.train.y[:_RANKED_EXAMPLES] == data.train.y.max()
    lengths = np.linalg.norm(centred, axis=0)
    order = np.argsort(-np.abs(is_last @ centred) / np.where(lengths, lengths, 1), kind="stable")
    return [data.preprocessing.features[j].column for j in numbers[order]]


def _bias(run: Run) -> Remedy:
    return _NOTHING_TO_DO if run.settings.fit_intercept else ("a bias", {"fit_intercept": True})


def _two_weights(run: Run) -> Remedy:
    return _columns(run, 1 if run.settings.fit_intercept else 2)


def _three_features(run: Run) -> Remedy:
    inputs = run.data.preprocessing
    if len(inputs.features) != 2 or inputs.is_one_hot.any():
        return _columns(run, 3)
    return ("degree 2", {"degree": 2}) if run.settings.degree == 1 else _NOTHING_TO_DO


def _with_model(run: Run, name: str, is_there: bool) -> Remedy:
    models = [*run.settings.models[: MAX_MODELS - 1], name]
    return _NOTHING_TO_DO if is_there else (MODELS[name].phrase, {"models": models})


def _perceptron(run: Run) -> Remedy:
    return _with_model(run, "perceptron", "perceptron" in run.models)


def _linear_model(run: Run) -> Remedy:
    return _with_model(run, "perceptron", bool(run.linear_models))


def _smooth_loss(run: Run) -> Remedy:
    return _with_model(run, "logistic-descent", any(map(has_contours, run.models.values())))


def _descent(run: Run) -> Remedy:
    return _with_model(run, "logistic-descent", False)


def _only_linear_models(run: Run) -> Remedy:
    if run.linear_models == list(run.models):
        return _NOTHING_TO_DO
    models = run.linear_models or ["svm"]
    return listed([MODELS[name].phrase for name in models]) + " alone", {"models": models}


def _lda(run: Run) -> Remedy:
    return _with_model(run, "lda", "lda" in run.settings.models)


def _different_means(run: Run) -> Remedy:
    """XOR's classes have the same mean."""
    train = run.data.train
    means = membership(train) @ run.data.feature_map.inputs_of(train.matrix) / class_sizes(train).clip(1)[:, np.newaxis]
    return _NOTHING_TO_DO if np.ptp(means, axis=0).any() else None


def _all_columns(run: Run) -> Remedy:
    has_more = len(run.data.classes) > 2 and run.settings.features and len(run.data.problem.source.table.columns) > 3
    return ("all columns", {"features": None}) if has_more else None


def _zero_start(run: Run) -> Remedy:
    is_zero = run.settings.start == "zeros" and not run.settings.start_weights
    return _NOTHING_TO_DO if is_zero else ("a zero start", {"start": "zeros"})


def _unweighted(run: Run) -> Remedy:
    is_weighted = vars(run.settings)["class_weight"] != "none"
    return ("no class weights", {"class_weight": "none"}) if is_weighted else _NOTHING_TO_DO


def _separable(run: Run) -> Remedy:
    """It is known only beside a perceptron. Otherwise it isn't worth a solver's time."""
    fit = run.training.fits.get("perceptron")
    is_known = fit is not None and len(run.data.classes) == 2 and (fit.converged or run.is_separable)
    return _NOTHING_TO_DO if is_known else None


@dataclass(frozen=True)
class _Need:
    sentence: str
    preset: str  # one that has the picture
    remedies: tuple[Callable[[Run], Remedy], ...] = ()


# fmt: off
NEEDS = {
    "3d": _Need("3-D needs two classes, linear models, and three features, or two with a degree above 1.",
        "circles-curve", (_two_classes, _only_linear_models, _three_features)),
    "errors": _Need("A trend needs a model that learns in steps.", "welcome", (_perceptron,)),
    "loss": _Need("The loss's trend needs gradient descent.", "four-classifiers", (_descent,)),
    "epoch-errors": _Need("The errors after each epoch need one perceptron's run, of no great length.", "welcome"),
    "epoch-updates": _Need("Updates per epoch need a model that learns from mistakes.", "welcome", (_perceptron,)),
    "words": _Need("Words need a column of text.", "review-words"),
    "weight-space": _Need("Weight space needs two classes, and exactly two weights with the bias counted.",
        "weight-space", (_two_classes, _linear_model, _two_weights)),
    "map": _Need("The error map of all boundaries needs two classes, two features and a bias.",
        "iris-overlap", (_two_classes, _linear_model, _bias, lambda run: _columns(run, 2))),
    "contours": _Need("Loss contours need two classes, and gradient descent, least squares or logistic regression.",
        "zigzag", (_two_classes, _smooth_loss)),
    "proof": _Need("The convergence proof needs the plain perceptron, a zero start, and two linearly separable "
        "classes.", "iris-separable", (_separable, _zero_start, _unweighted)),
    "cut-off": _Need("A cut-off and its ROC curve need two classes.", "rare-class", (_two_classes,)),
    "fisher": _Need("Fisher's view needs LDA, two classes with different means, and two features that both vary.",
        "fisher", (_two_classes, _different_means, _lda, lambda run: _columns(run, 2))),
    "discriminants": _Need("The plane of the discriminants needs three classes and three features, or more.",
        "wine-discriminants", (_all_columns,)),
}
# fmt: on


def needs_of(run: Run, has: Container[str]) -> dict[str, Notes]:
    """By picture, for those that aren't among what the run `has`."""
    return {picture: _note(run, need) for picture, need in NEEDS.items() if picture not in has}


def _note(run: Run, need: _Need) -> Notes:
    remedies, offers = [remedy(run) for remedy in need.remedies], [Offer("Open an example", preset=need.preset)]
    steps = [remedy for remedy in remedies if remedy and remedy[0]]
    if steps and None not in remedies:
        changes = {name: value for _, each in steps for name, value in each.items()}
        offers.insert(0, Offer(f"Use {listed([phrase for phrase, _ in steps])}", changes))
    return Notes((need.sentence,), offers=tuple(offers))
