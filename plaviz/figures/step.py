"""Figures of one step: the neuron with its numbers, the boundary before and after, and the losses."""

import numpy as np

from plaviz.experiment.run import Run
from plaviz.experiment.steps import WorkedStep, Worksheet
from plaviz.figures.boundary import Window, find_regions, note_annotation
from plaviz.figures.points import Points
from plaviz.figures.style import NEUTRAL, Spec, axis, class_colour, dots, faint, figure, line, named_ticks, plain
from plaviz.figures.view import view_of
from plaviz.learn.arithmetic import TIE_CLASS, Floats
from plaviz.learn.learner import Loss
from plaviz.learn.models import MODELS
from plaviz.words import short_number, signed

_INPUT_X, _SUM_X, _STEP_X = 0.3, 0.68, 0.9


def neuron(run: Run, sheet: Worksheet, step: WorkedStep, is_revealed: bool) -> Spec:
    first = int(not run.settings.fit_intercept)
    names, inputs = ["bias", *run.data.features][first:], [1.0, *step.x][first:]
    heights, size = np.linspace(1, 0, 2 * len(names) + 1)[1::2], 58 if len(names) <= 4 else 38
    traces, labels = [], []
    for name, value, weight, height in zip(names, inputs, step.before[0, first:] * sheet.unit, heights, strict=True):
        traces.append(line("", [_INPUT_X, 0.56, _SUM_X], [height, height, 0.5], NEUTRAL, 2))
        labels += [
            _label(plain(name, 15), _INPUT_X, height, xanchor="right", xshift=-36),
            _label(short_number(value), _INPUT_X, height, font={"size": 16}, bgcolor="paper"),
            _label(f"<b>× {short_number(weight)}</b>", 0.47, height, yanchor="bottom", font={"size": 17}),
        ]
    score, node = step.scores[0], {"color": "paper", "line": {"color": NEUTRAL, "width": 2}}
    answer = np.sign(score) or TIE_CLASS[run.settings.tie]
    traces += [
        line("", [_SUM_X, _STEP_X], [0.5, 0.5], NEUTRAL, 2),
        dots("", [_INPUT_X] * len(names), heights, size=size, **node),
        dots("", [_SUM_X], [0.5], size=82, **node),
        dots("", [_STEP_X], [0.5], size=70, symbol="square", **node),
        line("", _STEP_X + np.array([-0.05, 0, 0, 0.05]), [0.44, 0.44, 0.56, 0.56], NEUTRAL, 2.5),
    ]
    if is_revealed:
        colour = class_colour(int(answer > 0)) if answer else NEUTRAL
        traces.append(dots("", [_STEP_X + 0.03 * np.sign(score)], [0.5 + 0.06 * answer], size=14, color=colour))
    written = (short_number(score), signed(answer) if answer else "a tie") if is_revealed else ("?", "?")
    labels += [
        _label("score", _SUM_X, 0.5, yshift=54),
        _label(f"<b>{written[0]}</b>", _SUM_X, 0.5, font={"size": 18}),
        _label("sign", _STEP_X, 0.5, yshift=54),
        _label(f"<b>{written[1]}</b>", _STEP_X, 0.5, yshift=-56, font={"size": 24}),
    ]
    hidden, margin = {"visible": False, "range": [0, 1], "fixedrange": True}, dict.fromkeys("lrtb", 2)
    return figure(
        traces, xaxis=hidden, yaxis=hidden, annotations=labels, showlegend=False, hovermode=False, margin=margin
    )


def class_scores(run: Run, step: WorkedStep, is_revealed: bool) -> Spec:
    """With many classes, each one's score for this example."""
    classes = run.data.classes
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": step.scores * is_revealed,
        "y": list(range(len(classes))),
        "text": [short_number(score) if is_revealed else "?" for score in step.scores],
        "textposition": "outside",
        "hoverinfo": "skip",
        "marker": {"color": [class_colour(k) for k in range(len(classes))]},
    }
    reach = 1.7 * (np.abs(step.scores * is_revealed).max() or 1.0)
    names = named_ticks([f"{name} (actual)" if k == step.y else name for k, name in enumerate(classes)])
    x_axis = axis("score: the highest wins", range=[-reach, reach], zeroline=True, zerolinecolor=NEUTRAL)
    return figure([bars], xaxis=x_axis, yaxis=axis("", autorange="reversed", showgrid=False, **names))


def _label(text: str, x: float, y: float, **style: object) -> Spec:
    return {"text": text, "x": x, "y": y, "showarrow": False, **style}


def step_picture(run: Run, sheet: Worksheet, step: WorkedStep, is_revealed: bool) -> Spec:
    """In the plane both axes have one scale, so w is perpendicular to a straight boundary."""
    view, tie, colour = view_of(run, own_units=False), run.settings.tie, MODELS[sheet.model].colour
    shows_update = step.is_update and is_revealed
    weights = step.after if is_revealed else step.before
    window = wide = view.across_range([step.before, weights]), view.ranges[1]
    x_axis, y_axis = view.axes(window[0])
    has_arrow = view.kind == "plane" and view.feature_map.is_linear and len(weights) == 1
    if has_arrow:  # equal scales widen one axis beyond its range, so the drawing reaches further than the examples
        y_axis["scaleanchor"], reach = "x", 4 * np.ptp(window, axis=1).max()
        wide = (window[0][0] - reach, window[0][1] + reach), (window[1][0] - reach, window[1][1] + reach)
    regions = find_regions(view, weights, wide, tie)
    traces = regions.shading()
    if shows_update and view.kind != "distance":
        traces += find_regions(view, step.before, wide, tie).boundary("before", faint(colour, 0.55), 2.5, "dash")
    points = Points(view, np.arange(len(run.data.train)), weights, window)
    traces += [*regions.boundary("after" if shows_update else "boundary", colour), *points.traces()]
    traces.append(points.marks("this example", points.positions == step.example, "square-open", "ink"))
    note = find_regions(view, weights, window, tie).note
    annotations = [note_annotation(note)] if note else _weight_arrow(weights[0], window, colour) if has_arrow else []
    return figure(traces, xaxis=x_axis, yaxis=y_axis, annotations=annotations, legend={"x": 1.01, "y": 1})


def _weight_arrow(weights: Floats, window: Window, colour: str) -> list[Spec]:
    """It stands on the boundary's point that is nearest to the middle of the window."""
    w, middle, (width, height) = weights[1:], np.mean(window, axis=1), np.ptp(window, axis=1)
    foot, direction = middle - w * (w @ middle + weights[0]) / (w @ w), w / np.linalg.norm(w)
    tip = foot + direction * 0.2 * max(min(width, height), width / 3)
    arrow = {"ax": foot[0], "ay": foot[1], "axref": "x", "ayref": "y", "arrowcolor": colour, "arrowwidth": 3}
    shift = {"xshift": 14 * direction[0], "yshift": 14 * direction[1]}
    return [
        _label("", *tip, showarrow=True, arrowhead=2, **arrow),
        _label("<b>w</b>", *tip, font={"size": 20}, **shift),
    ]


def losses(margin: float) -> Spec:
    """Each kind of loss against y·s, with this example's marked."""
    reach, kinds = max(3.0, 1.2 * abs(margin)), dict[Loss, str]()
    for model in MODELS.values():
        if model.loss:
            kinds.setdefault(model.loss, model.colour)
    xs = np.union1d(np.linspace(-reach, reach, 121), [0, 1])
    traces, at_margin = [], {loss: loss.of_margin(np.array([margin])) for loss in kinds}
    for loss, colour in kinds.items():
        traces.append(line(f"{loss.name}: {short_number(at_margin[loss][0])}", xs, loss.of_margin(xs), colour, 3))
        traces.append(dots("", [margin], at_margin[loss], color=colour, size=13) | {"showlegend": False})
    top = 1.15 * max(3.0, *(value[0] for value in at_margin.values()))
    traces.append(line("this example", [margin] * 2, [0, top], "ink", 1.5, dash="dot"))
    x_axis = axis("y·s: below 0 the example is misclassified", zeroline=True, zerolinecolor=NEUTRAL)
    return figure(traces, xaxis=x_axis, yaxis=axis("loss", range=[-0.03 * top, top]), legend={"x": 1.01, "y": 1})
