"""The side-by-side picture as one still figure."""

import textwrap

import numpy as np
from scipy.special import expit

from plaviz.experiment.run import Run
from plaviz.figures.boundary import find_regions, note_annotation
from plaviz.figures.points import Points
from plaviz.figures.projection import projection_of
from plaviz.figures.style import Spec, figure, line, plain

_GAP = 0.03


def side_by_side(run: Run) -> Spec:
    """The chosen models' decision boundaries, side by side on shared axes."""
    projection, fits = projection_of(run), {name: run.training.fits[name] for name in run.models}
    windows = projection.across_ranges({name: [(fit, fit.trace.final)] for name, fit in fits.items()})
    traces: list[Spec] = []
    annotations, axes = [], {}
    for k, (name, fit) in enumerate(fits.items()):
        model, suffix = run.models[name], str(k + 1) if k else ""
        x, y, window = f"x{suffix}", f"y{suffix}", (windows[name], projection.ranges[1])
        x_axis, y_axis = projection.axes(windows[name])
        if projection.has_equal_axes:
            x_axis["constrain"] = y_axis["constrain"] = "domain"
            y_axis |= {} if k else {"scaleanchor": "x"}
        regions, points = (
            find_regions(projection.for_fit(fit), fit.trace.final, window, fit.tie),
            Points(projection.for_fit(fit), projection.drawn, fit.trace.final, window),
        )
        own = [*regions.shading(), *regions.boundary(plain(model.title), model.colour)[1:]]
        if projection.has_sigmoid and model.can_show("probability"):
            across = np.linspace(*window[0], 200)
            curve = expit(projection.scores_at(across, across, fit.trace.final * fit.unit)[0])
            own.append(line("probability", across, curve, model.colour) | {"showlegend": False})
        own += [
            {"legendgroup": each["name"], "showlegend": not k} | each
            for each in [*points.traces(), points.errors(fit.tie)]
        ]
        traces += [trace | {"xaxis": x, "yaxis": y} for trace in own]
        errors = f"{run.outcome(name).train_errors:,} of {len(run.data.train):,} misclassified"
        annotations.append(
            note_annotation(f"<b>{plain(run.title_of(name))}</b><br>{errors}", x, y) | {"yanchor": "bottom"}
        )
        if regions.note:
            annotations.append(note_annotation(regions.note, x, y))
        domain = [k * (1 + _GAP) / len(fits), min(1, (k + 1) * (1 + _GAP) / len(fits) - _GAP)]
        is_shared = k and windows[name] == next(iter(windows.values()))
        axes[f"xaxis{suffix}"] = x_axis | {"domain": domain, "anchor": y} | ({"matches": "x"} if is_shared else {})
        axes[f"yaxis{suffix}"] = y_axis | (
            {"matches": "y", "anchor": x, "title": None, "showticklabels": False} if k else {}
        )
    caption = textwrap.wrap(
        " ".join([projection.caption, *(plain(str(note), 1000) for note in run.training.notes)]).strip(), 100
    )
    if caption:
        below = {"x": 0, "y": 0, "yshift": -55, "align": "left", "xref": "paper", "xanchor": "left"}
        annotations.append(note_annotation("<br>".join(caption)) | below)
    return figure(
        traces,
        template="none",
        paper_bgcolor="white",
        height=540 + 20 * max(0, len(caption) - 3),
        margin={"l": 70, "r": 15, "t": 100, "b": 70 + 20 * len(caption) if caption else 60},
        legend={"orientation": "h", "y": 1, "yref": "container", "yanchor": "top"},
        annotations=annotations,
        **axes,
    )
