"""The values that a setting takes when it is varied."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from plaviz.errors import InputError
from plaviz.learn.models import OPTIONS, settings_read_by
from plaviz.settings import Settings, can_vary, names_in, option_title, options_of, without_own_scaling
from plaviz.words import exact, listed

MAX_GRID = 400
_MAX_USUAL_IN_A_GRID = 10
_MAX_LISTED = 14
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
    """For a grid they are pairs, in which the second setting's values change fastest."""
    axes = axes_of(settings)
    if (count := prod(map(len, axes))) > MAX_GRID:
        raise InputError(f"That grid has {count:,} pairs of values, past the limit of {MAX_GRID}. List fewer.")
    return list(product(*axes)) if len(axes) > 1 else axes[0]


def axes_of(settings: Settings) -> list[list[Any]]:
    """For each setting that varies: the values that the user gave; or else the usual ones, and the setting's own."""
    axes = []
    for name, given in zip(settings.varied, (settings.values, settings.second_values), strict=False):
        if given:
            held = [value if name == "share" else getattr(settings.change(**{name: value}), name) for value in given]
            axes.append(list(dict.fromkeys(held)))
            continue
        usual = list(_USUAL_VALUES.get(name) or _around_the_default(name))
        if len(settings.varied) > 1 and len(usual) > _MAX_USUAL_IN_A_GRID:
            usual = usual[::2]
        if name not in ("share", "scale", "check"):
            usual = sorted({*usual, getattr(settings, name)} - {None}, reverse=usual[0] > usual[-1])
        axes.append(usual)
    return axes


def why_the_first_wins(settings: Settings) -> str:
    """Explain the choice among values with equal errors. A chart may show them in another order."""
    if settings.values or (settings.second_values and len(settings.varied) > 1):
        return "the one that you listed first wins"
    if len(settings.varied) > 1:
        return f"the first setting decides, and {_WHY_IT_WINS.get(settings.vary, 'the smallest wins')}"
    return _WHY_IT_WINS.get(settings.vary, "the smallest wins")


def _around_the_default(name: str) -> list[Any]:
    option = OPTIONS[name]
    values = _LADDER
    if option.step != "factor":
        values = [round((option.default or 0) + k * option.step, 9) for k in range(-4, 5)]
    return [value for value in values if (option.least or 0) <= value <= (option.most or value)]


def with_value(settings: Settings, value: Any) -> Settings:
    changes = dict(zip(settings.varied, _parts_of(value), strict=True))
    return settings.change(**changes, **({"recipe": without_own_scaling(settings)} if "scale" in changes else {}))


def _parts_of(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def name_of(varied: str) -> str:
    """The setting's name, as it is written before an equals sign."""
    symbol = OPTIONS[varied].symbol if varied in OPTIONS else {"eta": "η"}.get(varied)
    return symbol or option_title("vary", varied).lower()


def as_assigned(settings: Settings, value: Any) -> str:
    """
    >>> as_assigned(Settings(vary=["svm_c", "gamma"]), (10, 0.5))
    'C = 10, γ = 0.5'
    """
    parts = zip(settings.varied, _parts_of(value), strict=True)
    return ", ".join(f"{name_of(name)} = {written(name, each)}" for name, each in parts)


def written(varied: str, value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(each if isinstance(each, str) else exact(each) for each in value)})"
    if isinstance(value, str):
        return f"“{option_title(varied, value)}”"
    return f"{value:.0%}" if varied == "share" else exact(value)


def notes_by_value(varied: str, headlines: Mapping[Any, Sequence[str]]) -> list[str]:
    """Each distinct note, with the values that it is about unless it is about all."""
    notes = []
    for headline in dict.fromkeys(headline for each in headlines.values() for headline in each):
        values = [written(varied, value) for value, each in headlines.items() if headline in each]
        notes.append(headline if len(values) == len(headlines) else f"At {listed(_first_few(values))}: {headline}")
    return notes


def _first_few(values: list[str]) -> list[str]:
    return (
        values if len(values) <= _MAX_LISTED else [*values[: _MAX_LISTED - 1], f"{len(values) - _MAX_LISTED + 1} more"]
    )
