"""Figures of an evaluation: every fold's score, the runs' lengths and mean errors, and a sweep."""

from typing import Any

import numpy as np

from plaviz.experiment.evaluation import LONGEST_SHORT_CURVE, CrossValidation
from plaviz.experiment.sweep import Sweep
from plaviz.figures.style import NEUTRAL, Spec, axis, dots, faint, figure, line, named_ticks
from plaviz.learn.models import MODELS
from plaviz.settings import option_title


def fold_scores(evaluation: CrossValidation, measure: str, with_means: bool = True) -> Spec:
    outcomes, traces = evaluation.outcomes, []
    # Folds keep their place within a model's strip, which also keeps equal scores apart.
    offsets = np.linspace(-0.28, 0.28, len(outcomes)) if len(outcomes) > 1 else np.zeros(1)
    label = "repeat {0.repeat}, fold {0.fold}" if evaluation.settings.folds else "repeat {0.repeat}"
    labels = list(map(label.format, outcomes))
    for place, model in enumerate(evaluation.models):
        values, colour = evaluation.values(model, measure), MODELS[model].colour
        strip = dots("", values, place + offsets, color=faint(colour, 0.65), size=11 if len(values) <= 30 else 7)
        traces.append(strip | {"text": labels, "hovertemplate": "%{text}: %{x:.1%}<extra></extra>"})
        mean = line("", [values.mean()] * 2, [place - 0.42, place + 0.42], colour, 5)
        traces.append(mean | {"hovertemplate": "mean: %{x:.1%}<extra></extra>"})
    title = f"{evaluation.scored_on} {measure.replace('_', ' ')}"
    names = named_ticks([MODELS[model].title_with(vars(evaluation.settings)) for model in evaluation.models], 44)
    for place, model in enumerate(evaluation.models if with_means else ()):
        names["ticktext"][place] += f"  <b>{evaluation.mean_and_spread(model, measure)[0]:.1%}</b> "
    y_axis = axis("", range=[len(evaluation.models) - 0.4, -0.6], showgrid=False, fixedrange=True, **names)
    keys = [
        dots(f"one {evaluation.run_word}", [None], [None], color=NEUTRAL, size=11),
        dots("mean", [None], [None], symbol="line-ns-open", color=NEUTRAL, size=14, line={"width": 4}),
    ]
    traces = [trace | {"showlegend": False} for trace in traces] + keys
    legend = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"}
    return figure(traces, xaxis=axis(title, tickformat=".0%"), yaxis=y_axis, legend=legend)


def convergence_histogram(evaluation: CrossValidation) -> Spec:
    assert evaluation.leader
    bars: Spec = {
        "type": "histogram",
        "x": evaluation.updates_to_converge(),
        "marker": {"color": evaluation.leader.colour},
    }
    whole_counts = {"dtick": 1} if len(bars["x"]) < 12 else {}
    y_axis = axis(f"{evaluation.run_word}s", **whole_counts)
    return figure([bars], xaxis=axis("updates until convergence"), yaxis=y_axis, bargap=0.06)


def mean_curves(evaluation: CrossValidation) -> Spec:
    traces = [
        line(f"{MODELS[model].title}, {part}", *evaluation.mean_curve(model, part), MODELS[model].colour, dash=dash)
        for part, dash in {"training": "solid", "test": "dot"}.items()
        for model in evaluation.followed
        if part in ("training", evaluation.scored_on)
    ]
    is_long = traces[0]["x"][-1] > LONGEST_SHORT_CURVE
    x_axis = (
        axis("update (sampled, on a logarithmic axis)", type="log", dtick=1, tickformat=",d")
        if is_long
        else axis("update")
    )
    return figure(traces, xaxis=x_axis, yaxis=axis("mean error", tickformat=".0%", rangemode="tozero"))


def sweep_figure(sweep: Sweep, models: tuple[str, ...]) -> Spec:
    """Training and test errors share the chart, so that the gap between them shows."""
    traces: list[Spec] = []
    for model, symbol in zip(models, ("circle", "diamond", "square", "triangle-up"), strict=False):
        lines, colour = sweep.table[sweep.table["model"] == model], MODELS[model].colour
        values = lines["value"].tolist()
        for column, part, dash, hollow in (
            ("train_error", "training", "solid", ""),
            ("test_error", "test", "dot", "-open"),
        ):
            if lines[column].notna().any():
                trace = line(f"{MODELS[model].title}, {part}", values, lines[column].to_numpy(), colour, dash=dash)
                marker = {
                    "symbol": symbol + hollow,
                    "size": 10,
                    "color": colour,
                    "line": {"width": 2, "color": colour},
                }
                traces.append(trace | {"mode": "lines+markers", "marker": marker})
    highest = max(0.01, *(np.nanmax(trace["y"]) for trace in traces))
    y_axis = axis("mean error", tickformat=".1~%", range=[-0.03 * highest, 1.1 * highest])
    x_axis = _varied_axis(sweep, values)
    return figure(traces, xaxis=x_axis, yaxis=y_axis)


def updates_and_bound(sweep: Sweep) -> Spec:
    """The mean updates of the runs that converged, beside their bound."""
    assert sweep.updates is not None
    values = sweep.updates.index.tolist()
    curves = {"updates": ("updates until convergence", MODELS["perceptron"].colour), "bound": ("bound (R/γ)²", NEUTRAL)}
    traces = [
        line(name, values, sweep.updates[column].to_numpy(), colour) | {"mode": "lines+markers", "marker": {"size": 10}}
        for column, (name, colour) in curves.items()
    ]
    return figure(
        traces, xaxis=_varied_axis(sweep, values), yaxis=axis("mean updates (log scale)", type="log", dtick=1)
    )


def _varied_axis(sweep: Sweep, values: list[Any]) -> Spec:
    title = option_title("vary", sweep.varied)
    is_by_factors = sweep.varied in ("size", "dimensions", "gap") and min(values) > 0
    scale = {"type": "log"} if is_by_factors else {}
    shares = {"tickformat": ".0%"} if sweep.varied == "share" else {}
    return axis(title[0].lower() + title[1:], tickvals=values, exponentformat="none", **scale, **shares)
