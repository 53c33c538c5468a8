"""The trend's views: their axes, and the curves that the player draws on them."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from plaviz.experiment.run import Run, whole_batch_histories
from plaviz.figures.style import Spec, axis, figure
from plaviz.learn.arithmetic import Floats, Integers
from plaviz.learn.learner import EPOCHS, Batch, UserLearner
from plaviz.learn.recording.history import History, spread
from plaviz.player.packing import pack

_MAX_BARS = 2_000
_LOGARITHMIC_RATIO = 300

Look = Literal["training", "test", "swaps", "bars", "pinned", "whole batches"]


@dataclass(frozen=True, eq=False)
class Curve:
    """A step function. With `model`, it has a point for each of that model's states."""

    x: Floats | Integers
    y: Floats | Integers
    colour: str
    look: Look
    scale: float = 1.0  # y is in these units, so that counts can be sent as whole numbers
    model: int | None = None
    end: float = 0.0


@dataclass(frozen=True, eq=False)
class TrendChart:
    clock: Literal["update", "epoch"]
    measure: Literal["error", "loss", "updates"]
    curves: list[Curve]
    losses: frozenset[str] = frozenset()  # their titles


def step_axes(run: Run) -> set[str]:
    return {learner.step_axis for learner in run.models.values() if learner.step_axis}


def counts_updates(run: Run) -> bool:
    """Whether one learner's updates can number the clock: no chosen model moves at other times."""
    return len(step_axes(run)) == 1 and EPOCHS not in step_axes(run)


def trend_views(run: Run) -> dict[str, list[TrendChart]]:
    """The trend's charts, by picture. The first is the usual one."""
    histories, n, is_by_update = run.histories(), len(run.data.train), counts_updates(run)
    fits = [run.training.fits[name] for name in histories]
    epochs = max(1, *(fit.trace.end / n for fit in fits))
    end = max(1, *(fit.total_updates for fit in fits)) if is_by_update else epochs
    errors, losses, epoch_ends = [], [], []
    for k, (name, history) in enumerate(histories.items()):
        model, x = run.models[name], history.updates if is_by_update else history.times / n
        own_end = float(x[-1]) if isinstance(model, Batch | UserLearner) else end
        last_of_epoch = np.append(np.diff(history.epochs) > 0, True)
        for curve in _error_curves(run, name, history):
            errors.append(replace(curve, x=x, model=k, end=own_end))
            epoch_ends.append(replace(curve, x=history.epochs[last_of_epoch], y=curve.y[last_of_epoch], end=epochs))
        if model.can_show("loss"):
            losses.append(Curve(x, history.losses, model.colour, "training", model=k, end=own_end))
        if whole := run.derive(whole_batch_histories).get(name):
            beside = Curve(whole.epochs, whole.losses, model.colour, "whole batches", end=float(whole.epochs[-1]))
            losses.append(beside)
            errors.append(replace(beside, y=whole.train_errors, scale=100 / n))
    clock: Literal["update", "epoch"] = "update" if is_by_update else "epoch"
    views = {"errors": [TrendChart(clock, "error", errors)]}
    if losses:
        kinds = frozenset(model.loss.title for model in run.models.values() if model.loss and model.can_show("loss"))
        both = {"loss": [*views["errors"], TrendChart(clock, "loss", losses, kinds)]}
        views = views | both if is_by_update else both | views
    if is_by_update and all(
        len(history) == len(fit.trace) for history, fit in zip(histories.values(), fits, strict=True)
    ):
        views["epoch-errors"] = [TrendChart("epoch", "error", epoch_ends)]
    if charts := [_updates_per_epoch(run, name) for name, model in run.models.items() if model.can_show("causes")]:
        views["epoch-updates"] = charts[:2]  # the player has room for two
    return views


def _updates_per_epoch(run: Run, name: str) -> TrendChart:
    fit, n = run.training.fits[name], len(run.data.train)
    counted = spread(max(1, fit.epochs), _MAX_BARS) + 1
    made = fit.trace.state_at(counted * n) - fit.trace.state_at((counted - 1) * n)
    return TrendChart(
        "epoch", "updates", [Curve(counted, made, run.models[name].colour, "bars", end=counted[-1] + 0.5)]
    )


def _error_curves(run: Run, name: str, history: History) -> list[Curve]:
    colour, train, test = run.models[name].colour, len(run.data.train), len(run.data.test)
    curves = [Curve(history.times, history.test_errors, colour, "test", 100 / test)] if test else []
    look: Look = "swaps" if run.models[name].can_show("swaps") else "training"
    return [*curves, Curve(history.times, history.train_errors, colour, look, 100 / train)]


def pack_chart(chart: TrendChart, pinned: list[TrendChart]) -> Spec:
    """A pinned run's training curves are drawn behind it, if they have the same axes."""
    alike = [each for each in pinned if (each.clock, each.measure) == (chart.clock, chart.measure)]
    ghosts = [
        replace(curve, look="pinned", model=None)
        for each in alike
        for curve in each.curves
        if curve.look not in ("test", "whole batches")
    ]
    curves = [*ghosts, *chart.curves]
    end, top = max(curve.end for curve in curves), max(curve.y.max() * curve.scale for curve in curves)
    y_axis = axis("updates", range=[0, 1.06 * max(1, top)], tickformat=",d", dtick=1 if top <= 4 else None)
    if chart.measure == "error":
        y_axis = axis("error", range=[-0.02 * max(1, top), 1.06 * max(1, top)], ticksuffix="%")
    elif chart.measure == "loss":
        y_axis = axis(min(chart.losses) if len(chart.losses) == 1 else "loss", range=[0, 1.06 * top or 1])
        if top > _LOGARITHMIC_RATIO * max(0.01, least := min(curve.y.min() for curve in curves)):
            floor = max(least, 1e-6)
            curves = [replace(curve, y=np.log10(np.maximum(curve.y, floor))) for curve in curves]
            y_axis = axis("loss (log scale)", type="log", range=[np.log10(floor) - 0.2, np.log10(top) + 0.2])
    start = 0.5 if chart.measure == "updates" else 0
    x_axis = axis(chart.clock, range=[start, end * 1.012], showgrid=False, tickformat=",d")
    return {
        "clock": chart.clock,
        "measure": chart.measure,
        "hasMixedLosses": len(chart.losses) > 1,
        "figure": figure([], xaxis=x_axis, yaxis=y_axis | {"nticks": 5}),
        "curves": [vars(curve) | {"x": pack(curve.x), "y": pack(curve.y)} for curve in curves],
    }
