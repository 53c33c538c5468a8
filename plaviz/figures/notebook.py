"""The side-by-side picture as one plotly.py figure."""

import numpy as np
import plotly.graph_objects as go

from plaviz.errors import require_type
from plaviz.experiment.result import Result
from plaviz.figures.boundary import boundary_trace, cut_window, note_annotation, shade_traces
from plaviz.figures.points import point_traces, wrong_trace
from plaviz.figures.style import MODEL_COLOURS, Spec, figure
from plaviz.figures.view import make_view


def plot(result: Result) -> go.Figure:
    """The perceptron's boundary beside the pocket's, on shared axes."""
    require_type(result, Result, "plot")
    view, tie = make_view(result.prepared, result.settings.dataset), result.settings.tie
    across = view.across_range(np.array([model.unit_weights for model in result.models.values()]))
    x_axis, y_axis = view.axes(across)
    traces: list[Spec] = []
    annotations = []
    for suffix, (name, model) in zip(("", "2"), result.models.items(), strict=True):
        weights, x, y = model.unit_weights, f"x{suffix}", f"y{suffix}"
        cut = cut_window(view.in_picture(weights), across, view.ranges[1], tie)
        own = [*shade_traces(cut), boundary_trace(name, cut, MODEL_COLOURS[name]) | {"showlegend": False}]
        for trace in [*point_traces(view, view.drawn, weights), wrong_trace(view, view.drawn, weights, tie)]:
            own.append(trace | {"legendgroup": trace["name"], "showlegend": not suffix})
        traces += [trace | {"xaxis": x, "yaxis": y} for trace in own]
        title = f"<b>{name}</b>: {model.train_errors:,} of {len(result.prepared.train):,} training rows wrong"
        annotations.append(note_annotation(title, x, y) | {"y": 1, "yanchor": "bottom"})
        if cut.note:
            annotations.append(note_annotation(cut.note, x, y))
    if caption := f"{view.caption.replace('; ', ';<br>')} {view.sample_note}".strip():
        below = {"x": 0, "y": 0, "yanchor": "top", "yshift": -55, "align": "left"}
        annotations.append(note_annotation(caption) | below | {"xref": "paper", "xanchor": "left"})
    spec = figure(
        traces,
        template="none",
        paper_bgcolor="white",
        height=520,
        margin={"l": 70, "r": 15, "t": 80, "b": 110 if caption else 60},
        legend={"orientation": "h", "y": 1, "yref": "container", "yanchor": "top"},
        annotations=annotations,
        xaxis=x_axis | {"domain": [0, 0.485]},
        yaxis=y_axis,
        xaxis2=x_axis | {"domain": [0.515, 1], "matches": "x", "anchor": "y2"},
        yaxis2=y_axis | {"matches": "y", "anchor": "x2", "title": None, "showticklabels": False},
    )
    return go.Figure(spec)
