"""What is sent to the player. web/types.d.ts describes the same shapes from the browser's side."""

from collections.abc import Mapping
from typing import get_args

import numpy as np

from plaviz.data.datasets import DATASETS
from plaviz.errors import Progress, no_progress
from plaviz.experiment.coefficients import coefficients_of
from plaviz.experiment.run import Run
from plaviz.experiment.scores import baseline_errors, mean_loss, squared_norms, support_vectors
from plaviz.figures.points import marker_size, parabola
from plaviz.figures.projection import Projection, can_become_points, projection_of
from plaviz.figures.style import Spec, class_colour, class_symbol, figure
from plaviz.learn.arithmetic import TIE_CLASS, Integers
from plaviz.learn.class_weight import weighted
from plaviz.learn.generative import priors
from plaviz.learn.learner import Feature, Generative, Learner, Solver
from plaviz.learn.penalty import Penalty
from plaviz.learn.recording.history import History, spread
from plaviz.player.explainers import explainers_of
from plaviz.player.features import feature_spec, figure_without_axes, has_a_3d_picture
from plaviz.player.generative import expansion_spec, gaussians_of
from plaviz.player.packing import as_multiples, pack
from plaviz.player.pin import Pin, scoring_of
from plaviz.player.trend import counts_updates, pack_chart, step_axes, trend_views
from plaviz.words import count_of, rounded, short_number

_PIXELS = [f"pixel_{row}_{column}" for row in range(8) for column in range(8)]


def make_payload(
    run: Run, pin: Pin | None = None, progress: Progress = no_progress, picture: str = "", has_server: bool = False
) -> Spec:
    """All that the player is sent for a run. `explainers_of` explains `picture` and `has_server`."""
    run.histories(progress)
    explainers = run.derive(explainers_of, picture, has_server)
    paths = pin.paths_in(run, explainers["contours"]["slices"]) if pin and "contours" in explainers else {}
    return run.derive(_replay) | run.derive(_with_pin, pin) | {"explainers": explainers, "pinnedPaths": paths}


def _with_pin(run: Run, pin: Pin | None) -> Spec:
    pinned = pin.trends if pin else {}
    return {
        "trends": {
            name: [pack_chart(chart, pinned.get(name) or pinned.get("errors", [])) for chart in charts]
            for name, charts in run.derive(trend_views).items()
            if step_axes(run)  # solvers alone have no trend
        },
        "pin": pin and {"models": pin.models, "scoring": pin.scoring if pin.fits(projection_of(run)) else None},
    }


def _replay(run: Run) -> Spec:
    data, projection = run.data, projection_of(run)
    is_in_3d = has_a_3d_picture(data) and run.linear_models == list(run.models)
    return picture_payload(run, projection, run.histories()) | {
        "features": run.cache.call(feature_spec, projection),
        "againstReferences": {name: each.weights for name in run.models if (each := coefficients_of(run, name)).fixed},
        "figureIn3d": figure_without_axes() if is_in_3d else None,
        "hasTestFile": data.problem.source.has_test_file,
        "canBecomePoints": run.settings.dataset != "points" and can_become_points(projection),
        "countsUpdates": counts_updates(run),
        "updateApart": len(step_axes(run)) > 1,
        "isOneVsRest": run.settings.multiclass != "joint",
        "baseline": {"title": f"Always “{data.classes[data.majority]}”", "errors": baseline_errors(data)},
        "failures": [
            {"place": place, **_look(learner), "reason": str(run.training.failures[name])}
            for place, (name, learner) in enumerate(run.training.chosen.items())
            if name in run.training.failures
        ],
    }


def picture_payload(run: Run, projection: Projection, histories: Mapping[str, History]) -> Spec:
    """What it takes to draw these models' boundaries among the examples, at any of their states."""
    # An example that caused an update, or that a kernel model remembers, is sent even if it isn't drawn.
    fits = {name: run.training.fits[name] for name in histories}
    needed = [*(each.rows for each in histories.values()), *(f.remembered.rows for f in fits.values() if f.remembered)]
    causes = np.setdiff1d(np.concatenate(needed), [-1, *projection.drawn])
    sent = np.append(projection.drawn, causes).astype(np.int64)
    late = {
        name: [(fits[name], each.weights[k]) for k in spread(len(each), 5) if k or len(each) == 1]
        for name, each in histories.items()
    }
    windows = projection.across_ranges(late)
    x_axis, y_axis = projection.axes(next(iter(windows.values())))
    return {
        "id": run.id,
        "sizes": [len(run.data.train), len(run.data.test)],
        "hasBias": run.settings.fit_intercept,
        "classes": [
            {"name": name, "title": class_title(run, k), "colour": class_colour(k), "symbol": class_symbol(k)}
            for k, name in enumerate(run.data.classes)
        ],
        "projection": _projection(run, projection) | {"figure": figure([], xaxis=x_axis, yaxis=y_axis)},
        "examples": run.cache.call(_examples, projection, tuple(causes.tolist())),
        "models": [
            _model(run, projection, name, history, sent) | {"across": windows[name]}
            for name, history in histories.items()
        ],
    }


def class_title(run: Run, index: int) -> str:
    name, title = run.data.classes[index], run.data.problem.listed_classes[index]
    meaning = None if run.settings.target else DATASETS[run.settings.dataset].meanings.get(name)
    return title.replace(name, f"{name} {meaning}", 1) if meaning else title


def _projection(run: Run, projection: Projection) -> Spec:
    inputs = run.data.preprocessing.features
    is_picture = run.settings.dataset == "digits" and run.data.features == _PIXELS
    return {
        "kind": projection.kind,
        "scoring": scoring_of(projection),
        "hasEqualAxes": projection.has_equal_axes,
        "hasSigmoid": projection.has_sigmoid,
        "markerSize": marker_size(len(projection.drawn)),
        "parabola": np.column_stack(parabola(projection)) if projection.is_lift else None,
        "truth": _truth(projection),
        "pixels": [(each.slope, each.offset) for each in inputs] if is_picture else None,
    }


def _truth(projection: Projection) -> Spec | None:
    """The generator's own boundary, if the axes are its first two columns in their own units."""
    truth, columns = projection.data.problem.source.truth, [each.name for each in projection.inputs]
    if not truth or sorted(columns) != ["x1", "x2"]:
        return None
    powers = [(1, 0), (0, 1), (2, 0), (1, 1), (0, 2)][: len(truth.weights) - 1]
    exponents = powers if columns[0] == "x1" else [(q, p) for p, q in powers]
    error = "" if truth.bayes_error is None else f", error {truth.bayes_error:.1%}"
    scoring = {"slopes": [1, 1], "offsets": [0, 0], "exponents": exponents}
    return {"title": truth.title + error, "weights": truth.weights, "scoring": scoring}


def _examples(projection: Projection, causes: tuple[int, ...]) -> Spec:
    positions = np.append(projection.drawn, causes).astype(np.int64)
    data, examples, described = projection.data, projection.examples(positions), projection.describe(positions)
    (across, up), inputs = projection.place(examples), data.feature_map.inputs_of(examples.X)
    return {
        "drawn": len(projection.drawn),
        "inputs": pack(inputs > 0 if data.preprocessing.is_one_hot.all() else inputs),
        "monomials": None if data.feature_map.is_linear else data.feature_map.monomials,
        "classes": pack(examples.class_indexes),
        "inTest": pack(positions >= len(data.train)),
        "numbers": pack(data.problem.row_numbers(projection.rows(positions))),
        "across": pack(across),
        "up": pack(up),
        "columns": list(described),
        "texts": list(described.values()),
        "moreColumns": len(data.problem.cells.names) - len(described),
    }


def _look(learner: Learner) -> Spec:
    return {"name": learner.name, "title": learner.title, "colour": learner.colour}


def _facts(run: Run, solver: Solver) -> list[str]:
    """A solver has no updates to tell of, so it has these."""
    fit, train = run.training.fits[solver.name], run.data.train
    loss, facts = mean_loss(fit, solver.loss, train), list[str]()
    if isinstance(solver, Generative):
        prior = priors(weighted(train, fit.class_costs))[1]
        return [f"the prior of “{run.data.classes[1]}” is {prior:.1%}"] if train.classes == 2 else []
    if loss is None or not solver.loss:
        return facts
    if solver.can_show("margin"):
        squared_norm, c = squared_norms(fit, train)[0], fit.options["svm_c"]
        if train.classes == 2 and squared_norm:
            facts.append(f"margin {rounded(squared_norm**-0.5, 3)}")
        facts.append(count_of(len(support_vectors(fit, train)), "support vector"))
        if train.classes == 2:
            facts.append(f"objective {short_number(squared_norm / 2 + (c * loss * len(train) if c < np.inf else 0))}")
    elif fit.options.get("reg_lambda"):
        penalty, w = Penalty.of(fit.options), fit.trace.final[:, 1:]
        if train.classes == 2:
            facts.append(f"summed loss and penalty {short_number(loss * len(train) + penalty.value(fit.trace.final))}")
        if penalty.kind == "l1":
            facts.append(f"{np.sum(w == 0):,} of {count_of(w.size, 'weight')} exactly 0")
    return [*facts, f"mean {solver.loss.title} {rounded(round(loss, 5 if solver.can_show('margin') else 8), 3)}"]


def _weighted_errors(run: Run, learner: Learner, history: History) -> Spec | None:
    """What the pocket goes by, for it and for the learner that it watches."""
    fit, pocket = history.fit, run.models.get("pocket")
    if fit.class_costs is None or not pocket or learner.name not in (pocket.name, pocket.step_axis):
        return None
    return pack(
        fit.trace.weighted_errors_at(fit.trace.state_at(history.times), history.train, fit.tie, fit.class_costs)
    )


def _model(run: Run, projection: Projection, name: str, history: History, sent: Integers) -> Spec:
    learner, fit, order = run.models[name], run.training.fits[name], np.argsort(sent)

    def places_of(rows: Integers) -> Integers:
        return order[np.searchsorted(sent[order], rows)]

    remarks, supports, kernel = run.remarks_on(name), None, None
    if fit.eta != (run.settings.eta or 1):
        remarks.append(f"η = {rounded(fit.eta, 3)}")
    is_solved = isinstance(learner, Solver)  # the support vectors are those of the last weights
    if is_solved and learner.can_show("margin") and len(run.data.classes) == 2 and not fit.remembered:
        supports = pack(np.isin(sent, support_vectors(fit, run.data.train)))
    if fit.remembered:
        products = (
            pack(fit.remembered.products(history.weights, run.data.train.X)) if projection.kind == "distance" else None
        )
        kernel = vars(fit.remembered.kernel) | {
            "remembered": pack(places_of(fit.remembered.rows)),
            "products": products,
        }
    multiples = as_multiples(history, fit, run.settings.fit_intercept)
    return {
        **_look(learner),
        "facts": _facts(run, learner) if isinstance(learner, Solver) else [],
        "isSupportVector": supports,
        "kernel": kernel,
        "expansion": expansion_spec(fit),
        "featureNames": run.features_of(name) if fit.expansion else None,
        "gaussians": gaussians_of(learner, projection),
        "isAlwaysJoint": isinstance(learner, Solver) and learner.has_a_joint_rule,
        "shows": [feature for feature in get_args(Feature) if learner.can_show(feature)],
        "stepAxis": learner.step_axis,
        "takesStart": "start_weights" in learner.settings,
        "aside": ", ".join(remarks),
        "tieClass": TIE_CLASS[history.tie],
        "unit": history.unit,
        "times": pack(history.times),
        "updates": pack(history.updates),
        "causes": pack(np.where(history.rows < 0, -1, places_of(history.rows))),
        "errors": [pack(history.train_errors), pack(history.test_errors)],
        "classCosts": fit.class_costs,
        "weightedErrors": _weighted_errors(run, learner, history),
        "losses": pack(history.losses) if history.loss and learner.can_show("loss") and learner.step_axis else None,
        "weights": pack(history.weights if multiples is None else history.weights[0]),
        "multiples": None if multiples is None else pack(multiples),
    }
