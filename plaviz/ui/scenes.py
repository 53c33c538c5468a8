"""Going through a lesson's scenes, whose heading stands on whichever page a scene shows."""

from dataclasses import replace
from typing import Any

from plaviz.errors import InputError
from plaviz.lessons.heading import heading
from plaviz.lessons.lesson import Scene
from plaviz.presets import PRESETS
from plaviz.ui import charts
from plaviz.ui.session.places import has_link, open_screen, query_of
from plaviz.ui.state import Visitor


def open_scene(visitor: Visitor, lesson: str | None, index: int) -> None:
    teaching = visitor.teaching
    teaching.turn_to(lesson, index)
    if teaching.taught:
        scene, visitor.pin = teaching.taught.scenes[teaching.scene], None
        open_screen(visitor, scene.page, {"preset": "welcome"} | scene.query)


def follow(visitor: Visitor, wish: dict[str, Any]) -> None:
    teaching = visitor.teaching
    if not teaching.taught:
        return
    if "close" in wish:
        teaching.turn_to(None, 0)
    elif "choice" in wish:
        for name, values in list(teaching.taught.scenes[teaching.scene].options().items())[wish["choice"] :][:1]:
            visitor.change(**{name: values[min(wish["option"], len(values) - 1)]})
    elif 0 <= (index := wish.get("scene", teaching.scene + wish.get("by", 0))) < len(teaching.taught.scenes):
        open_scene(visitor, teaching.name, index)


def add_screen(visitor: Visitor, position: str) -> None:
    if not has_link(visitor):
        raise InputError("These settings are too long for a link, so they can't be a scene.")
    link = f"/{visitor.page.removeprefix('compare')}?{'&'.join(filter(None, [query_of(visitor), position]))}"
    title = PRESETS[visitor.link.preset].title
    visitor.teaching.add(Scene(title[0].upper() + title[1:], "", link))


def show_heading(visitor: Visitor) -> None:
    teaching, data = visitor.teaching, None
    if teaching.taught:
        scene = teaching.taught.scenes[teaching.scene]
        is_left = visitor.page != scene.page or visitor.settings != scene.settings
        if visitor.settings.dataset != scene.settings.dataset:
            scene = replace(scene, say="*You have left this scene for other data.*", choices={})
        place = {"scene": teaching.scene, "scenes": len(teaching.taught.scenes), "isLeft": is_left}
        data = heading(scene, visitor.settings) | place
    charts.lesson_heading({"heading": data})
