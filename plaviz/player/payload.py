"""What is sent to the player. web/types.d.ts describes the same shapes from the browser's side."""

from typing import get_args

import numpy as np

from plaviz.data.datasets import DATASETS
from plaviz.errors import Progress, no_progress
from plaviz.experiment.narration import MOMENTS
from plaviz.experiment.run import Run
from plaviz.experiment.scores import score_rows
from plaviz.figures.boundary import BOUNDARY_OUTSIDE, NO_BOUNDARY
from plaviz.figures.points import marker_size, parabola
from plaviz.figures.style import Spec, class_colour, class_symbol, figure
from plaviz.figures.view import View, view_of
from plaviz.learn.arithmetic import TIE_CLASS, Integers
from plaviz.learn.learner import Feature, Learner, Wrapper
from plaviz.learn.recording.history import History, spread
from plaviz.player.packing import as_multiples, pack
from plaviz.player.pin import Pin, scoring_of
from plaviz.player.trend import counts_updates, paces, pack_chart, trend_views
from plaviz.words import rounded

_IN_A_NARROW_PANEL = {"noBoundaryShort": "No boundary", "outsideShort": "Boundary out of view"}
_PIXELS = [f"pixel_{row}_{column}" for row in range(8) for column in range(8)]


def make_payload(run: Run, pin: Pin | None = None, progress: Progress = no_progress) -> Spec:
    run.histories(progress)
    return run.derive(_replay) | run.derive(_with_pin, pin)


def _with_pin(run: Run, pin: Pin | None) -> Spec:
    pinned = pin.trends if pin else {}
    return {
        "trends": {
            title: [pack_chart(chart, pinned.get(title) or pinned.get("Errors", [])) for chart in charts]
            for title, charts in run.derive(trend_views).items()
        },
        "pin": pin and {"models": pin.models, "scoring": pin.scoring if pin.fits(view_of(run)) else None},
    }


def _replay(run: Run) -> Spec:
    view, data, histories = view_of(run), run.data, run.histories()
    # An example that caused an update is sent even if it isn't among those that are drawn.
    causes = np.setdiff1d(np.concatenate([history.rows for history in histories.values()]), [-1, *view.drawn])
    sent = np.append(view.drawn, causes).astype(np.int64)
    late = [each.weights[k] for each in histories.values() for k in spread(len(each), 5)[len(each) > 1 :]]
    x_axis, y_axis = view.axes(view.across_range(late))
    baseline, baseline_errors = score_rows(run)[-1]
    notes = [view.caption]
    for name, history in histories.items():
        if len(history) < (total := len(run.training.fits[name].trace)) and not isinstance(run.models[name], Wrapper):
            notes.append(
                f"The slider and the trend have {len(history) - 1:,} of {run.models[name].phrase}'s "
                f"{total - 1:,} updates."
            )
    return {
        "id": run.id,
        "caption": " ".join(filter(None, notes)),
        "sizes": [len(data.train), len(data.test)],
        "hasBias": run.settings.fit_intercept,
        "countsUpdates": counts_updates(run),
        "hasTwoPaces": len(paces(run)) > 1,
        "isOneVsRest": run.settings.multiclass != "joint",
        "classes": [
            {
                "name": name,
                "title": _class_title(run, k),
                "colour": class_colour(k),
                "symbol": class_symbol(k),
            }
            for k, name in enumerate(data.classes)
        ],
        "baseline": {"title": baseline, "errors": baseline_errors},
        "view": _view(run, view) | {"figure": figure([], xaxis=x_axis, yaxis=y_axis)},
        "examples": run.cache.call(_examples, view, tuple(causes)),
        "models": [_model(run, name, history, sent) for name, history in histories.items()],
        "failures": [
            {"place": place, **_look(learner), "reason": str(run.training.failures[name])}
            for place, (name, learner) in enumerate(run.training.chosen.items())
            if name in run.training.failures
        ],
        "words": MOMENTS | {"noBoundary": NO_BOUNDARY, "outside": BOUNDARY_OUTSIDE} | _IN_A_NARROW_PANEL,
    }


def _class_title(run: Run, index: int) -> str:
    name, title = run.data.classes[index], run.data.problem.listed_classes[index]
    meaning = None if run.settings.target else DATASETS[run.settings.dataset].meanings.get(name)
    return title.replace(name, f"{name} {meaning}", 1) if meaning else title


def _view(run: Run, view: View) -> Spec:
    inputs, target = run.data.preprocessing.features, run.data.problem.source.target_line
    columns = [each.name for each in view.inputs]
    is_picture = run.settings.dataset == "digits" and run.data.features == _PIXELS
    return {
        "kind": view.kind,
        "scoring": scoring_of(view),
        "markerSize": marker_size(len(view.drawn)),
        "parabola": np.column_stack(parabola(view)) if view.is_lift else None,
        "targetLine": [target[int(name[1])] for name in ("x0", *columns)]
        if target and sorted(columns) == ["x1", "x2"]
        else None,
        "pixels": [(each.slope, each.offset) for each in inputs] if is_picture else None,
    }


def _examples(view: View, causes: tuple[int, ...]) -> Spec:
    positions = np.append(view.drawn, causes).astype(np.int64)
    data, examples, described = view.data, view.examples(positions), view.describe(positions)
    across, up = view.place(examples)
    return {
        "drawn": len(view.drawn),
        "inputs": pack(data.feature_map.inputs_of(examples.X)),
        "monomials": None if data.feature_map.is_linear else data.feature_map.monomials,
        "classes": pack(examples.class_indexes),
        "inTest": pack(positions >= len(data.train)),
        "numbers": pack(data.problem.row_numbers(view.rows(positions))),
        "across": pack(across),
        "up": pack(up),
        "columns": list(described),
        "texts": list(described.values()),
        "moreColumns": len(data.problem.cells.names) - len(described),
    }


def _look(learner: Learner) -> Spec:
    return {"name": learner.name, "title": learner.title, "colour": learner.colour}


def _model(run: Run, name: str, history: History, sent: Integers) -> Spec:
    learner, fit, order = run.models[name], run.training.fits[name], np.argsort(sent)
    multiples = as_multiples(history, run.data.train.X, run.settings.fit_intercept, fit.eta / fit.unit)
    return {
        **_look(learner),
        "shows": [feature for feature in get_args(Feature) if learner.can_show(feature)],
        "pace": learner.pace,
        "takesStart": "start_weights" in learner.settings,
        "aside": f"η = {rounded(fit.eta, 3)}" if fit.eta != (run.settings.eta or 1) else "",
        "tieClass": TIE_CLASS[history.tie],
        "unit": history.unit,
        "times": pack(history.times),
        "updates": pack(history.updates),
        "causes": pack(np.where(history.rows < 0, -1, order[np.searchsorted(sent[order], history.rows)])),
        "errors": [pack(history.train_errors), pack(history.test_errors)],
        "losses": pack(history.losses) if learner.can_show("loss") and learner.pace else None,
        "weights": pack(history.weights if multiples is None else history.weights[0]),
        "multiples": None if multiples is None else pack(multiples),
    }
