"""Compare's first screen: the sentence, the player, and pinning a run."""

from dataclasses import dataclass

import streamlit as st

from plaviz.experiment import story
from plaviz.experiment.result import Result
from plaviz.experiment.training import Progress
from plaviz.experiment.trend import Trend, count_trend
from plaviz.figures.pin import pin_run
from plaviz.figures.style import Spec
from plaviz.figures.view import make_view
from plaviz.links import to_text
from plaviz.player.payload import Replay, make_payload, make_replay, pack_rows
from plaviz.settings import Settings, names_in
from plaviz.ui import charts, own_points, text
from plaviz.ui.controls import button, option_title
from plaviz.ui.state import Visit
from plaviz.ui.work import wait_for


@dataclass(frozen=True)
class Screen:
    result: Result
    sentence: str
    trend: Trend
    replay: Replay
    payload: Spec


def prepare(visit: Visit) -> Screen:
    return wait_for(lambda progress: _prepare(visit, progress))


def _prepare(visit: Visit, progress: Progress) -> Screen:
    runner, settings = visit.runner, visit.settings
    result = runner.result(settings, progress)
    prepared, training = result.prepared, result.training
    trend = runner.remember("trend", training, lambda: count_trend(prepared, training, progress))
    separable = result.converged or runner.stage(story.can_converge, prepared, settings.fit_intercept, settings.tie)
    view = runner.stage(make_view, prepared, settings.dataset)
    replay = runner.remember("replay", training, lambda: make_replay(result, view, trend))
    points = None
    if settings.dataset == "points" and sorted(result.features) == ["x1", "x2"]:
        is_mirrored = result.features[0] == "x2"
        points = {"all": settings.points, "isMirrored": is_mirrored, "answered": visit.drafts.get("answered edit")}
    payload = make_payload(replay, runner.stage(pack_rows, view), visit.pin, points)
    return Screen(result, story.what_happened(result, separable), trend, replay, payload)


def pin_button(visit: Visit) -> None:
    def toggle() -> None:
        now = prepare(visit)  # a setting may have changed in the same request
        visit.pin = None if visit.pin else pin_run(now.result, now.replay.view, now.replay.curves)

    explanation = "Keeps this run's lines and errors in view, faintly, while you change the settings."
    button(visit, "Unpin" if visit.pin else "Pin this run", toggle, key="pin", help=explanation)


def show(visit: Visit, screen: Screen) -> None:
    text.sentence(screen.sentence)
    urgent = _urgent_notes(screen.result)
    with st.container():
        if urgent:
            text.warning(" ".join(urgent[:2]) + (" More under the player." if urgent[2:] else ""))
        if visit.pin:
            lines = "" if visit.pin.fits(screen.replay.view) else " Its lines can't be drawn on these axes."
            text.say(_differences(visit.pin.settings, visit.settings) + lines)
    charts.player(visit, screen.payload, lambda edit: own_points.use_clicks(visit, edit))
    with st.container():
        text.notes(note for note in screen.result.notes if note not in urgent[:2])
        if reason := story.why_eta_is_idle(visit.settings):
            st.caption(reason)


def _urgent_notes(result: Result) -> list[str]:
    """Those without which the picture could mislead."""
    stopped = [result.training.stopped] if result.training.stopped else []
    return [*stopped, *result.prepared.problem.warnings]


def _differences(pinned: Settings, now: Settings) -> str:
    def shown(name: str, settings: Settings) -> str:
        value = getattr(settings, name)
        if name in ("dataset", "scale", "order", "check", "tie", "start"):
            return option_title(value)
        return to_text(name, value)[:40] or "unset"

    changes = [
        str(Settings.model_fields[name].title)
        + ("" if name in ("points", "recipe") else f" {shown(name, pinned)} → {shown(name, now)}")
        for name in now.differences(pinned)
        if name not in names_in("evaluation", "sklearn")
    ]
    return f"Changed since the pin: {'; '.join(changes)}." if changes else "Pinned. Now change a setting."
