"""Figures of what any linear classifier can do: the maximum margin, and the fewest errors."""

import numpy as np

from plaviz.experiment.run import Run
from plaviz.experiment.separability import Answer
from plaviz.figures.boundary import find_regions
from plaviz.figures.points import Points
from plaviz.figures.projection import Projection, projection_of
from plaviz.figures.style import NEUTRAL, Spec, axis, figure, named_ticks
from plaviz.learn.arithmetic import Floats
from plaviz.learn.models import MODELS
from plaviz.learn.separability import FewestErrors, MaximumMargin


def separator_picture(run: Run, answer: Answer) -> Spec:
    verdict, separator = answer.verdict, answer.separator
    weights = separator.weights if separator else np.append(verdict.bias or 0.0, np.asarray(verdict.weights))
    return _picture(
        run, "maximum-margin separator" if separator and separator.is_exact else "a separator", weights, separator
    )


def classifier_picture(run: Run, best: FewestErrors) -> Spec:
    return _picture(run, _title(best), np.append(best.bias, best.weights))


def examples_picture(run: Run) -> Spec:
    """The training examples alone, in their plane or on their line."""
    projection = projection_of(run)
    points = Points(
        projection,
        projection.drawn[projection.drawn < len(run.data.train)],
        run.outcome("perceptron").weights,
        projection.ranges,
    )
    x_axis, y_axis = projection.axes(projection.ranges[0])
    return _figure(points.traces(), projection, x_axis, y_axis)


def _figure(traces: list[Spec], projection: Projection, x_axis: Spec, y_axis: Spec, widens: bool = False) -> Spec:
    """`meta` lets the view choose a plane's axes. Equal ones shrink the plot, unless it is drawn wide enough."""
    if projection.kind != "plane":
        return figure(traces, xaxis=x_axis, yaxis=y_axis)
    manner = {"constrain": "range" if widens else "domain"}
    y_axis = y_axis | manner | ({"scaleanchor": "x"} if projection.has_equal_axes else {})
    return figure(traces, xaxis=x_axis | manner, yaxis=y_axis, meta={"hasEqualAxes": projection.has_equal_axes})


def _title(best: FewestErrors) -> str:
    return "Optimal" if best.proven else "Best found"


def _picture(run: Run, name: str, best: Floats, separator: MaximumMargin | None = None) -> Spec:
    """The training examples and the weights `best`; where boundaries can be drawn, the perceptron's and the pocket's.

    A margin is a distance between scaled features, so its picture has those on its axes, at one scale.
    """
    projection, tie, weights = projection_of(run, own_units=separator is None), run.settings.tie, best[np.newaxis]
    window = projection.across_range([(None, weights)]), projection.ranges[1]
    x_axis, y_axis = projection.axes(window[0])
    wide = window
    if projection.is_flat_plane:
        # Equal scales widen one axis beyond its range, so the drawing reaches further than the examples.
        reach = 4 * np.ptp(window, axis=1).max()
        wide = (window[0][0] - reach, window[0][1] + reach), (window[1][0] - reach, window[1][1] + reach)
    regions = find_regions(projection, weights, wide, tie)
    traces = [*regions.shading(), *regions.boundary(name, "ink", 3)]
    for side in (-1, 1) if separator else ():
        edge = find_regions(projection, weights, wide, tie, side * separator.margin if separator else 0)
        traces += edge.boundary("its margin", NEUTRAL, 2, "dot")[0 if side > 0 else 1 :]
    models = ["perceptron"] if run.training.fits["perceptron"].converged else ["perceptron", "pocket"]
    for each in models if projection.kind != "distance" else ():
        model, last = MODELS[each], run.training.fits[each].trace.final
        label = (
            f"{model.title} (no boundary in view)" if find_regions(projection, last, window, tie).note else model.title
        )
        dash = "dash" if each == "perceptron" else "solid"
        traces += find_regions(projection, last, wide, tie).boundary(label, model.colour, 3, dash)
    points = Points(projection, projection.drawn[projection.drawn < len(run.data.train)], weights, window)
    marks = (
        points.marks("support vector", np.isin(points.positions, separator.support), "diamond-open")
        if separator
        else None
    )
    traces += [*points.traces(), marks or points.errors(tie, "misclassified even so")]
    return _figure(traces, projection, x_axis, y_axis, widens=wide is not window)


def error_bars(run: Run, best: FewestErrors | None) -> Spec:
    bars = [
        (MODELS[each].title, run.outcome(each).train_errors, MODELS[each].colour) for each in ("perceptron", "pocket")
    ]
    titles, counts, colours = zip(*bars, *([(_title(best), best.errors, NEUTRAL)] if best else []), strict=True)
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": counts,
        "y": list(range(len(counts))),
        "text": [f"{count:,}" for count in counts],
        "textposition": "outside",
        "textfont": {"size": 20},
        "hoverinfo": "skip",
        "marker": {"color": colours},
    }
    x_axis = axis("training errors", range=[0, 1.25 * max(1, *counts)], showticklabels=False, showgrid=False)
    return figure([trace], xaxis=x_axis, yaxis=axis("", autorange="reversed", showgrid=False, **named_ticks(titles)))
