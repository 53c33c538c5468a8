"""Settings as text: the values of links and flags, and settings files."""

import csv
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, get_args
from urllib.parse import parse_qsl, urlencode, urlsplit

from plaviz.data.formulas import split_formulas
from plaviz.errors import InputError
from plaviz.learn.models import MODELS
from plaviz.presets import FIRST_SCREEN, PRESETS, find_preset
from plaviz.settings import Settings
from plaviz.view import VIEW_KEYS, View
from plaviz.words import exact

FILE_FORMAT = 1
_MAX_FILE_BYTES = 5 * 2**20
ASKING_KEY = "ask"  # "true" opens the screen with its outcome hidden

_LISTS = {name for name, field in Settings.model_fields.items() if "tuple[" in str(field.annotation)}
_NUMBERS = {"start_weights", "points", "threshold", "gap", "low", "high", "values", "second_values"}
_CAN_BE_UNSET = {name for name, field in Settings.model_fields.items() if type(None) in get_args(field.annotation)}
# Changing one of these resets others, so they are applied first, and in this order.
_LEADING = (
    "dataset",
    "target",
    "threshold",
    "features",
    "formulas",
    "degree",
    "terms",
    "multiclass",
    "start",
    "vary",
    "second_vary",
)


@dataclass(frozen=True)
class Link:
    preset: str
    settings: Settings
    complaints: tuple[str, ...] = ()

    @cached_property
    def query(self) -> str:
        return as_query(write_link(self.preset, self.settings))


def as_query(parameters: Mapping[str, str]) -> str:
    return urlencode(parameters, safe=",")


def flag_name(setting: str) -> str:
    return setting.replace("_", "-")


def from_text(name: str, text: str) -> Any:
    """A link's or flag's value, ready for Settings to check. Lists are comma-separated, or JSON."""
    if name in _CAN_BE_UNSET and text == "":
        return None
    if name in _NUMBERS:  # as the page writes them, so that they can be copied from it
        text = text.replace("−", "-").strip("()")
    if name not in _LISTS:
        return text
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(text), list):
            return parsed
    if name == "formulas":
        return split_formulas(text)
    try:
        items = [item.strip() for item in next(csv.reader([text], skipinitialspace=True)) if item.strip()]
    except csv.Error:
        return text
    return [item.split() for item in items] if name == "points" else items


def to_text(name: str, value: Any) -> str:
    if name == "recipe":
        return _compact([choice.as_written() for choice in value])
    if name == "points":
        return ",".join(f"{exact(x1)} {exact(x2)} {label}" for x1, x2, label in value)
    if isinstance(value, tuple):
        items = [to_text("", item) for item in value]
        return ",".join(items) if from_text(name, ",".join(items)) == items else _compact(items)
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else exact(value) if isinstance(value, float) else str(value)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def changes_from(base: Settings, settings: Settings) -> dict[str, Any]:
    """The changes that `base.change` needs to arrive at `settings`."""
    changes: dict[str, Any] = {}
    while missing := settings.differences(base.change(**changes) if changes else base):
        leading = next((name for name in _LEADING if name in missing), None)
        changes |= {leading: missing[leading]} if leading else missing
    return changes


def write_link(preset: str, settings: Settings) -> dict[str, str]:
    changes = changes_from(PRESETS[preset].settings, settings)
    return {"preset": preset} | {flag_name(name): to_text(name, value) for name, value in changes.items()}


def read_link(parameters: Mapping[str, str]) -> Link:
    """Every bad value gets a complaint, and the rest applies."""
    complaints, preset = [], parameters.get("preset", FIRST_SCREEN)
    try:
        base = find_preset(preset).settings
    except InputError as error:
        complaints.append(str(error))
        preset, base = FIRST_SCREEN, PRESETS[FIRST_SCREEN].settings
    changes = {}
    for flag, text in parameters.items():
        name = flag.replace("-", "_")
        if name in Settings.model_fields:
            try:
                Settings(**{name: (value := from_text(name, text))})
                changes[name] = value
            except InputError as error:
                complaints.append(str(error))
        elif flag_name(name) not in ("preset", ASKING_KEY, *VIEW_KEYS):
            complaints.append(f"There is no setting “{flag[:60]}”.")
    return Link(preset, base.change(**changes), tuple(complaints))


def read_view(parameters: Mapping[str, str]) -> tuple[View, list[str]]:
    """The view in a link's parameters, and a complaint for every bad value."""
    view, complaints = View(), []
    for key, text in parameters.items():
        try:
            view = view.change({flag_name(key): text})
        except InputError as error:
            complaints.append(str(error))
    if parameters.get(ASKING_KEY, "").lower() not in ("true", "false", ""):
        complaints.append(f"{ASKING_KEY} can't be “{parameters[ASKING_KEY][:60]}”: it must be true or false.")
    if view.model and view.model not in MODELS:
        complaints.append(f"There is no model “{view.model[:60]}”.")
        view = replace(view, model="")
    return view, complaints


def link_parameters(address: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(address).query, keep_blank_values=True))


def link_without(address: str, key: str) -> str:
    parameters = link_parameters(address)
    if parameters.pop(key, None) is None:
        return address
    return urlsplit(address)._replace(query=as_query(parameters)).geturl()


def write_settings_file(settings: Settings) -> str:
    """Every value is written, so the file doesn't depend on any preset or default."""
    content = {"plaviz_format": FILE_FORMAT, "settings": settings.model_dump(mode="json")}
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def read_settings_file(content: bytes) -> Settings:
    if len(content) > _MAX_FILE_BYTES:
        raise InputError("This isn't a plaviz settings file: it is larger than 5 MB.")
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The settings file isn't valid JSON: {error}.") from None
    if not (isinstance(stored, dict) and isinstance(stored.get("settings"), dict)):
        raise InputError("This isn't a plaviz settings file: it has no “settings” part.")
    if stored.get("plaviz_format") != FILE_FORMAT:
        raise InputError(
            f"The settings file has format “{stored.get('plaviz_format')}”, and this plaviz reads format "
            f"{FILE_FORMAT}. Open it with a newer plaviz."
        )
    return Settings(**stored["settings"])
