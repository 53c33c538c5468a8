"""Markdown with formulas, as HTML in which a lesson's words stay text."""

import html
import re
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from plaviz.errors import InputError

# Those that shape a formula. The others could bring a link, a style or a picture from outside.
_MATH_ATTRIBUTES = {
    "accent", "accentunder", "columnalign", "columnlines", "columnspacing", "depth", "display", "displaystyle", "fence",
    "form", "height", "largeop", "linethickness", "lspace", "mathcolor", "mathsize", "mathvariant", "maxsize",
    "minsize", "movablelimits", "notation", "rowlines", "rowspacing", "rspace", "scriptlevel", "separator", "stretchy",
    "voffset", "width",
}  # fmt: skip


# LaTeX that latex2mathml lacks or draws badly, and how to write it instead.
_RESPELLED = {
    r"\{aligned\}": "{align*}",
    r"\\(arg|sgn|sign)(?![a-zA-Z])": r"\\operatorname{\1}",
    r"\\not *=": r"\\neq ",
}


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("zero").enable(["emphasis", "backticks", "list", "escape"])
    return markdown.use(
        dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True, renderer=_formula
    )


@lru_cache(256)
def as_html(words: str) -> str:
    """Emphasis, code, lists and $formulas$. Tags, links and images stay the text that they are."""
    return _markdown().render(words)


def formula_faults(words: str) -> list[str]:
    """Why each of the formulas that are shown as typed isn't understood."""
    faults = []
    for token in (each for block in _markdown().parse(words) for each in block.children or [block]):
        if token.type.startswith("math"):
            try:
                _converted(token.content, "inline")
            except InputError as error:
                faults.append(f"The formula “{token.content.strip()[:60]}” is shown as typed: {error}")
    return faults


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return _as_mathml(_converted(latex, "block" if options["display_mode"] else "inline"))
    except InputError:  # a stored lesson has to open all the same
        return f"<code>{html.escape(latex)}</code>"


def _converted(latex: str, display: str) -> Element:
    for pattern, spelling in _RESPELLED.items():
        latex = re.sub(pattern, spelling, latex)
    try:
        formula = convert_to_element(latex, display=display)
    except Exception:  # latex2mathml's errors have no common class
        raise InputError("a brace or a command's argument is missing.") from None
    for part in formula.iter():
        if part.tag != "mtext" and (part.text or "")[:1] == "\\":
            raise InputError(f"the command {part.text} is unknown.")
    return formula


def _as_mathml(element: Element) -> str:
    """latex2mathml's own writer unescapes its text, so a tag inside \\text{} would come out as one."""
    kept = "".join(f' {name}="{html.escape(value)}"' for name, value in element.items() if name in _MATH_ATTRIBUTES)
    inside = html.escape(html.unescape(element.text or "")) + "".join(map(_as_mathml, element))
    return f"<{element.tag}{kept}>{inside}</{element.tag}>"
