"""What is sent to the player. web/types.d.ts describes the same shapes from the browser's side."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import numpy as np

from plaviz.experiment.result import Result
from plaviz.experiment.trend import Trend, spread
from plaviz.figures import style
from plaviz.figures.boundary import LINE_OUTSIDE, NO_LINE
from plaviz.figures.pin import Pin
from plaviz.figures.points import marker_size
from plaviz.figures.style import Spec, figure
from plaviz.figures.trend import Curves, trend_curves, trend_figure
from plaviz.figures.view import View
from plaviz.learn.arithmetic import TIE_CLASS, Integers

_MOST_WHOLE_UPDATES = 60_000
_MOST_THINNED_FRAMES = 1_000
_MOST_FRAME_CELLS = 60_000


@dataclass(frozen=True, eq=False)
class Replay:
    """A run, ready to be sent."""

    view: View
    curves: dict[str, Curves]
    run: Spec
    panel: Spec


def pack(values: Any, kind: str | None = None) -> dict[str, str]:
    """An array as bytes: numbers keep every bit, and whole ones take the least room that holds them."""
    array = np.asarray(values)
    kind = kind or ("f8" if array.dtype.kind == "f" else "i2" if np.abs(array).max(initial=0) < 2**15 else "i4")
    return {"kind": kind, "bytes": b64encode(array.astype(f"<{kind}").tobytes()).decode()}


def pack_rows(view: View, positions: Integers | None = None) -> Spec:
    positions = view.drawn if positions is None else positions
    X, y, indexes = view.rows(positions)
    across, up = view.place(X)
    described = view.describe(indexes)
    return {
        "features": pack(X),
        "labels": pack(y, "i2"),
        "inTest": pack(positions >= len(view.prepared.train), "i2"),
        "numbers": pack(view.prepared.problem.row_numbers(indexes.astype(np.intp))),
        "across": pack(across),
        "up": pack(up),
        "columns": list(described),
        "texts": list(described.values()),
        "moreColumns": len(view.prepared.problem.cells.names) - len(described),
    }


def make_replay(result: Result, view: View, trend: Trend) -> Replay:
    trace, prepared = result.training.trace, result.prepared
    is_whole = trend.is_complete and trace.updates <= _MOST_WHOLE_UPDATES and not view.sample_note
    most = len(trend.updates) if is_whole else min(_MOST_THINNED_FRAMES, _MOST_FRAME_CELLS // len(view.features))
    frames = np.union1d(spread(len(trend.updates), most), trend.index_of(trend.swaps))
    updates = trend.updates[frames]
    causes = trace.rows[updates[1:] - 1]
    notes = [view.caption, view.sample_note]
    if len(updates) <= trace.updates:
        notes.append(f"The slider stops at {len(updates) - 1:,} of the {trace.updates:,} updates, with every swap.")
    if not trend.is_complete:
        notes.append(f"The trend shows the errors after {len(trend.updates):,} of them.")
    slopes, offsets = [each.slope for each in view.features[:2]], [each.offset for each in view.features[:2]]
    run = {
        "id": uuid4().hex,
        "view": {"kind": view.kind, "slopes": slopes, "offsets": offsets, "markerSize": marker_size(len(view.drawn))},
        "caption": " ".join(filter(None, notes)),
        "classes": [result.positive, result.negative],
        "sizes": [len(prepared.train), len(prepared.test)],
        "baseline": {"label": result.baseline_class, "errors": result.baseline_errors},
        "rule": {
            "eta": trace.rule.eta,
            "unit": trace.origin.unit,
            "step": trace.origin.step,
            "bias": trace.rule.bias,
            "tieClass": TIE_CLASS[trace.rule.tie],
            "check": result.check,
        },
        "start": pack(trace.origin.weights),
        "updates": None if is_whole else pack(updates),
        "epochs": pack(trace.epochs_of(updates)),
        "trainErrors": pack(trend.train[frames]),
        "testErrors": pack(trend.test[frames]),
        "swaps": np.searchsorted(updates, trend.swaps).tolist(),
        "causes": pack(causes) if is_whole else None,
        # A thinned run can't be replayed from its rows, so each frame brings its own weights and cause.
        "thinned": None
        if is_whole
        else {
            "after": pack(trace.weights_at(updates)),
            "before": pack(trace.weights_at(np.maximum(updates - 1, 0))),
            "causes": pack_rows(view, causes),
        },
    }
    late = np.union1d(spread(trace.updates + 1, 9)[1:], [result.pocket.update])
    x_axis, y_axis = view.axes(view.across_range(trace.weights_at(late)) if view.component else view.ranges[0])
    return Replay(view, trend_curves(result, trend), run, figure([], xaxis=x_axis, yaxis=y_axis))


def make_payload(replay: Replay, rows: Spec, pin: Pin | None = None, points: object = None) -> Spec:
    """`rows` is `pack_rows(replay.view)`, which outlasts many runs. With `points`, clicks edit them."""
    return {
        "run": replay.run,
        "rows": rows,
        "panel": replay.panel,
        "trends": {
            by: {"figure": trend_figure(by, curves, pin.curves[by] if pin else None), "isThinned": curves.is_thinned}
            for by, curves in replay.curves.items()
        },
        "pin": pin and {"lines": pin.lines if pin.fits(replay.view) else None, "errors": pin.errors},
        "points": points,
        "colours": {"classes": [style.POSITIVE, style.NEGATIVE], "models": [style.PERCEPTRON, style.POCKET]},
        "notes": {"noLine": NO_LINE, "outside": LINE_OUTSIDE},
    }
