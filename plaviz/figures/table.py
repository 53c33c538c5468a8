"""Figures of the table: a column in small, before and after preprocessing, and the columns against each other."""

from base64 import b64encode

import numpy as np

from plaviz.experiment.prepared import Prepared
from plaviz.figures.style import NEUTRAL, Spec, axis, class_colour, class_marker, dots, figure, named_ticks, plain
from plaviz.learn.arithmetic import Floats, Integers, dense

MAX_MATRIX_COLUMNS = 6
_MATRIX_ROWS = 600
_BINS = 30
_MAX_BARS = 15
_LOWEST_BAR = 0.05  # of the highest, so that a single example shows


def small_histogram(counts: Integers) -> str:
    """An image's address: bars stacked by class, from a row of counts for each. A single row has no class."""
    totals = np.maximum(counts.sum(axis=0), 1)
    heights = counts / totals * np.maximum(totals / totals.max(), _LOWEST_BAR)
    tops = heights[::-1].cumsum(axis=0)[::-1] if len(counts) == 2 else heights.cumsum(axis=0)  # in the legend's order
    bars = "".join(
        f'<rect x="{j}" y="{-tops[k, j]:.3f}" width="0.88" height="{heights[k, j]:.3f}" '
        f'fill="{class_colour(k) if len(counts) > 1 else NEUTRAL}"/>'
        for k, j in np.argwhere(counts)
    )
    box = f'viewBox="0 -1 {max(6, counts.shape[1])} 1" preserveAspectRatio="none"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{bars}</svg>'
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def scatter_matrix(prepared: Prepared, columns: dict[str, Floats]) -> Spec:
    """Each pair once, in plain SVG: Plotly's own matrix needs WebGL, which some lecture-hall machines lack."""
    problem, names, size = prepared.problem, list(columns), len(columns) - 1
    rows = np.random.RandomState(0).permutation(len(problem.y))[:_MATRIX_ROWS]
    traces, layout = [], {}
    for k, (up, across) in enumerate(zip(*np.tril_indices(size), strict=True)):
        suffix = str(k + 1) if k else ""
        x_title = plain(names[across], 20) if up == size - 1 else ""
        y_title = plain(names[up + 1], 18) if across == 0 else ""
        layout[f"xaxis{suffix}"] = axis(
            x_title, domain=[across / size, (across + 0.94) / size], anchor=f"y{suffix}", showticklabels=bool(x_title)
        )
        layout[f"yaxis{suffix}"] = axis(
            y_title, domain=[1 - (up + 1) / size, 1 - (up + 0.08) / size], anchor=f"x{suffix}",
            showticklabels=bool(y_title),
        )  # fmt: skip
        for label, name in problem.listed_classes.items():
            chosen = rows[problem.class_indexes[rows] == label]
            x, y = columns[names[across]][chosen], columns[names[up + 1]][chosen]
            trace = dots(plain(name, 24), x, y, **class_marker(label, size=7))
            traces.append(
                trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}", "showlegend": not k, "legendgroup": str(label)}
            )
    if len(rows) < len(problem.y):
        layout["title"] = {
            "text": f"A random {len(rows):,} of {len(problem.y):,} examples",
            "x": 1,
            "font": {"size": 15},
        }
    return figure(traces, **layout)


def before_and_after(prepared: Prepared, column: str) -> tuple[Spec, Spec | None]:
    """The training rows of one column. There is no "after" if preprocessing had to leave it out."""
    cells = prepared.problem.cells
    j = cells.names.index(column)
    raw, levels = cells.values[prepared.split.train, j], cells.levels[j]
    if levels is None:
        before = _histogram(prepared, raw, column)
    else:
        groups = {level: raw == code for code, level in enumerate(levels[:_MAX_BARS])}
        before = _bars(prepared, groups | {"(missing)": np.isnan(raw)}, column, len(levels))
    features, plan = prepared.preprocessing.features, prepared.problem.plans[j]
    if not (made := [k for k, feature in enumerate(features) if feature.column == column]):
        return before, None
    inputs = prepared.feature_map.inputs_of(prepared.train.matrix)
    if not plan.is_binary:
        return before, _histogram(prepared, dense(inputs[:, made])[:, 0], f"{column} as a feature")
    if plan.encode == "words":
        shown = np.take(made, np.argsort(-inputs.sum(axis=0)[made], kind="stable")[:_MAX_BARS]).tolist()
        names, title = [features[k].word for k in shown], "word"
    else:
        shown = made[:_MAX_BARS]
        names = [features[k].name.removeprefix(f"{column} = ") for k in shown]
        title = f"the feature “{column} = …” that is 1"
    return before, _bars(prepared, dict(zip(names, dense(inputs[:, shown]).T == 1, strict=True)), title, len(made))


def _histogram(prepared: Prepared, values: Floats, title: str) -> Spec:
    present = ~np.isnan(values)
    low, high = (values[present].min(), values[present].max()) if present.any() else (0.0, 0.0)
    width = (high - low) / _BINS or max(1.0, abs(low)) / _BINS
    bins = np.minimum((values[present] - low) / width, _BINS - 1).astype(int)
    y = prepared.train.class_indexes[present]
    counts = [np.bincount(bins[y == label], minlength=_BINS) for label in prepared.problem.listed_classes]
    spec = _stacked(prepared, low + (np.arange(_BINS) + 0.5) * width, counts, axis(plain(title)))
    # One far-out row is too short a bar to see, so each occupied bin gets a tick as well.
    occupied = low + (np.unique(bins) + 0.5) * width
    ticks = dots(
        "", occupied, np.zeros(len(occupied)), symbol="line-ns-open", size=12, color=NEUTRAL, line={"width": 2}
    )
    spec["data"].append(ticks | {"showlegend": False, "hoverinfo": "skip", "cliponaxis": False})
    return spec


def _bars(prepared: Prepared, groups: dict[str, np.ndarray], title: str, total: int) -> Spec:
    used = {name: rows for name, rows in groups.items() if rows.any()}
    counts = [
        np.array([np.sum(prepared.train.class_indexes[rows] == label) for rows in used.values()])
        for label in prepared.problem.listed_classes
    ]
    more = f" (the first {_MAX_BARS} of {total:,})" if total > _MAX_BARS else ""
    return _stacked(
        prepared,
        np.arange(len(used)),
        counts,
        axis(plain(title) + more, ticklabeloverflow="allow", **named_ticks(list(used))),
    )


def _stacked(prepared: Prepared, x: np.ndarray, counts: list[np.ndarray], x_axis: Spec) -> Spec:
    classes = [(name, class_colour(k), "" if k % 2 else "/") for k, name in prepared.problem.listed_classes.items()]
    traces = [
        {"type": "bar", "name": plain(name, 24), "x": x, "y": count, "hoverinfo": "y+name"}
        | {"marker": {"color": colour, "pattern": {"shape": hatch, "fillmode": "overlay", "solidity": 0.15}}}
        for (name, colour, hatch), count in zip(classes, counts, strict=True)
    ]
    return figure(
        traces, barmode="stack", bargap=0.08, xaxis=x_axis, yaxis=axis("training examples", rangemode="nonnegative")
    )
