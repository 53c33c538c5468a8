"""The views that explain a run: which of them it has, and what the browser needs beyond the replay to draw them."""

import numpy as np

from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run, whole_batch_histories
from plaviz.experiment.separability import bound_applies
from plaviz.figures.projection import projection_of
from plaviz.figures.style import Spec, axis, figure, plain
from plaviz.learn import separability
from plaviz.learn.arithmetic import Floats, dense
from plaviz.learn.learner import Learner
from plaviz.learn.penalty import Penalty
from plaviz.learn.recording.history import History, spread
from plaviz.learn.recording.training import has_compiled_code
from plaviz.player.generative import discriminants_spec, fisher_spec
from plaviz.player.packing import pack

ON_REQUEST = ("map", "proof", "cut-off", "discriminants")  # these may take a solver, or all the examples
_DRAWN_LOSSES = ("squared", "logistic", "hinge")  # those of web/explainers/contours.js
_MAX_EXAMPLES_FOR_THE_OPTIMUM = 500
_ROUNDING = 1e-12
_MAX_CELLS_FOR_THE_PROOF = 200_000
_MAX_CELLS_TO_SCORE = 1_000_000
_MAX_PRECOMPUTED_SCORES = 50_000  # in a file that opens on another picture
_MAX_STATES_OF_A_PATH = 500
_SECONDS = 1.0


def explainers_of(run: Run, wanted: str = "", has_server: bool = False) -> Spec:
    """The views that explain this run, by picture. Each has the names of the `models` that it can show.

    Where there is a server to ask, those that cost much are pending until they are `wanted`.
    """

    def is_due(picture: str) -> bool:
        return picture == wanted or not has_server

    linear = run.linear_models
    found = {"words": _words(run, linear)}
    if len(run.data.classes) == 2:
        found |= {
            "weight-space": _weight_space(run, linear),
            "map": _map(run, linear, is_due("map")),
            "contours": _contours(run, linear),
            "proof": _proof(run, is_due("proof")),
            "cut-off": _cut_off(run, wanted == "cut-off", has_server),
            "fisher": fisher_spec(run),
        }
    else:
        found["discriminants"] = discriminants_spec(run, wanted == "discriminants", has_server)
    frame = figure([], xaxis=axis(""), yaxis=axis(""))
    return {picture: spec | {"frame": frame} for picture, spec in found.items() if spec and spec["models"]}


def _cut_off(run: Run, is_wanted: bool, has_server: bool) -> Spec | None:
    """Its counts are of all the examples, so where the panels draw a sample it has to bring the rest.

    Their features give the scores at every update. If those are too many, it has the scores at the end.
    """
    spec: Spec = {"models": list(run.models), "parts": None}
    parts = (run.data.train, run.data.test)
    if (count := sum(map(len, parts))) == len(projection_of(run).drawn):
        return spec
    if not is_wanted and has_server:
        return spec | {"isPending": True}
    if not is_wanted and count > _MAX_PRECOMPUTED_SCORES:
        return None
    has_updates = any(model.step_axis and not model.has_kernel for model in run.models.values())
    has_features = has_updates and count * len(run.data.features) <= (
        _MAX_CELLS_TO_SCORE if is_wanted else _MAX_PRECOMPUTED_SCORES
    )
    fits = {name: run.training.fits[name] for name in run.models}
    spec["parts"] = [
        {
            "isPositive": pack(part.y > 0),
            "features": pack(part.X) if has_features else None,
            "lastScores": {name: pack(fit.scores(part)[0]) for name, fit in fits.items()},
        }
        for part in parts
    ]
    return spec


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
    if len(data.train) > _MAX_EXAMPLES_FOR_THE_OPTIMUM:
        return None
    found = separability.an_optimal_line(data.train.X, data.train.y, _SECONDS)
    return {"errors": found.errors, "weights": [found.bias, *found.weights]} if found else None


def _contours(run: Run, linear: list[str]) -> Spec | None:
    if len(_learned(run)) < 2:
        return None
    names = [name for name in linear if has_contours(run.models[name])]
    return {"models": names, "slices": {name: _slice(run, name) for name in names}}


def has_contours(learner: Learner) -> bool:
    return "reg_lambda" in learner.options and learner.loss is not None and learner.loss.name in _DRAWN_LOSSES


def path_of(history: History) -> Floats:
    return history.weights[spread(len(history), _MAX_STATES_OF_A_PATH), 0] * history.unit


def _slice(run: Run, name: str) -> Spec:
    """The plane of the two weights that travel furthest, through the state with the lowest objective.

    If L1 has dropped some, one of those takes the second's place: that is where the diamond has its corners.
    """
    history, learner, options = run.histories()[name], run.models[name], run.training.fits[name].options
    penalty, weights = Penalty.of(options), history.weights[:, 0]
    places = _learned(run) if len(_learned(run)) == 2 else list(range(1, weights.shape[1]))
    travelled = np.abs(np.diff(weights, axis=0, prepend=0)).sum(axis=0)
    objectives = history.losses * len(run.data.train)
    if penalty.strength:
        objectives = objectives + [penalty.value(each) for each in weights]
    assert learner.loss
    through, (first, second, *_) = int(np.argmin(objectives)), sorted(places, key=lambda place: -travelled[place])
    dropped = [place for place in places if place and not weights[through, place]]
    if penalty.strength and penalty.kind == "l1" and first and weights[through, first] and dropped:
        X = run.data.train.matrix  # the least alike gives the roundest contours
        second = dropped[np.abs(dense(X[:, [first - 1]])[:, 0] @ X)[np.subtract(dropped, 1)].argmin()]
    places, whole = sorted([first, second]), run.derive(whole_batch_histories).get(name)
    return _plane(run, places) | {
        "through": through,
        "wholeBatchPath": whole and path_of(whole)[:, places],
        "loss": learner.loss.name,
        "penalty": penalty,
    }


def _proof(run: Run, solves: bool) -> Spec | None:
    """It needs the textbook's rule, a zero start, and a margin."""
    if "perceptron" not in run.models:
        return None
    fit = run.training.fits["perceptron"]
    if not bound_applies(run) or run.data.train.cells > _MAX_CELLS_FOR_THE_PROOF:
        return None
    if not (_follows_the_textbook(run) and (fit.converged or run.is_separable)):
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


def _follows_the_textbook(run: Run) -> bool:
    """Whether each update added η·y·x of an example with y·s ≤ 0. The file may have been edited."""
    if has_compiled_code(run.models["perceptron"]):
        return True
    fit, train = run.training.fits["perceptron"], run.data.train
    weights, rows = fit.trace.stored[:, 0] * fit.unit, fit.trace.rows[1:]
    signed = np.column_stack([np.full(len(rows), run.settings.fit_intercept), train.X[rows]]) * train.y[rows, None]
    products = weights[:-1] * signed
    were_mistakes = products.sum(axis=1) <= _ROUNDING * np.abs(products).sum(axis=1)
    errors = np.abs(np.diff(weights, axis=0) - fit.eta * signed)
    return bool(were_mistakes.all() and (errors <= _ROUNDING * np.abs(weights).max()).all())


def _widest(data: Prepared, fit_intercept: bool) -> separability.Separability:
    return separability.separability(data.train.X, data.train.y, seconds=_SECONDS, fit_intercept=fit_intercept)
