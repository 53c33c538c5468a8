"""Figures of one step: the neuron with its numbers, and the line before and after."""

import numpy as np

from plaviz.experiment.result import Result
from plaviz.experiment.steps import Step
from plaviz.figures.boundary import boundary_trace, cut_window, note_annotation, shade_traces
from plaviz.figures.points import marker_size, point_traces
from plaviz.figures.style import NEGATIVE, NEUTRAL, PERCEPTRON, POSITIVE, Spec, dots, faint, figure, line, plain
from plaviz.figures.view import Range, View
from plaviz.learn.arithmetic import TIE_CLASS, Floats
from plaviz.words import rounded, signed

_INPUT_X, _SUM_X, _STEP_X = 0.24, 0.66, 0.9


def neuron(result: Result, step: Step) -> Spec:
    names, inputs, weights = ["bias", *result.features], [1.0, *step.x], list(step.before)
    if not result.settings.fit_intercept:
        names, inputs, weights = names[1:], inputs[1:], weights[1:]
    heights = np.linspace(1, 0, 2 * len(names) + 1)[1::2]
    size = 58 if len(names) <= 4 else 40
    traces, labels = [], []
    for name, value, weight, height in zip(names, inputs, weights, heights, strict=True):
        traces.append(line("", [_INPUT_X, 0.5, _SUM_X], [height, height, 0.5], NEUTRAL, 2))
        labels += [
            _label(plain(name, 13), _INPUT_X, height, xanchor="right", xshift=-size / 2 - 2),
            _label(rounded(value, 3), _INPUT_X, height, font={"size": 17 if size > 40 else 14}),
            _label(
                f"<b>× {rounded(weight, 4)}</b>", 0.41, height, yanchor="bottom", font={"color": PERCEPTRON, "size": 17}
            ),
        ]
    answer = np.sign(step.score) or TIE_CLASS[result.settings.tie]
    colour = POSITIVE if answer > 0 else NEGATIVE if answer < 0 else NEUTRAL
    node = {"color": "paper", "line": {"color": NEUTRAL, "width": 2}}
    traces += [
        line("", [_SUM_X, _STEP_X], [0.5, 0.5], NEUTRAL, 2),
        dots("", [_INPUT_X] * len(names), heights, size=size, **node),
        dots("", [_SUM_X], [0.5], size=82, **node),
        dots("", [_STEP_X], [0.5], size=70, symbol="square", **node),
        line("", _STEP_X + np.array([-0.05, 0, 0, 0.05]), [0.44, 0.44, 0.56, 0.56], NEUTRAL, 2.5),
        dots("", [_STEP_X + 0.03 * np.sign(step.score)], [0.5 + 0.06 * answer], size=14, color=colour),
    ]
    labels += [
        _label("sum", _SUM_X, 0.5, yshift=54),
        _label(f"<b>{rounded(step.score, 4)}</b>", _SUM_X, 0.5, font={"size": 18}),
        _label("step", _STEP_X, 0.5, yshift=54),
        _label(
            f"<b>{signed(answer) if answer else 'a tie'}</b>",
            _STEP_X,
            0.5,
            yshift=-56,
            font={"color": colour, "size": 24},
        ),
    ]
    hidden = {"visible": False, "range": [0, 1], "fixedrange": True}
    margin = dict.fromkeys("lrtb", 2)
    return figure(
        traces, xaxis=hidden, yaxis=hidden, annotations=labels, showlegend=False, hovermode=False, margin=margin
    )


def _label(text: str, x: float, y: float, **style: object) -> Spec:
    return {"text": text, "x": x, "y": y, "showarrow": False, **style}


def step_picture(result: Result, view: View, step: Step, weights: tuple[Floats, Floats]) -> Spec:
    """`weights` are those before and after. In the plane both axes have one scale, so w is square to its line."""
    before, after = weights
    across, up = view.across_range(np.array(weights)), view.ranges[1]
    # Equal scales widen one axis beyond its range, so the drawing reaches further than the rows do.
    reach = 4 * max(across[1] - across[0], up[1] - up[0])
    wide = [(low - reach, high + reach) if view.kind == "plane" else (low, high) for low, high in (across, up)]
    cut = cut_window(view.in_picture(after), wide[0], wide[1], result.settings.tie)
    traces = shade_traces(cut)
    if step.is_wrong and view.kind != "distance":
        old = cut_window(view.in_picture(before), wide[0], wide[1], result.settings.tie)
        traces.append(boundary_trace("old line", old, faint(PERCEPTRON, 0.55), 2.5, "dash"))
    traces.append(boundary_trace("new line" if step.is_wrong else "line", cut, PERCEPTRON))
    rows = np.arange(len(result.prepared.train))
    x, y = view.place(result.prepared.train.X, after)
    ring = {"symbol": "square-open", "size": marker_size(len(rows)) + 14, "color": "ink", "line": {"width": 3}}
    traces += [*point_traces(view, rows, after), dots("this row", [x[step.row]], [y[step.row]], **ring)]

    near = cut_window(view.in_picture(after), across, up, result.settings.tie)
    annotations = [note_annotation(near.note)] if near.note else []
    x_axis, y_axis = view.axes(across)
    if view.kind == "plane":
        y_axis["scaleanchor"] = "x"
        if near.line:
            annotations += _weight_arrow(np.mean(near.line, axis=0), step.after[1:], across, up)
    return figure(traces, xaxis=x_axis, yaxis=y_axis, annotations=annotations, legend={"x": 1.01, "y": 1})


def _weight_arrow(foot: Floats, w: Floats, across: Range, up: Range) -> list[Spec]:
    direction = w / np.linalg.norm(w)
    tip = foot + direction * 0.2 * max(min(across[1] - across[0], up[1] - up[0]), (across[1] - across[0]) / 3)
    arrow = {"ax": foot[0], "ay": foot[1], "axref": "x", "ayref": "y", "arrowcolor": PERCEPTRON, "arrowwidth": 3}
    shift = {"xshift": 14 * direction[0], "yshift": 14 * direction[1]}
    return [
        _label("", *tip, showarrow=True, arrowhead=2, **arrow),
        _label("<b>w</b>", *tip, font={"color": PERCEPTRON, "size": 20}, **shift),
    ]
