"""`plaviz.plot`."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from plaviz.api.classifier import classifier_figure
from plaviz.api.result import Result, run_of
from plaviz.errors import InputError
from plaviz.experiment.run import Run
from plaviz.figures.notebook import side_by_side
from plaviz.figures.style import Spec, axis, line, plain
from plaviz.player.trend import trend_views

_TREND_HEIGHT, _TREND_GAP = 230, 100  # in pixels


def plot(result: Any, X: Any = None, y: Any = None, *, trend: bool = False) -> go.Figure:
    """A result's decision boundaries, with its errors below if `trend`; or a fitted classifier's, among X and y."""
    if isinstance(result, Result) and X is None and y is None:
        panels = side_by_side(run_of(result))
        return go.Figure(_with_trend(panels, run_of(result)) if trend else panels)
    if isinstance(result, Result):
        raise InputError("A result brings its own examples. Leave out X and y, and write trend=True for the trend.")
    if X is None or y is None:
        raise InputError(
            f"plaviz.plot takes a result, or a fitted classifier with X and y, not just a {type(result).__name__}."
        )
    if trend:
        raise InputError("A fitted classifier has no trend to draw. That needs a result of plaviz.run.")
    return go.Figure(classifier_figure(result, X, y))


def _with_trend(panels: Spec, run: Run) -> Spec:
    """The player's error curves, on further axes below the panels."""
    [chart], layout, number = trend_views(run)["errors"], panels["layout"], len(run.models) + 1
    titles, curves = [plain(model.title) for model in run.models.values()], []
    for curve in (each for each in chart.curves if each.model is not None):
        is_test = curve.look == "test"
        name = f"{titles[curve.model or 0]}, {'test' if is_test else 'training'}"
        x, y = np.append(curve.x, curve.end), np.append(curve.y, curve.y[-1]) * curve.scale
        pen = {"shape": "hv", "dash": "dot" if is_test else "solid"}
        place = {"xaxis": f"x{number}", "yaxis": f"y{number}", "legend": "legend2", "opacity": 0.6 if is_test else 1}
        curves.append(line(name, x, y, curve.colour, 0.7 if len(x) > 200 else 2.5, **pen) | place)

    height = layout["height"] + _TREND_HEIGHT + _TREND_GAP + 20 * len(titles)
    room = height - layout["margin"]["t"] - layout["margin"]["b"]
    top, bottom = _TREND_HEIGHT / room, (_TREND_HEIGHT + _TREND_GAP + 20 * len(titles)) / room
    raised = {name: each | {"domain": [bottom, 1]} for name, each in layout.items() if name.startswith("yaxis")}
    added = {
        "height": height,
        f"xaxis{number}": axis(chart.clock, anchor=f"y{number}"),
        f"yaxis{number}": axis("error", anchor=f"x{number}", domain=[0, top], ticksuffix="%", rangemode="tozero"),
        "legend2": {"orientation": "h", "x": 0, "y": top, "yanchor": "bottom"},
    }
    return {"data": panels["data"] + curves, "layout": layout | raised | added}
