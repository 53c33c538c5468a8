"""The axis of a setting that is tuned, and the weights along it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from plaviz.experiment.tuning import Tuning
from plaviz.figures.style import NEUTRAL, Spec, axis, class_colour, dots, faint, figure, line, named_ticks, plain
from plaviz.learn.arithmetic import Floats
from plaviz.settings import option_title
from plaviz.words import exact, rounded

_AXIS_LETTERS = 37
_GRID_LETTERS = 42
_NAMED_WEIGHTS = 6
_MAX_WEIGHTS = 200


@dataclass(frozen=True)
class ValueAxis:
    axis: Spec
    places: list[float]  # each value's; on a logarithmic axis, its logarithm

    @classmethod
    def of(cls, tuning: Tuning) -> Self:
        """Names, and numbers among which 0 or infinity would spoil a logarithmic axis, are spaced evenly."""
        varied, values = tuning.settings.vary, tuning.values
        title = option_title("vary", varied)
        places: np.ndarray
        if isinstance(values[0], str):
            places, ticks = np.arange(len(values)), named_ticks([option_title(varied, value) for value in values])
        else:
            numbers = np.array(values, float)
            is_wide = numbers.max() >= 50 * numbers[numbers > 0].min(initial=np.inf)
            places = numbers
            if is_wide and numbers.min() > 0 and numbers.max() < np.inf:
                places, title = np.log10(numbers), f"{title} (log scale)"
            elif is_wide:
                places, title = numbers.argsort().argsort(), f"{title} (evenly spaced)"
            letters = _AXIS_LETTERS if len(tuning.settings.models) == 1 else _AXIS_LETTERS * 3 // 4
            named = _with_room_for_a_label(places.astype(float), list(map(exact, values)), letters)
            ticks = {"tickvals": places[named].tolist(), "ticktext": [exact(values[k]) for k in named]}
        room = 0.5 if isinstance(values[0], str) else 0.06 * np.ptp(places) or 1
        ends = [places.min() - room, places.max() + room]
        return cls(axis(plain(title), range=ends, tickangle=0, **ticks), places.tolist())


@dataclass(frozen=True)
class ValueGrid:
    """Two settings' values, evenly spaced from the smallest up."""

    axes: tuple[Spec, Spec]
    cells: list[tuple[int, int]]  # each pair's column and row

    @classmethod
    def of(cls, tuning: Tuning) -> Self:
        axes, ranks = [], []
        for j, (name, values) in enumerate(zip(tuning.settings.varied, zip(*tuning.values, strict=True), strict=True)):
            distinct = list(dict.fromkeys(values)) if isinstance(values[0], str) else sorted({*values})
            labels = [option_title(name, each) if isinstance(each, str) else rounded(each, 3) for each in distinct]
            places = np.arange(len(labels), dtype=float)
            named = range(len(labels)) if j else _with_room_for_a_label(places, labels, _GRID_LETTERS)
            ticks = {"tickvals": list(named), "ticktext": [labels[k] for k in named], "tickangle": 0, "showgrid": False}
            axes.append(axis(plain(option_title("vary", name)), range=[-0.5, len(distinct) - 0.5], **ticks))
            ranks.append(list(map(distinct.index, values)))
        return cls((axes[0], axes[1]), list(zip(*ranks, strict=True)))


def _with_room_for_a_label(places: Floats, labels: Sequence[str], letters: int) -> list[int]:
    """On an axis that is so many letters wide. Among many, only powers of ten are labelled."""
    powers = [k for k in places.argsort() if labels[k].replace("0", "").replace(".", "") == "1"]
    named: list[int] = []
    for k in powers if len(powers) > 3 else places.argsort():
        needed = (len(labels[k]) + len(labels[named[-1]]) + 3) / 2 if named else 0
        if not named or places[k] - places[named[-1]] >= np.ptp(places) * needed / letters:
            named.append(k)
    return named


def weight_paths(across: ValueAxis, features: Sequence[str], weights: Floats) -> Spec:
    """`weights` has a line for each value. Those that matter longest are named, and a ring marks an exact 0."""
    order = np.argsort(across.places)
    places, weights = np.array(across.places)[order], weights[order]
    sizes = np.abs(np.nan_to_num(weights))
    ranked = np.argsort(-np.sum(sizes / np.maximum(sizes.max(axis=1, keepdims=True), 1e-300), axis=0), kind="stable")
    named = [
        line(plain(features[j], 24), places, weights[:, j], class_colour(k + (k >= 2)), 3)  # the third is grey
        for k, j in enumerate(ranked[:_NAMED_WEIGHTS])
    ]
    others = [
        line(plain(features[j], 24), places, weights[:, j], faint(NEUTRAL, 0.5), 1.2) | {"showlegend": False}
        for j in ranked[_NAMED_WEIGHTS:_MAX_WEIGHTS]
    ]
    zeros = np.sum(weights == 0, axis=1)
    ring = {"symbol": "circle-open", "color": "ink", "size": 13, "line": {"width": 2}}
    marks = dots("weights that are exactly 0", places[zeros > 0], np.zeros(np.count_nonzero(zeros)), **ring)
    marks |= {"mode": "markers+text", "text": zeros[zeros > 0], "textposition": "bottom center", "hoverinfo": "skip"}
    title = "weight" if len(features) <= _MAX_WEIGHTS else f"weight (the {_MAX_WEIGHTS} largest)"
    traces = [*others, *named, marks] if zeros.any() else [*others, *named]
    return figure(traces, xaxis=across.axis, yaxis=axis(title, zeroline=True, zerolinecolor=NEUTRAL))
