"""Controls made from the declarations in Settings."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from math import inf
from typing import Any, Literal, get_args, get_origin

from plaviz.errors import InputError
from plaviz.learn.learner import Batch
from plaviz.learn.models import MODELS, OPTIONS
from plaviz.links import flag_name, from_text, to_text
from plaviz.settings import Settings, declared, limits_of, option_title
from plaviz.ui.session.events import Handler
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import checkbox, draw, select, text_box
from plaviz.ui.widgets.panels import panel

_LADDER = [float(f"{digit}e{power}") for power in range(-9, 10) for digit in (1, 3)]
_FIRST_RUNG = 0.01  # above 0
_CLICKS_AHEAD = 8


@dataclass(frozen=True)
class Increments:
    """Where + and − lead from a number."""

    size: float | Literal["factor"]
    least: float = -inf
    most: float = inf

    @classmethod
    def of(cls, name: str) -> "Increments":
        return cls(declared(name, "step"), *limits_of(name))

    def after(self, number: float, by: int) -> float:
        if self.size == "factor" and not number:
            moved = _FIRST_RUNG if by > 0 else 0
        elif self.size == "factor":
            moved = next((rung for rung in _LADDER[::by] if (rung - number) * by > 0), number)
        else:  # in decimals, so that 0.2 + 0.1 is 0.3
            moved = type(number)(Decimal(str(number)) + by * Decimal(str(self.size)))
        return type(number)(min(max(moved, self.least), self.most))

    def ahead(self, number: float, by: int) -> list[float]:
        """For the browser to show while its clicks are on their way."""
        reached = [number]
        while len(reached) <= _CLICKS_AHEAD and (moved := self.after(reached[-1], by)) != reached[-1]:
            reached.append(moved)
        return reached[1:]

    def look_at(self, number: float) -> dict[str, Any]:
        nearby = [to_text("", each) for each in [*reversed(self.ahead(number, -1)), number, *self.ahead(number, 1)]]
        return {"value": to_text("", number), "nearby": nearby, "isByFactor": self.size == "factor"}


def labelled(name: str) -> dict[str, Any]:
    declaration = Settings.model_fields[name]
    return {"label": declaration.title, "help": declaration.description}


def control(visitor: Visitor, name: str, key: str = "", on_change: Handler | None = None, **more: Any) -> None:
    kind, value = Settings.model_fields[name].annotation, getattr(visitor.settings, name)
    key, more, change = key or name, labelled(name) | more, on_change or partial(_change, visitor, name)
    if get_origin(kind) is Literal:
        options = more.pop("options", get_args(kind))
        select(visitor, key, options, value, change, **({"title_of": partial(option_title, name)} | more))
    elif kind is bool:
        checkbox(visitor, key, value, change, **more)
    elif declared(name, "step") == "factor" and Settings.model_fields[name].default is None:
        _unsettable(visitor, name, key, change, **more)
    elif name in OPTIONS and OPTIONS[name].infinity:
        _up_to_infinity(visitor, name, key, change, **more)
    elif name == "test_size":  # its buttons don't lead from a share to a count
        steps = Increments(1, 1, limits_of(name)[1]) if value >= 1 else Increments(declared(name, "step"), 0, 0.95)
        more["label"] = "Test examples" if value >= 1 else more["label"]
        number(visitor, key, steps, lambda: visitor.settings.test_size, change, **more)
    elif kind is int or kind is float:
        number(visitor, key, Increments.of(name), lambda: getattr(visitor.settings, name), change, **more)
    else:  # a list, or a value that can be unset
        text_box(visitor, key, to_text(name, value), lambda new: change(from_text(name, new.strip())), **more)


def _change(visitor: Visitor, name: str, value: Any) -> None:
    """A refusal names the setting as a link does, and the visitor knows it by its label."""
    try:
        visitor.change(**{name: value})
    except InputError as error:
        raise InputError(str(error).replace(f"{flag_name(name)} can't", f"{labelled(name)['label']} can't")) from None


def _unsettable(visitor: Visitor, name: str, key: str, on_change: Handler, **more: Any) -> None:
    """Unset, its box is empty and says what applies, and its buttons go on from that."""
    steps = Increments.of(name)

    def change(value: dict[str, Any]) -> None:
        if "typed" in value:
            on_change(from_text(name, value["typed"]))
        elif ((moved := steps.after(now := _in_use(visitor, name), value["by"])) - now) * value["by"] > 0:
            on_change(moved)

    value = getattr(visitor.settings, name)
    look = {"value": "", "nearby": [], "isByFactor": True} if value is None else steps.look_at(value)
    draw(visitor, "number", key, change, placeholder=_when_unset(visitor, name), canBeUnset=True, **look, **more)


def _own_defaults(visitor: Visitor, name: str) -> list[Any]:
    """On Evaluate it may be a baseline alone that has the option."""
    for models in (visitor.settings.models, visitor.settings.baselines):
        if defaults := [MODELS[each].options[name].unset for each in models if name in MODELS[each].options]:
            return list(dict.fromkeys(defaults))
    return [OPTIONS[name].unset]


def _lowers_eta(visitor: Visitor) -> bool:
    return any(isinstance(MODELS[name], Batch) for name in visitor.settings.models)


def _when_unset(visitor: Visitor, name: str) -> str:
    if name == "eta":
        return "auto" if _lowers_eta(visitor) else "1"
    return " or ".join("all" if each is None else to_text(name, each) for each in _own_defaults(visitor, name))


def _in_use(visitor: Visitor, name: str) -> Any:
    if (value := getattr(visitor.settings, name)) is not None:
        return value
    if name == "eta":
        return min(fit.eta for fit in visitor.run().training.fits.values()) if _lowers_eta(visitor) else 1.0
    unset = max(_own_defaults(visitor, name))
    return len(visitor.runner.split(visitor.settings).train) if unset is None else unset


def _up_to_infinity(visitor: Visitor, name: str, key: str, on_change: Handler, **more: Any) -> None:
    def tick(is_infinite: bool) -> None:
        on_change(inf if is_infinite else OPTIONS[name].default)

    is_infinite = getattr(visitor.settings, name) == inf
    with panel(f"{key} or infinity", "tight", more.pop("width", "stretch")):
        if not is_infinite:
            number(visitor, key, Increments.of(name), lambda: getattr(visitor.settings, name), on_change, **more)
        checkbox(visitor, f"infinite {key}", is_infinite, tick, label=OPTIONS[name].infinity)


def number(
    visitor: Visitor, key: str, steps: Increments, current: Callable[[], float], on_change: Handler, **more: Any
) -> None:
    def change(value: dict[str, Any]) -> None:
        on_change(steps.after(current(), value["by"]) if "by" in value else float(value["typed"]))

    draw(visitor, "number", key, change, **steps.look_at(current()), **more)
