"""A scene's words above its page; or, while presenting, the slide in the page's place."""

from dataclasses import replace

import streamlit as st

from plaviz.errors import InputError
from plaviz.figures.style import Spec
from plaviz.lessons.heading import changes_from_the_scene, heading
from plaviz.presets import PRESETS
from plaviz.ui.session.in_use import count_classes
from plaviz.ui.session.state import Visitor
from plaviz.ui.shell.sidebar import acting_settings, models_control, prominent_options, show_controls
from plaviz.ui.widgets import components, pairs, screens
from plaviz.ui.widgets.panels import held_panel
from plaviz.ui.widgets.setting_controls import control


def _scene_state(visitor: Visitor) -> Spec:
    teaching, scene, changes = visitor.teaching, visitor.teaching.current, ""
    if scene and (left_for := visitor.left_the_scene_for):
        scene = replace(scene, say=f"*You have left this scene for {left_for}.*", question="", answer="", choices={})
    elif scene:
        changes = changes_from_the_scene(scene, visitor.settings)
    return {
        "scene": heading(scene, visitor.settings) | {"changes": changes, "hasWordsAlone": visitor.shows_words_alone}
        if scene
        else None,
        "titles": [each.title for each in teaching.taught.scenes] if teaching.taught else [],
        "index": teaching.scene,
        "isAsking": visitor.is_asking or visitor.is_secret,
        "isRevealed": visitor.is_revealed,
    }


def show_scene(visitor: Visitor) -> None:
    with st.container(key="scene"):
        if visitor.teaching.current and not visitor.shows_a_slide:
            components.screen("heading", {"state": _scene_state(visitor)})


def _on_the_slide(visitor: Visitor) -> tuple[str, ...]:
    """The settings that the preset's sentence speaks of. A scene has choices of its own."""
    return () if visitor.teaching.current else PRESETS[visitor.link.preset].controls


def show_settings(visitor: Visitor) -> None:
    """The few that a lecturer changes in front of a class. They lie over the slide, under the navigation."""
    acting = acting_settings(visitor, visitor.page) - {*_on_the_slide(visitor)}
    components.style("app/presenting.css")
    with st.container(horizontal=True, key="presenting", vertical_alignment="bottom"):
        for name in ("eta", "epochs", "seed", "degree", *prominent_options(acting)):
            if name in acting:
                control(visitor, name, width=125 if name in ("epochs", "seed", "degree") else 150, help=None)
        if visitor.page != "limits":
            models_control(visitor)
        elif count_classes(visitor) > 2:
            pairs.offer(visitor, visitor.runner.problem(visitor.settings).classes)


def show(visitor: Visitor) -> None:
    try:
        slide = screens.ready_screen(visitor)
    except InputError as error:
        slide = screens.screen_of_fault(error)
    acting = acting_settings(visitor, visitor.page)
    controls = held_panel(
        "slide", "on-slide", lambda: show_controls(visitor, _on_the_slide(visitor), acting, help=None)
    )
    own = {"state": _scene_state(visitor), "messages": visitor.messages, "controls": controls}
    state = screens.state_of(visitor) | own
    components.screen("slide", state, slide.content)
