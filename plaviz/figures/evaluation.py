"""Figures of an evaluation: every fold's score, the runs' lengths and mean errors, and a sweep."""

import numpy as np

from plaviz.experiment.contenders import MODEL_TITLES
from plaviz.experiment.evaluation import LONGEST_SHORT_CURVE, Evaluation
from plaviz.experiment.sweep import Sweep
from plaviz.figures.style import MODEL_COLOURS, NEUTRAL, PERCEPTRON, Spec, axis, dots, faint, figure, line, named_ticks

_SWEEP_TITLES = {
    "eta": "eta",
    "epochs": "epochs",
    "share": "share of the training rows used",
    "scale": "scaling",
    "check": "the pocket's check",
}


def _colour(model: str) -> str:
    return MODEL_COLOURS.get(MODEL_TITLES[model], NEUTRAL)


def fold_scores(evaluation: Evaluation, measure: str) -> Spec:
    outcomes, traces = evaluation.outcomes, []
    # Folds keep their place within a model's strip, which also keeps equal scores apart.
    offsets = np.linspace(-0.28, 0.28, len(outcomes)) if len(outcomes) > 1 else np.zeros(1)
    labels = [f"repeat {each.repeat}" + (f", fold {each.fold}" * bool(evaluation.settings.folds)) for each in outcomes]
    for place, model in enumerate(MODEL_TITLES):
        values, colour = evaluation.values(model, measure), _colour(model)
        strip = dots("", values, place + offsets, color=faint(colour, 0.65), size=11 if len(values) <= 30 else 7)
        traces.append(strip | {"text": labels, "hovertemplate": "%{text}: %{x:.1%}<extra></extra>"})
        mean = line("", [values.mean()] * 2, [place - 0.42, place + 0.42], colour, 5)
        traces.append(mean | {"hovertemplate": "mean: %{x:.1%}<extra></extra>"})
    title = f"{evaluation.scored_on} {measure.replace('_', ' ')}<br>dot: one {evaluation.run_word}; bar: mean"
    names = named_ticks(list(MODEL_TITLES.values()))
    y_axis = axis("", range=[len(MODEL_TITLES) - 0.4, -0.6], showgrid=False, fixedrange=True, **names)
    return figure(traces, xaxis=axis(title, tickformat=".0%"), yaxis=y_axis, showlegend=False)


def convergence_histogram(evaluation: Evaluation) -> Spec:
    bars: Spec = {"type": "histogram", "x": evaluation.updates_to_converge(), "marker": {"color": PERCEPTRON}}
    whole_counts = {"dtick": 1} if len(bars["x"]) < 12 else {}
    y_axis = axis(f"{evaluation.run_word}s", **whole_counts)
    return figure([bars], xaxis=axis("updates until convergence"), yaxis=y_axis, bargap=0.06)


def mean_curves(evaluation: Evaluation) -> Spec:
    traces = [
        line(f"{MODEL_TITLES[model]}, {rows}", *evaluation.mean_curve(model, rows), _colour(model), dash=dash)
        for rows, dash in {"training": "solid", "test": "dot"}.items()
        for model in ("perceptron", "pocket")
        if rows in ("training", evaluation.scored_on)
    ]
    is_long = traces[0]["x"][-1] > LONGEST_SHORT_CURVE
    x_axis = (
        axis("update (sampled, on a logarithmic axis)", type="log", dtick=1, tickformat=",d")
        if is_long
        else axis("update")
    )
    return figure(traces, xaxis=x_axis, yaxis=axis("mean share of rows wrong", tickformat=".0%", rangemode="tozero"))


def sweep_figure(sweep: Sweep, errors: str) -> Spec:
    """`errors` is train_error or test_error; both figures share their range."""
    is_named, traces = sweep.varied in ("scale", "check"), []
    symbols = {"perceptron": "circle", "pocket": "diamond", "averaged": "square"}
    for model, symbol in symbols.items():
        lines = sweep.table[sweep.table["model"] == model]
        trace = line(MODEL_TITLES[model], lines["value"].tolist(), lines[errors].tolist(), _colour(model))
        marker = {"symbol": symbol, "size": 14 if is_named else 10, "color": _colour(model)}
        traces.append(trace | {"mode": "markers" if is_named else "lines+markers", "marker": marker})
    x_axis = axis(_SWEEP_TITLES[sweep.varied], tickvals=traces[0]["x"], exponentformat="none")
    if sweep.varied in ("eta", "epochs"):
        x_axis["type"] = "log"
    elif sweep.varied == "share":
        x_axis["tickformat"] = ".0%"
    highest = max(0.01, np.nanmax(sweep.table[["train_error", "test_error"]].to_numpy()))
    title = f"{'training' if errors == 'train_error' else 'test'} rows wrong"
    y_axis = axis(title, tickformat=".1~%", range=[-0.03 * highest, 1.1 * highest])
    return figure(traces, xaxis=x_axis, yaxis=y_axis, scattermode="group" if is_named else "overlay", scattergap=0.7)
