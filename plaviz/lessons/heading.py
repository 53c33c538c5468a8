"""What stands above a scene: its title, its words and its choices. The words become HTML here, and stay text."""

import html
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from plaviz.lessons.lesson import Scene
from plaviz.links import to_text
from plaviz.settings import Settings, declared, option_title
from plaviz.words import listed

_MATH_ATTRIBUTES = {"display", "mathvariant", "stretchy", "accent", "width", "displaystyle", "columnalign"}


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
    return {"title": scene.title, "say": words_as_html(scene.say), "choices": choices}


def _option_title(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if name == "models":
        return listed([option_title(name, each) for each in value])
    is_option = isinstance(value, str) and (declared(name, "titles") or value.islower())
    return option_title(name, value) if is_option else to_text(name, value).replace(",", ", ")[:60] or "Unset"


@lru_cache(64)
def words_as_html(words: str) -> str:
    """Emphasis, code, lists and $formulas$. Tags, links and images stay the text that they are."""
    markdown = MarkdownIt("zero").enable(["emphasis", "backticks", "list", "escape"])
    markdown.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_digits=False,
        allow_space=False,
        double_inline=True,
        renderer=_formula,
    )
    return markdown.render(words)


def _formula(latex: str, _options: dict[str, Any]) -> str:
    try:
        return _as_mathml(convert_to_element(latex))
    except Exception:  # latex2mathml's errors have no common class
        return f"<code>{html.escape(latex)}</code>"


def _as_mathml(element: Element) -> str:
    """latex2mathml's own writer unescapes its text, so a tag inside \\text{} would come out as one."""
    kept = "".join(f' {name}="{html.escape(value)}"' for name, value in element.items() if name in _MATH_ATTRIBUTES)
    inside = html.escape(html.unescape(element.text or "")) + "".join(map(_as_mathml, element))
    return f"<{element.tag}{kept}>{inside}</{element.tag}>"
