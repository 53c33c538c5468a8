"""Rows as Plotly markers."""

import numpy as np

from plaviz.figures.style import NEUTRAL, Spec, class_marker, dots, plain
from plaviz.figures.view import View
from plaviz.learn.arithmetic import Floats, Integers, Tie, wrong_rows


def point_traces(view: View, positions: Integers, weights: Floats | None = None) -> list[Spec]:
    problem = view.prepared.problem
    X, y, indexes = view.rows(positions)
    across, up = view.place(X, weights)
    hover = np.array([f"row {number}" for number in problem.row_numbers(indexes.astype(np.intp))], object)
    for column, texts in view.describe(indexes).items():
        hover += np.array([f"<br>{plain(column)}: {plain(text)}" for text in texts], object)
    in_test, traces = positions >= len(view.prepared.train), []
    for is_test in (False, True):
        for label, name in ((1, problem.positive), (-1, problem.negative)):
            if (chosen := (y == label) & (in_test == is_test)).any():
                title = f"{plain(name, 24)} ({'test' if is_test else '+1' if label > 0 else '−1'})"
                marker = class_marker(label, is_test, marker_size(len(positions)))
                trace = dots(title, across[chosen], up[chosen], **marker)
                traces.append(trace | {"hovertext": hover[chosen].tolist(), "hoverinfo": "text+name"})
    return traces


def wrong_trace(view: View, positions: Integers, weights: Floats, tie: Tie, name: str = "wrong") -> Spec:
    X, y, _ = view.rows(positions)
    across, up = view.place(X, weights)
    wrong, size = wrong_rows(X, y, weights, tie), marker_size(len(positions)) + 10
    ring = {"symbol": "circle-open", "color": NEUTRAL, "size": size, "line": {"width": 2.5}}
    return dots(name, across[wrong], up[wrong], **ring) | {"hoverinfo": "skip"}


def marker_size(rows: int) -> float:
    return 16 if rows <= 20 else 10 if rows <= 250 else 7
