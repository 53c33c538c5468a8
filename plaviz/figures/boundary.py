"""A boundary as geometry: the window is cut exactly, whatever the axes' sizes."""

from dataclasses import dataclass

from plaviz.figures.style import NEGATIVE, POSITIVE, Spec, faint, line
from plaviz.figures.view import Range
from plaviz.learn.arithmetic import TIE_CLASS, Floats, Tie

NO_LINE = "No line: every point gets the same score"
LINE_OUTSIDE = "The line lies outside this view"

Point = tuple[float, float]


@dataclass(frozen=True)
class Cut:
    positive: list[Point]
    negative: list[Point]
    line: list[Point]
    note: str


def cut_window(coefficients: Floats, across: Range, up: Range, tie: Tie) -> Cut:
    """Walk round the window's corners, sorting them by their score's sign and adding each crossing."""
    constant, a, b = coefficients.tolist()
    corners = [(across[0], up[0]), (across[1], up[0]), (across[1], up[1]), (across[0], up[1])]
    if a == 0 and b == 0:
        side = constant or TIE_CLASS[tie]
        return Cut(corners if side > 0 else [], corners if side < 0 else [], [], NO_LINE)
    positive, negative = [], []
    crossings: list[tuple[float, float]] = []
    for here, there in zip(corners, corners[1:] + corners[:1], strict=True):
        score_here, score_there = (constant + a * x + b * y for x, y in (here, there))
        if score_here > 0:
            positive.append(here)
        if score_here < 0:
            negative.append(here)
        if score_here == 0 or min(score_here, score_there) < 0 < max(score_here, score_there):
            share = score_here and score_here / (score_here - score_there)
            crossing = (here[0] + share * (there[0] - here[0]), here[1] + share * (there[1] - here[1]))
            for found in (positive, negative, crossings):
                found.append(crossing)
    if len(crossings) < 2:
        return Cut(positive, negative, [], LINE_OUTSIDE)
    return Cut(positive, negative, crossings, "")


def shade_traces(cut: Cut) -> list[Spec]:
    return [
        _path("side", corners, colour, 0) | {"fill": "toself", "fillcolor": faint(colour, 0.14), "showlegend": False}
        for corners, colour in ((cut.positive, POSITIVE), (cut.negative, NEGATIVE))
        if corners
    ]


def boundary_trace(name: str, cut: Cut, colour: str, width: float = 3.5, dash: str = "solid") -> Spec:
    return _path(name, cut.line, colour, width, dash)


def _path(name: str, points: list[Point], colour: str, width: float, dash: str = "solid") -> Spec:
    x, y = [point[0] for point in points], [point[1] for point in points]
    return line(name, x, y, colour, width, dash=dash) | {"hoverinfo": "skip"}


def note_annotation(note: str, x_axis: str = "x", y_axis: str = "y") -> Spec:
    place = {"xref": f"{x_axis} domain", "yref": f"{y_axis} domain", "x": 0.5, "y": 1, "yanchor": "top"}
    return {"text": note, "showarrow": False, **place}
