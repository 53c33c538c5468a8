"""Write docs/settings.md from the declarations: python -m docs.make_settings"""

from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from plaviz.links import flag_name, to_text
from plaviz.presets import PRESETS
from plaviz.settings import Settings, names_in

PAGE = Path(__file__).with_name("settings.md")

_INTRODUCTION = """\
# Settings

<!-- Written by make_settings.py. Change plaviz/settings.py, a learner's options or plaviz/presets.py instead. -->

A setting has one name: `test-size` in a link, `--test-size` as a flag, and `test_size` in Python and settings files.
In links and flags a list is comma-separated or JSON, and an empty value unsets. A yes-or-no setting has two flags, such
as `--stratify` and `--no-stratify`. Some [datasets](data.md#datasets) bring other defaults.
"""
_GROUPS = {
    "data": "Data",
    "reading": "Reading a table",
    "problem": "Classes and features",
    "split": "The split",
    "preprocessing": "Preprocessing",
    "map": "The feature map",
    "training": "Training",
    "evaluation": "Evaluation",
    "steps": "Step by step",
}


def _values(field: FieldInfo) -> str:
    if get_origin(field.annotation) is Literal:
        return ", ".join(f"`{choice}`" for choice in get_args(field.annotation))
    ends = [getattr(each, side) for each in field.metadata for side in ("ge", "le") if hasattr(each, side)]
    return " to ".join(f"{end:,}" if isinstance(end, int) else f"{end:g}" for end in ends)


def _line(name: str) -> str:
    field, default = Settings.model_fields[name], to_text(name, getattr(Settings(), name))
    shown = "A starter set" if name == "points" else f"`{default}`" if default else ""
    return f"| `{flag_name(name)}` | {shown} | {_values(field)} | {field.description} |"


def reference() -> str:
    lines = [_INTRODUCTION]
    for group, title in _GROUPS.items():
        lines += [f"## {title}\n", "| Name | Default | Values | Meaning |", "|---|---|---|---|"]
        lines += [*map(_line, names_in(group)), ""]
    lines += ["## Presets\n", "| Name | Topic | What to notice |", "|---|---|---|"]
    lines += [f"| `{name}` | {preset.topic} | {preset.notice} |" for name, preset in PRESETS.items()]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
