"""The player's files, joined for a page that can't fetch them one by one."""

import json
import posixpath
import re
from dataclasses import is_dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

_WEB = Path(__file__).parents[1] / "web"
_IMPORT = re.compile(r'^import ([^;]*) from "(\.[\w./]+)"[^;]*;\n', re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(//.*|/\*\*((?!\*/)[\s\S])*\*/)\n", re.MULTILINE)  # every notebook's cell has a copy
_SCREEN_STYLES = (
    "screen/blocks.css",
    "player/player.css",
    "explainers/explainer.css",
    "steps/steps.css",
    "tuning/tuning.css",
    "screen/scene.css",
    "screen/slide.css",
    "paper/paper.css",
)


@cache
def text_of(path: str) -> str:
    return (_WEB / path).read_text(encoding="utf-8")


def screen_style() -> str:
    return "".join(map(text_of, _SCREEN_STYLES))


@cache
def script(entry: str) -> str:
    """One module made of `entry` and all that it imports. Their top-level names must therefore differ.

    An HTML file that is imported becomes a constant with its text.
    """
    parts: dict[str, str] = {}

    def add(path: str) -> None:
        for names, relative in _IMPORT.findall(text_of(path)):
            imported = posixpath.normpath(f"{path}/../{relative}")
            if imported.endswith(".html"):
                parts[imported] = f"const {names} = {json.dumps(text_of(imported))};"
            elif imported not in parts:
                add(imported)
        parts[path] = _COMMENT_LINES.sub("", _IMPORT.sub("", text_of(path)))

    add(entry)
    return "\n".join(parts.values())


def plotly_folder() -> Path:
    """The plotly package brings plotly.js, so nothing is fetched from outside."""
    spec = find_spec("plotly")
    assert spec is not None
    return Path(str(spec.origin)).parent / "package_data"


def to_json(data: object) -> str:
    def as_builtin(value: Any) -> Any:
        if is_dataclass(value):
            return vars(value)
        array = np.asarray(value)
        if array.dtype.kind == "f" and np.isnan(array).any():
            array = np.where(np.isnan(array), None, array)  # type: ignore[call-overload]
        return array.tolist()

    return json.dumps(data, default=as_builtin, separators=(",", ":"))
