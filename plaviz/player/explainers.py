"""The views that explain a run: which of them it has, and what the browser needs beyond the replay to draw them."""

import numpy as np

from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.figures.style import Spec, axis, figure, plain
from plaviz.learn import separability
from plaviz.learn.learner import Batch, Learner, Solver
from plaviz.learn.penalty import Penalty
from plaviz.learn.recording.training import is_textbook_perceptron

# By the focus that a scene names, and in the order of the menu.
EXPLAINERS = {
    "words": "The words that count",
    "weight-space": "Weight space",
    "map": "Map of all boundaries",
    "contours": "Loss contours",
    "proof": "The convergence proof",
    "cut-off": "Scores and the cut-off",
}
TAKE_A_SOLVER = ("map", "proof")
_DRAWN_LOSSES = ("squared", "logistic")  # those of web/explainers/contours.js
_MOST_EXAMPLES_FOR_THE_OPTIMUM = 500
_MOST_CELLS_FOR_THE_PROOF = 200_000
_SECONDS = 1.0


def explainers_of(run: Run, solves: bool = True) -> Spec:
    """Each has the names of the `models` that it can show. Unless it `solves`, those that take a solver are pending."""
    linear = [name for name, model in run.models.items() if not model.has_kernel]
    found = {"words": _words(run, linear)}
    if len(run.data.classes) == 2:
        found |= {
            "weight-space": _weight_space(run, linear),
            "map": _map(run, linear, solves),
            "contours": _contours(run, linear),
            "proof": _proof(run, solves),
            "cut-off": {"models": list(run.models)},
        }
    frame = figure([], xaxis=axis(""), yaxis=axis(""))
    return {
        focus: spec | {"title": EXPLAINERS[focus], "frame": frame}
        for focus, spec in found.items()
        if spec and spec["models"]
    }


def _words(run: Run, linear: list[str]) -> Spec | None:
    """`words` has an entry for each feature, which is empty unless that is a word."""
    words = {feature.name: feature.column for feature in run.data.preprocessing.features if feature.word}
    if not words:
        return None
    names = [name if name in words else "" for name in run.data.features]
    return {"models": linear, "words": names, "column": next(iter(words.values()))}


def _learned(run: Run) -> list[int]:
    """The places of the weights that are learned; the bias has place 0."""
    return list(range(0 if run.settings.fit_intercept else 1, 1 + len(run.data.features)))


def _plane(run: Run, places: list[int]) -> Spec:
    titles = [f"weight of {plain(run.data.features[place - 1], 24)}" if place else "bias" for place in places]
    return {"places": places, "titles": titles}


def _weight_space(run: Run, linear: list[str]) -> Spec | None:
    if len(places := _learned(run)) != 2:
        return None
    return {"models": [name for name in linear if name != "majority" or 0 in places], **_plane(run, places)}


def _map(run: Run, linear: list[str], solves: bool) -> Spec | None:
    if len(run.data.features) != 2 or not run.settings.fit_intercept or not linear:
        return None
    return {"models": linear} | ({"optimum": run.cache.call(_optimum, run.data)} if solves else {"isPending": True})


def _optimum(data: Prepared) -> Spec | None:
    if len(data.train) > _MOST_EXAMPLES_FOR_THE_OPTIMUM:
        return None
    found = separability.an_optimal_line(data.train.X, data.train.y, _SECONDS)
    return {"errors": found.errors, "weights": [found.bias, *found.weights]} if found else None


def _contours(run: Run, linear: list[str]) -> Spec | None:
    if len(_learned(run)) < 2:
        return None
    names = [name for name in linear if _has_contours(run.models[name])]
    return {"models": names, "slices": {name: _slice(run, name) for name in names}}


def _has_contours(learner: Learner) -> bool:
    return isinstance(learner, Batch | Solver) and learner.loss is not None and learner.loss.name in _DRAWN_LOSSES


def _slice(run: Run, name: str) -> Spec:
    """The plane of the two weights that travel furthest, through the state with the lowest objective."""
    history, learner, options = run.histories()[name], run.models[name], run.training.fits[name].options
    penalty, weights = Penalty.of(options) if "reg_lambda" in options else Penalty(0), history.weights[:, 0]
    places = _learned(run) if len(_learned(run)) == 2 else list(range(1, weights.shape[1]))
    travelled = np.abs(np.diff(weights, axis=0, prepend=0)).sum(axis=0)
    objectives = history.losses * len(run.data.train)
    if penalty.strength:
        objectives = objectives + [penalty.value(each) for each in weights]
    assert learner.loss
    return _plane(run, sorted(sorted(places, key=lambda place: -travelled[place])[:2])) | {
        "through": int(np.argmin(objectives)),
        "loss": learner.loss.name,
        "penalty": penalty,
    }


def _proof(run: Run, solves: bool) -> Spec | None:
    """It needs the textbook's rule, a zero start, and a margin."""
    if "perceptron" not in run.models or not is_textbook_perceptron(run.models["perceptron"]):
        return None
    fit = run.training.fits["perceptron"]
    if fit.trace.stored[0].any() or run.data.train.X.size > _MOST_CELLS_FOR_THE_PROOF:
        return None
    if not (fit.converged or run.is_separable):
        return None
    if not solves:
        return {"models": ["perceptron"], "isPending": True}
    verdict = run.cache.call(_widest, run.data, run.settings.fit_intercept)
    if not verdict.separable or verdict.weights is None:
        return None
    return {
        "models": ["perceptron"],
        "separator": [verdict.bias, *verdict.weights],
        "margin": verdict.margin,
        "radius": verdict.radius,
        "isWidest": verdict.widest,
        "eta": fit.eta,
    }


def _widest(data: Prepared, fit_intercept: bool) -> separability.Separability:
    return separability.separability(data.train.X, data.train.y, seconds=_SECONDS, fit_intercept=fit_intercept)
