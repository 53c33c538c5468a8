"""Compare's first screen: the sentence and the player."""

from typing import Any

import streamlit as st

from plaviz.experiment import narration
from plaviz.experiment.run import Run
from plaviz.figures.style import Spec
from plaviz.learn.models import MODELS
from plaviz.links import to_text
from plaviz.player.payload import make_payload
from plaviz.settings import Settings, declared, names_in, option_title
from plaviz.ui import charts, model_notes, own_points, text
from plaviz.ui.state import Visitor
from plaviz.ui.work import wait_for
from plaviz.words import listed

_QUESTION = "What will happen? Will training converge, and which model will make the fewest errors? Then press Reveal."


def show(visitor: Visitor, run: Run) -> None:
    pin = visitor.pin
    sentence, payload = wait_for(lambda progress: (narration.what_happened(run), make_payload(run, pin, progress)))
    text.sentence(_QUESTION if visitor.is_asking else sentence)
    in_panels = [str(failure) for failure in run.training.failures.values()]
    with st.container(key="above_player"):
        model_notes.warn(visitor, run, in_panels)
        if pin:
            boundaries = "" if payload["pin"]["scoring"] else " Its boundaries can't be drawn on these axes."
            text.say(_differences(pin.settings, run.settings) + boundaries)
    in_app = {
        "points": _editable_points(visitor, run),
        "isAsking": visitor.is_asking,
        "opening": visitor.openings,
        "screen": visitor.screen,
    }
    visitor.acts.handlers["player"] = lambda edit: _apply(visitor, edit)
    charts.player(payload | in_app)
    model_notes.inform(visitor, run, in_panels, narration.learning_rate_note(run.settings))


def _editable_points(visitor: Visitor, run: Run) -> Spec | None:
    inputs = [feature.name for feature in run.data.preprocessing.features]
    if run.settings.dataset != "points" or sorted(inputs) != ["x1", "x2"]:
        return None
    return {
        "all": run.settings.points,
        "replaced": own_points.replaced(visitor),
        "isMirrored": inputs[0] == "x2",
        "answered": visitor.drafts.get("answered edit"),
    }


def _apply(visitor: Visitor, edit: dict[str, Any]) -> None:
    """The player keeps its own points until it sees that its latest edit has been answered."""
    if "points" in edit:
        visitor.drafts["answered edit"] = edit["id"]
        own_points.use(visitor, edit["points"])
    else:
        visitor.change(start_weights=edit["startWeights"])


def _differences(pinned: Settings, now: Settings) -> str:
    def shown(name: str, settings: Settings) -> str:
        value = getattr(settings, name)
        if isinstance(value, str) and declared(name, "titles"):
            return option_title(name, value)
        if name == "models":
            return listed([MODELS[each].phrase for each in value])
        return to_text(name, value)[:40] or "unset"

    changes = [
        str(Settings.model_fields[name].title)
        + ("" if name in ("points", "recipe") else f" {shown(name, pinned)} → {shown(name, now)}")
        for name in now.differences(pinned)
        if name not in names_in("evaluation", "steps")
    ]
    return f"Changed since the pin: {'; '.join(changes)}." if changes else "Pinned. Now change a setting."
