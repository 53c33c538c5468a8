"""The folds, the repeats, the baselines and the setting to vary."""

from functools import partial
from typing import Any

import streamlit as st

from plaviz.data.datasets import DATASETS
from plaviz.experiment.tuning import USUAL_FOLDS, is_tuning
from plaviz.experiment.varied import what_can_vary
from plaviz.learn.models import MODELS
from plaviz.screens.evaluate import MEASURES
from plaviz.screens.pictures import PICTURES
from plaviz.settings import OF_THE_DATA
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import checkbox, closed_group, select
from plaviz.ui.widgets.setting_controls import Increments, control, number
from plaviz.view import View

_VALIDATION_FOLDS = Increments(1, 2, 100, is_whole=True)
_VALUES: dict[str, Any] = {"placeholder": "The usual", "width": 120}


def show(visitor: Visitor) -> None:
    settings = visitor.settings
    with st.container(horizontal=True, vertical_alignment="bottom"):
        control(visitor, "vary", options=list(dict.fromkeys([*what_can_vary(settings), settings.vary])), width=170)
        if settings.vary not in ("nothing", "scale", "check"):
            control(visitor, "values", **_VALUES)
        if is_tuning(settings):
            _second_setting(visitor)
            _validation(visitor)
        else:
            _folds_and_baselines(visitor)


def _second_setting(visitor: Visitor) -> None:
    settings = visitor.settings
    others = [name for name in what_can_vary(settings) if name not in (settings.vary, *OF_THE_DATA)]
    control(visitor, "second_vary", options=list(dict.fromkeys([*others, settings.second_vary])), width=150)
    if settings.second_vary not in ("nothing", "scale", "check"):
        control(visitor, "second_values", **_VALUES)


def _validation(visitor: Visitor) -> None:
    def use_folds(folds: int) -> None:
        if folds % 1 or not _VALIDATION_FOLDS.least <= folds <= _VALIDATION_FOLDS.most:
            raise _VALIDATION_FOLDS.refusal()
        visitor.change(folds=folds)

    control(visitor, "validation", placeholder="Use folds", width=150)
    if not visitor.settings.validation:
        look = {"label": "Folds", "help": "The parts that the training examples are cut into.", "width": 110}
        number(visitor, "folds", _VALIDATION_FOLDS, lambda: visitor.settings.folds or USUAL_FOLDS, use_folds, **look)
    control(visitor, "repeats", width=110)


def _folds_and_baselines(visitor: Visitor) -> None:
    settings = visitor.settings
    control(visitor, "folds", on_change=lambda folds: visitor.change(folds=_skip_one(visitor, folds)), width=130)
    control(visitor, "repeats", width=130)
    if settings.vary == "nothing":
        plot_control(visitor)
    with (popover := closed_group(st.popover, "Baselines", "baselines")):
        if popover.open:
            _baselines(visitor)
    if DATASETS[settings.dataset].is_generated and settings.repeats > 1:
        control(visitor, "redraw")


def _baselines(visitor: Visitor) -> None:
    def tick(name: str, is_ticked: bool) -> None:
        others = [each for each in visitor.settings.baselines if each != name]
        visitor.change(baselines=[*others, name] if is_ticked else others)

    st.caption("Evaluated after your chosen models, for comparison.")
    for k, name in enumerate(name for name in MODELS if name not in visitor.settings.models):
        look = {"label": MODELS[name].title, "takesFocus": k == 0}
        checkbox(visitor, f"baseline {name}", name in visitor.settings.baselines, partial(tick, name), **look)


def plot_control(visitor: Visitor) -> None:
    def plot(picture: str) -> None:
        visitor.view = View("" if picture == "accuracy" else picture)

    shown = visitor.view.picture or "accuracy"
    explanation = "Balanced accuracy counts all classes alike, however rare one is."
    look = {"label": "Plot", "title_of": PICTURES["evaluate"].get, "help": explanation, "width": 185}
    select(visitor, "plot", list(dict.fromkeys([*MEASURES, shown])), shown, plot, is_step=False, **look)


def _skip_one(visitor: Visitor, folds: int) -> int:
    """There is no cross-validation with one fold, so the stepper goes from 2 to 0 and back."""
    return folds if folds != 1 else 0 if visitor.settings.folds == 2 else 2 if visitor.settings.folds == 0 else 1
