"""The look that all figures share. Every colour works on a light and on a dark page."""

import html
from collections.abc import Sequence
from typing import Any

Spec = dict[str, Any]  # a Plotly figure, or any part of one

NEUTRAL = "#848a94"
# Of two classes, the negative is the first. Seven shapes and ten colours give twenty different pairs.
_CLASS_COLOURS = (
    "#e08a00",
    "#2b7fd4",
    "#8c8c8c",
    "#9467bd",
    "#d62728",
    "#17becf",
    "#a6761d",
    "#66a61e",
    "#e377c2",
    "#4055c8",
)
_CLASS_SYMBOLS = ("triangle-up", "circle", "square", "diamond", "star", "triangle-down", "cross")
FONT_SIZE = 15


def faint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def plain(text: str, most: int = 60) -> str:
    """Users' text, made safe for Plotly, which would render tags, $formulas$ and %{templates}."""
    shortened = text if len(text) <= most else text[: most - 1] + "…"
    return html.escape(shortened, quote=False).replace("$", "&#36;").replace("%", "&#37;")


def axis(title: str, **more: Any) -> Spec:
    """`title` must already be plain."""
    return {
        "title": {"text": title, "standoff": 6, "font": {"size": FONT_SIZE}},
        "gridcolor": faint(NEUTRAL, 0.2),
        "linecolor": NEUTRAL,
        "showline": True,
        "zeroline": False,
        "automargin": True,
        "exponentformat": "power",
        "separatethousands": True,
    } | more


def named_ticks(names: Sequence[str], most: int = 28) -> Spec:
    return {"tickvals": list(range(len(names))), "ticktext": [plain(name, most) for name in names]}


def figure(traces: list[Spec], **layout: Any) -> Spec:
    shared = {
        "font": {"size": FONT_SIZE},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 60, "r": 15, "t": 10, "b": 50},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "hoverlabel": {"font": {"size": FONT_SIZE}, "namelength": -1},
        "hovermode": "closest",
    }
    return {"data": traces, "layout": shared | layout}


def without_results(spec: Spec, *measuring: str) -> Spec:
    """Its frame alone, for a class to guess in. The `measuring` axes lose their numbers, which would tell."""
    unseen = {"opacity": 0, "hoverinfo": "skip", "hovertemplate": None, "showlegend": False}
    bare = {name: spec["layout"][name] | {"showticklabels": False, "showgrid": False} for name in measuring}
    note = {"text": "Hidden until Reveal", "xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5, "showarrow": False}
    layout = spec["layout"] | bare | {"annotations": [note | {"name": "hidden"}], "shapes": []}
    return {"data": [trace | unseen for trace in spec["data"]], "layout": layout}


def line(name: str, x: Any, y: Any, colour: str, width: float = 2.5, **style: Any) -> Spec:
    pen = {"color": colour, "width": width, **style}
    return {"type": "scatter", "mode": "lines", "name": name, "x": x, "y": y, "line": pen}


def dots(name: str, x: Any, y: Any, **marker: Any) -> Spec:
    return {"type": "scatter", "mode": "markers", "name": name, "x": x, "y": y, "marker": marker}


def class_colour(index: int) -> str:
    return _CLASS_COLOURS[index % len(_CLASS_COLOURS)]


def class_symbol(index: int) -> str:
    return _CLASS_SYMBOLS[index % len(_CLASS_SYMBOLS)]


def class_marker(index: int, is_test: bool = False, size: float = 10) -> Spec:
    """Shape repeats class, and test examples are hollow."""
    colour, symbol = class_colour(index), class_symbol(index)
    if is_test:
        return {"color": colour, "symbol": f"{symbol}-open", "size": size, "line": {"width": 2}}
    return {"color": colour, "symbol": symbol, "size": size, "opacity": 0.85}
