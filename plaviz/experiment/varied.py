"""The values that a setting takes when it is varied."""

from collections.abc import Mapping, Sequence
from typing import Any

from plaviz.learn.models import OPTIONS, settings_read_by
from plaviz.settings import Settings, can_vary, names_in, option_title, options_of, without_own_scaling
from plaviz.words import exact, listed

_LADDER = [float(f"{digit}e{power}") for power in range(-3, 4) for digit in (1, 3)][:-1]
# The simplest model comes first, since the first of equals is chosen.
_USUAL_VALUES: dict[str, Sequence[Any]] = {
    "eta": [0.001, 0.01, 0.1, 1.0, 10.0],
    "epochs": [1, 3, 10, 30, 100, 300],
    "max_updates": [1, 3, 10, 30, 100, 300, 1000],
    "degree": range(1, 11),
    "reg_lambda": _LADDER[::-1],
    "kernel_degree": range(1, 11),
    "batch_size": [1, 2, 4, 8, 16, 32, 64],
    "scale": ["none", "minmax", "standard"],
    "check": ["update", "ratchet", "epoch"],
    "share": [0.1, 0.2, 0.4, 0.6, 0.8, 1.0],
    "size": [20, 50, 100, 200, 500, 1000],
    "gap": [0.2, 0.5, 1.0, 2.0, 3.0, 5.0],
    "dimensions": [2, 5, 10, 20, 50, 100],
}
_WHY_IT_WINS = {
    "reg_lambda": "the largest wins, as it gives the simplest model",
    **dict.fromkeys(("svm_c", "gamma", "degree", "kernel_degree"), "the smallest wins, as it gives the simplest model"),
    **dict.fromkeys(("epochs", "max_updates"), "the smallest wins, as it takes the least training"),
    **dict.fromkeys(("scale", "check"), "the leftmost wins"),
}


def what_can_vary(settings: Settings) -> list[str]:
    idle = set(names_in("training")) - settings_read_by(settings.models, vars(settings))
    return [name for name in options_of("vary") if can_vary(name, settings.dataset) and name not in idle]


def values_to_try(settings: Settings) -> list[Any]:
    """Those that the user gave; or else the usual ones, and the setting's own."""
    name = settings.vary
    if settings.values:
        held = [value if name == "share" else getattr(with_value(settings, value), name) for value in settings.values]
        return list(dict.fromkeys(held))
    usual = list(_USUAL_VALUES.get(name) or _around_the_default(name))
    if name in ("share", "scale", "check"):
        return usual
    return sorted({*usual, getattr(settings, name)} - {None}, reverse=usual[0] > usual[-1])


def why_the_first_wins(settings: Settings) -> str:
    """Of values whose errors are equal. A chart has them from the smallest up, which may not be their order here."""
    if settings.values:
        return "the one that you listed first wins"
    return _WHY_IT_WINS.get(settings.vary, "the smallest wins")


def _around_the_default(name: str) -> list[Any]:
    option = OPTIONS[name]
    values = _LADDER
    if option.step != "factor":
        values = [round((option.default or 0) + k * option.step, 9) for k in range(-4, 5)]
    return [value for value in values if (option.least or 0) <= value <= (option.most or value)]


def with_value(settings: Settings, value: Any) -> Settings:
    if settings.vary == "scale":
        return settings.change(scale=value, recipe=without_own_scaling(settings))
    return settings.change(**{settings.vary: value})


def written(varied: str, value: Any) -> str:
    if isinstance(value, str):
        return f"“{option_title(varied, value)}”"
    return f"{value:.0%}" if varied == "share" else exact(value)


def notes_by_value(varied: str, gists: Mapping[Any, Sequence[str]]) -> list[str]:
    """Each once, with the values that it is about, unless that is all."""
    notes = []
    for gist in dict.fromkeys(gist for each in gists.values() for gist in each):
        values = [written(varied, value) for value, each in gists.items() if gist in each]
        notes.append(gist if len(values) == len(gists) else f"At {listed(values)}: {gist}")
    return notes
