"""The misclassification trend, by update or by epoch, and the updates that each epoch made."""

from dataclasses import dataclass

import numpy as np

from plaviz.experiment.result import Result
from plaviz.experiment.trend import Trend
from plaviz.figures.style import PERCEPTRON, POCKET, Spec, axis, dots, faint, figure, line
from plaviz.learn.arithmetic import Floats, Integers

_MOST_RAW_POINTS = 400
_BUCKETS = 120
_TEST_DASH = "4px,3px"


@dataclass(frozen=True, eq=False)
class Curves:
    traces: list[Spec]
    last_x: int
    highest: float
    is_thinned: bool


def trend_curves(result: Result, trend: Trend) -> dict[str, Curves]:
    trace = result.training.trace
    ends = trace.epoch_ends()
    epochs = np.arange(len(ends)) if trend.is_complete else np.flatnonzero(np.isin(ends, trend.updates))
    pace = np.diff(ends).astype(float)
    pace_traces = _jumpy_line("updates", np.arange(1, len(ends)), pace, dash="solid")
    if len(pace) <= _MOST_RAW_POINTS:
        bars = {"x": np.arange(1, len(ends)), "y": pace, "marker": {"color": PERCEPTRON}}
        pace_traces = [{"type": "bar", "name": "updates", **bars}]
    return {
        "update": _error_curves(result, trend, trend.updates, trend.updates, trend.swaps),
        "epoch": _error_curves(result, trend, epochs, ends[epochs], np.unique(trace.epochs_of(trend.swaps))),
        "pace": Curves(pace_traces, trace.epochs, float(pace.max()), len(pace) > _MOST_RAW_POINTS),
    }


def _error_curves(result: Result, trend: Trend, x: Integers, updates: Integers, swap_x: Integers) -> Curves:
    """`updates[i]` have been made at `x[i]`, and the pocket changes at `swap_x`."""
    by_update = updates is trend.updates
    held = trend.swaps if by_update else result.training.watch.held_at(result.training.trace.epoch_ends()[swap_x])
    places = slice(None) if by_update else trend.index_of(updates)
    jumpy, stairs, highest = [], [], 0.0
    parts = (("test", trend.test, result.prepared.test), ("training", trend.train, result.prepared.train))
    for name, errors, rows in parts:
        if not rows:
            continue
        dash, width = (_TEST_DASH, 2) if name == "test" else ("solid", 4.5)
        shares = errors.astype(np.float64) * (100 / len(rows))
        percent, kept = shares[places], shares[trend.index_of(held)]
        jumpy += _jumpy_line(f"Perceptron, {name}", x, percent, dash)
        stair_x, stair_y = np.append(swap_x, x[-1]), np.append(kept, kept[-1])
        stairs.append(line(f"Pocket, {name}", stair_x, stair_y, POCKET, width, shape="hv", dash=dash))
        highest = max(highest, percent.max(), kept.max())
    size = 11 if len(swap_x) <= 25 else 8
    swaps = dots("swap", swap_x[1:], kept[1:], symbol="diamond", size=size, color=POCKET) | {"cliponaxis": False}
    return Curves([*stairs, *jumpy, swaps], int(x[-1]), highest, len(x) > _MOST_RAW_POINTS)


def _jumpy_line(name: str, x: Integers, y: Floats, dash: str) -> list[Spec]:
    """Thousands of jumps would be a smear, so they become their mean inside a band of their extremes."""
    is_solid = dash == "solid"
    colour, width = (PERCEPTRON, 1.8) if is_solid else (faint(PERCEPTRON, 0.75), 1.5)
    if len(x) <= _MOST_RAW_POINTS:
        # Steps, because a slope would dip below the pocket between two updates, where no weights exist.
        return [line(name, x, y, colour, width, dash=dash, shape="hv")]
    # The first and the last point have buckets of their own, so the line begins and ends at true values.
    starts = np.append(0, np.linspace(1, len(x) - 1, _BUCKETS).astype(int))
    stops = np.append(starts[1:], len(x))
    middles = (x[starts] + x[stops - 1].astype(float)) / 2
    mean = (np.add.reduceat(y, starts) / (stops - starts)).round(3)
    outline = np.append(np.maximum.reduceat(y, starts), np.minimum.reduceat(y, starts)[::-1]).round(3)
    band = line(f"{name}, range", np.append(middles, middles[::-1]), outline, PERCEPTRON, 0)
    band |= {"fill": "toself", "fillcolor": faint(PERCEPTRON, 0.2 if is_solid else 0.08)}
    return [band, line(name, middles, mean, colour, width, dash=dash)]


def trend_figure(by: str, curves: Curves, pinned: Curves | None = None) -> Spec:
    both = [curves, pinned] if pinned else [curves]
    last_x, highest = max(1, *(each.last_x for each in both)), max(1.0, *(each.highest for each in both))
    ghosts = [
        trace | {"opacity": 0.3, "name": f"Pinned: {trace['name']}"}
        for trace in (pinned.traces if pinned else [])
        if "fill" not in trace and not trace["name"].endswith(("test", "swap"))
    ]
    x_range = [0.4, last_x + 0.6] if by == "pace" else [0, last_x * 1.012]
    x_ticks = {"dtick": 1} if last_x <= 8 else {"tickformat": ",d"}
    y_ticks = ({"dtick": 1} if highest <= 4 else {}) if by == "pace" else {"ticksuffix": "%"}
    return figure(
        ghosts + curves.traces,
        xaxis=axis("update" if by == "update" else "epoch", range=x_range, showgrid=False, **x_ticks),
        yaxis=axis("updates" if by == "pace" else "rows wrong", range=[0, highest * 1.06], nticks=5, **y_ticks),
        barmode="overlay",
    )
