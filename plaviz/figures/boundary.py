"""A model's regions and boundary in a still figure: Python scores a grid, and Plotly traces its zero contour."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter, minimum_filter

from plaviz.figures.projection import Projection, Range
from plaviz.figures.style import NEUTRAL, Spec, class_colour, faint, line
from plaviz.learn.arithmetic import TIE_CLASS, Floats, Tie

NO_BOUNDARY = "No boundary: every point gets the same score"
BOUNDARY_OUTSIDE = "The boundary lies outside this view"
_CURVED_GRID = 90

Window = tuple[Range, Range]


@dataclass(frozen=True, eq=False)
class Regions:
    xs: Floats
    ys: Floats
    leads: list[Floats]  # for each class, a grid that is above 0 where it wins
    colours: list[str]  # of those that are shaded
    note: str

    def shading(self) -> list[Spec]:
        traces = []
        for colour, lead in zip(self.colours, self.leads, strict=False):
            if (lead > 0).all():
                corners = line("", self.xs[[0, -1, -1, 0]], self.ys[[0, 0, -1, -1]], colour, 0)
                traces.append(corners | {"fill": "toself", "fillcolor": faint(colour, 0.14)})
            elif (lead > 0).any():
                steps = [
                    [0, faint(colour, 0)],
                    [0.5, faint(colour, 0)],
                    [0.5, faint(colour, 0.14)],
                    [1, faint(colour, 0.14)],
                ]
                traces.append(self._contour(lead, "fill", width=0) | {"colorscale": steps, "showscale": False})
        return [trace | {"showlegend": False, "hoverinfo": "skip"} for trace in traces]

    def boundary(self, name: str, colour: str, width: float = 3.5, dash: str = "solid") -> list[Spec]:
        """The first trace is the legend's entry, which is there even if no boundary is in view."""
        leads = [lead for lead in self.leads[1:] if _changes_sign(lead)]
        contours = [self._contour(lead, "none", color=colour, width=width, dash=dash) for lead in leads]
        key = line(name, [None], [None], colour, width, dash=dash)
        return [key, *(each | {"name": name, "showlegend": False, "hoverinfo": "skip"} for each in contours)]

    def _contour(self, lead: Floats, colouring: str, **pen: object) -> Spec:
        levels = {"start": 0, "end": 0, "size": 1, "coloring": colouring}
        grid = {"x": self.xs, "y": self.ys, "z": near_zero_only(lead / np.nanmax(np.abs(lead)))}
        return {"type": "contour", **grid, "autocontour": False, "contours": levels, "line": {"smoothing": 0, **pen}}


def _changes_sign(grid: Floats) -> bool:
    return bool((grid < 0).any() and (grid > 0).any())


def near_zero_only(grid: Floats) -> list[list[float]]:
    """The same zero contour in far fewer bytes: away from it, a score's sign is all that matters."""
    signs = np.sign(np.nan_to_num(grid)).astype(int)
    is_near = maximum_filter(signs, size=3) != minimum_filter(signs, size=3)
    kept = signs.astype(object)
    kept[is_near] = [float(f"{score:.6g}") for score in grid[is_near]]
    kept[np.isnan(grid)] = None
    return kept.tolist()


def find_regions(projection: Projection, weights: Floats, window: Window, tie: Tie, level: float = 0.0) -> Regions:
    """Interpolating a straight boundary is exact, so that needs only the window's corners."""
    is_straight = projection.kind == "distance" or (projection.is_straight and len(weights) == 1)
    xs, ys = (np.linspace(*ends, 2 if is_straight else _CURVED_GRID) for ends in window)
    across, up = np.meshgrid(xs, ys)
    fields = projection.scores_at(across.ravel(), up.ravel(), weights).reshape(-1, *across.shape) - level
    is_flat = not np.ptp(np.nan_to_num(fields), axis=(1, 2)).any()
    if len(fields) > 1:
        fields[0] += is_flat and not np.ptp(fields)  # the first of equals wins
        leads = [field - np.delete(fields, k, axis=0).max(axis=0) for k, field in enumerate(fields)]
    else:
        score = fields[0] if fields.any() else fields[0] + TIE_CLASS[tie]
        leads = [-score, score]
    colours = [NEUTRAL] if len(weights) > len(fields) else [class_colour(k) for k in range(len(leads))]
    is_cut = any(map(_changes_sign, leads))
    return Regions(xs, ys, leads, colours, NO_BOUNDARY if is_flat else "" if is_cut else BOUNDARY_OUTSIDE)


def note_annotation(note: str, x_axis: str = "x", y_axis: str = "y") -> Spec:
    place = {"xref": f"{x_axis} domain", "yref": f"{y_axis} domain", "x": 0.5, "y": 1, "yanchor": "top"}
    return {"text": note, "showarrow": False, **place}
