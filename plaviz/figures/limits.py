"""Figures of what a line can do: the widest margin, and the line with the fewest errors."""

import numpy as np

from plaviz.experiment.result import Result
from plaviz.figures.boundary import boundary_trace, cut_window, shade_traces
from plaviz.figures.points import point_traces, wrong_trace
from plaviz.figures.style import MODEL_COLOURS, NEUTRAL, Spec, axis, figure, named_ticks
from plaviz.figures.view import View
from plaviz.learn.arithmetic import Floats


def best_line_picture(result: Result, view: View, name: str, best: Floats, margin: float | None = None) -> Spec:
    """The training rows and the line `best`; where lines can be drawn, the two models' as well."""
    rows, tie = view.drawn[view.drawn < len(result.prepared.train)], result.settings.tie
    across, up = view.across_range(best[np.newaxis]), view.ranges[1]
    cut = cut_window(view.in_picture(best), across, up, tie)
    traces = [*shade_traces(cut), boundary_trace(name, cut, "ink", 3)]
    if view.kind != "distance":
        for side in (-1, 1) if margin else ():
            shifted = np.append(best[0] + side * (margin or 0), best[1:])
            edge = boundary_trace(
                "its margin", cut_window(view.in_picture(shifted), across, up, tie), NEUTRAL, 2, "dot"
            )
            traces.append(edge | {"showlegend": side > 0})
        for model_name, model in list(result.models.items())[: 1 if result.converged else 2]:
            own = cut_window(view.in_picture(model.unit_weights), across, up, tie)
            label = f"{model_name} (no line in view)" if own.note else model_name
            trace = boundary_trace(
                label, own, MODEL_COLOURS[model_name], 3, "dash" if model_name == "Perceptron" else "solid"
            )
            traces.append(trace if own.line else trace | {"x": [None], "y": [None]})
    traces += [*point_traces(view, rows, best), wrong_trace(view, rows, best, tie, "wrong even so")]
    x_axis, y_axis = view.axes(across)
    return figure(traces, xaxis=x_axis, yaxis=y_axis)


def error_bars(result: Result, name: str, errors: int | None) -> Spec:
    counts = {model_name: model.train_errors for model_name, model in result.models.items()}
    if errors is not None:
        counts[name] = errors
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": list(counts.values()),
        "y": list(range(len(counts))),
        "text": [f"{count:,}" for count in counts.values()],
        "textposition": "outside",
        "textfont": {"size": 20},
        "hoverinfo": "skip",
        "marker": {"color": [MODEL_COLOURS.get(each, NEUTRAL) for each in counts]},
    }
    x_axis = axis(
        "training rows wrong", range=[0, 1.25 * max(1, *counts.values())], showticklabels=False, showgrid=False
    )
    return figure(
        [bars], xaxis=x_axis, yaxis=axis("", autorange="reversed", showgrid=False, **named_ticks(list(counts)))
    )
