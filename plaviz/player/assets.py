"""The player's files, joined for a page that can't fetch them one by one."""

import json
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

_WEB = Path(__file__).parent / "web"
_IMPORT = re.compile(r'^import [^;]* from "\./([\w.]+)";\n', re.MULTILINE)


@cache
def text_of(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


@cache
def script(entry: str) -> str:
    """One module made of `entry` and all that it imports. Their top-level names must therefore differ."""
    parts: dict[str, str] = {}

    def add(name: str) -> None:
        for imported in _IMPORT.findall(text_of(name)):
            add(imported)
        text = _IMPORT.sub("", text_of(name))
        parts.setdefault(name, text if name == entry else text.replace("export default ", ""))

    add(entry)
    return "\n".join(parts.values())


def plotly_folder() -> Path:
    """The plotly package brings plotly.js, so nothing is fetched from outside."""
    spec = find_spec("plotly")
    assert spec is not None
    return Path(str(spec.origin)).parent / "package_data"


def to_json(data: object) -> str:
    def as_builtin(value: Any) -> Any:
        array = np.asarray(value)
        if array.dtype.kind == "f" and np.isnan(array).any():
            array = np.where(np.isnan(array), None, array)  # type: ignore[call-overload]
        return array.tolist()

    return json.dumps(data, default=as_builtin, separators=(",", ":"))
