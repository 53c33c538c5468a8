"""Going through a lesson's scenes, and asking the class. A lesson's web page does the same in lesson_file.js."""

from dataclasses import replace
from typing import Any

from plaviz.errors import InputError
from plaviz.lessons.lesson import Scene
from plaviz.lessons.scene_table import SceneTable
from plaviz.links import ASKING_KEY, as_query
from plaviz.presets import PRESETS
from plaviz.settings import option_title
from plaviz.ui.session.places import has_link, open_screen
from plaviz.ui.session.scene_tables import keep_named_tables, use_the_scenes_tables
from plaviz.ui.session.state import Visitor
from plaviz.view import END


def open_scene(visitor: Visitor, lesson: str | None, index: int) -> None:
    visitor.teaching.go_to(lesson, index)
    if scene := visitor.teaching.current:
        visitor.pin, visitor.views = None, {}
        use_the_scenes_tables(visitor)
        open_screen(visitor, scene.page, {"preset": "welcome"} | scene.query | scene.view.parameters())


def follow(visitor: Visitor, value: dict[str, Any]) -> None:
    teaching = visitor.teaching
    if not teaching.taught:
        return
    if "close" in value:
        visitor.is_asking = visitor.is_secret
        teaching.go_to(None, 0)
    elif "choice" in value:
        _choose(visitor, teaching.taught.scenes[teaching.scene], value["choice"], value["option"])
    elif 0 <= (index := value.get("scene", teaching.scene + value.get("by", 0))) < len(teaching.taught.scenes):
        open_scene(visitor, teaching.name, index)


def _choose(visitor: Visitor, scene: Scene, choice: int, option: int) -> None:
    """Apply a choice. From one of the scene's own runs, it leads to the same run as in the lesson's web page."""
    options, settings = scene.options(), visitor.settings
    if choice >= len(options):  # the button was another scene's
        return
    name, values = list(options.items())[choice]
    change = {name: values[min(option, len(values) - 1)]}
    if settings in scene.variants():
        visitor.use(scene.variant({each: getattr(settings, each) for each in options} | change))
    else:
        visitor.change(**change)
    if scene.view.update == END and visitor.page == scene.page:
        visitor.view = replace(visitor.view, update=END)


def ask(visitor: Visitor, value: str = "toggle") -> None:
    """In a lesson, asking goes on after Reveal, so that the next scene doesn't open with its outcome."""
    if value == "reveal" or (value == "toggle" and visitor.is_secret):
        visitor.is_revealed = True
        visitor.is_asking = visitor.is_asking and visitor.teaching.taught is not None
    elif value == "stop":
        visitor.is_asking = False
    else:
        visitor.is_asking, visitor.is_revealed = True, False


def add_screen(visitor: Visitor) -> None:
    if not has_link(visitor):
        raise InputError("These settings are too long for a link, so they can't be a scene.")
    view = visitor.view.parameters() | ({ASKING_KEY: "true"} if visitor.is_secret else {})
    query = "&".join(filter(None, [visitor.link.query, as_query(view)]))
    link = f"/{visitor.page.removeprefix('compare')}?{query}"
    visitor.teaching.add(with_tables_in_use(visitor, Scene(_title(visitor), "", link)))
    keep_named_tables(visitor)


def _title(visitor: Visitor) -> str:
    preset, dataset = PRESETS[visitor.link.preset], visitor.settings.dataset
    if dataset == "file" and visitor.runner.file:
        return visitor.runner.file.name
    title = preset.title if preset.settings.dataset == dataset else option_title("dataset", dataset)
    return title[0].upper() + title[1:]


def with_tables_in_use(visitor: Visitor, scene: Scene) -> Scene:
    if scene.settings.dataset != "file":
        return replace(scene, table=None, test_table=None)
    return replace(scene, table=SceneTable.of(visitor.runner.file), test_table=SceneTable.of(visitor.runner.test_file))
