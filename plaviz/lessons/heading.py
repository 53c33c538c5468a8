"""A scene's own parts of a slide: its title, its words and its choices."""

from typing import Any

from plaviz.lessons.lesson import Scene
from plaviz.links import to_text
from plaviz.screens.narration import change_of
from plaviz.screens.prose import as_html
from plaviz.settings import Settings, declared, option_title
from plaviz.words import listed

_MAX_CHANGES = 3


def heading(scene: Scene, settings: Settings) -> dict[str, Any]:
    """`settings` are those on the screen, which decide the option that is marked."""
    choices = [
        {
            "label": Settings.model_fields[name].title,
            "options": [_option_title(name, value) for value in values],
            "chosen": values.index(getattr(settings, name)) if getattr(settings, name) in values else -1,
        }
        for name, values in scene.options().items()
    ]
    words = {"say": as_html(scene.say), "question": as_html(scene.question), "answer": as_html(scene.answer)}
    return {"title": scene.title, **words, "choices": choices, "hasWordsAlone": not scene.link}


def changes_from_the_scene(scene: Scene, settings: Settings) -> str:
    """A warning, if the screen is none that the scene's words were written for."""
    nearest = min(scene.variants(), key=lambda variant: len(settings.differences(variant)))
    changes = [change_of(name, nearest, settings) for name in settings.differences(nearest)]
    if not changes or not scene.link:
        return ""
    named = "; ".join(changes[:_MAX_CHANGES] + ["and more"] * (len(changes) > _MAX_CHANGES))
    return f"Changed from the scene: {named}. Its words and numbers are about the run before that."


def _option_title(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if name == "models":
        return listed([option_title(name, each) for each in value])
    is_option = isinstance(value, str) and (declared(name, "titles") or value.islower())
    return option_title(name, value) if is_option else to_text(name, value).replace(",", ", ")[:60] or "Unset"
