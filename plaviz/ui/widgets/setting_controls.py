"""Controls made from the declarations in Settings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from math import inf, isnan
from typing import Any, Literal, get_args, get_origin

from plaviz.errors import InputError
from plaviz.learn.models import OPTIONS
from plaviz.links import from_text, to_text
from plaviz.settings import (
    RefusedValue,
    Settings,
    declared,
    is_a_number,
    is_whole,
    limits_of,
    numbers_between,
    option_title,
)
from plaviz.ui.session.events import Handler
from plaviz.ui.session.in_use import values_when_unset
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import checkbox, draw, select, text_box
from plaviz.ui.widgets.panels import panel
from plaviz.ui.widgets.typed_numbers import plain_number, plain_numbers
from plaviz.words import rounded

_LADDER = [float(f"{digit}e{power}") for power in range(-9, 10) for digit in (1, 3)]
_SMALLEST_STEP = 0.01  # above 0
_CLICKS_AHEAD = 8
_LISTS_OF_NUMBERS = ("start_weights", "values", "second_values")


@dataclass(frozen=True)
class Increments:
    """Where + and − lead from a number, and which numbers its box surely takes."""

    size: float | Literal["factor"]
    least: float = -inf
    most: float = inf
    is_whole: bool = False

    @classmethod
    def of(cls, name: str) -> "Increments":
        return cls(declared(name, "step"), *limits_of(name), is_whole=is_whole(name))

    def after(self, number: float, by: int) -> float:
        if self.size == "factor" and not number:
            moved = _SMALLEST_STEP if by > 0 else 0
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

    def read(self, typed: str) -> float:
        text = plain_number(typed, self.is_whole)
        with suppress(ValueError):
            if not isnan(number := float(text)):
                return number
        raise self.refusal()

    def refusal(self) -> RefusedValue:
        return RefusedValue.because(f"it must be {numbers_between(self.least, self.most, self.is_whole)}")

    def look_at(self, number: float | None) -> dict[str, Any]:
        nearby = [] if number is None else [*reversed(self.ahead(number, -1)), number, *self.ahead(number, 1)]
        least, most = (limit if abs(limit) < inf else None for limit in (self.least, self.most))
        look = {"value": to_text("", number), "nearby": [to_text("", each) for each in nearby]}
        return look | {"isByFactor": self.size == "factor", "least": least, "most": most, "isWhole": self.is_whole}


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
        steps = (
            Increments(1, 1, limits_of(name)[1], is_whole=True)
            if value >= 1
            else Increments(declared(name, "step"), 0, 0.95)
        )
        more |= {"label": "Test examples"} if value >= 1 else _slider(name, value)
        number(visitor, key, steps, lambda: visitor.settings.test_size, change, **more)
    elif kind is int or kind is float:
        more |= _slider(name, value)
        number(visitor, key, Increments.of(name), lambda: getattr(visitor.settings, name), change, **more)
    else:  # a list, or a value that can be unset
        text = to_text(name, value).replace(",", ", ") if name in _LISTS_OF_NUMBERS else to_text(name, value)
        text_box(visitor, key, text, partial(_take_text, name, more["label"], change), **more)


def _slider(name: str, value: float) -> dict[str, Any]:
    """A logarithmic one gets a further stop for 0, if the setting may be that."""
    if not (declaration := declared(name, "slider")):
        return {}
    low, high, step = declaration
    ends = {"low": low, "high": high, "step": step, "hasZero": limits_of(name)[0] == 0}
    return {"slider": {"setting": name, "at": value, **ends}}


def _change(visitor: Visitor, name: str, value: Any) -> None:
    visitor.change(**{name: value})


def _take_text(name: str, label: str, on_change: Handler, typed: str) -> None:
    with _refusing(label, typed):
        text = typed.strip()
        if is_a_number(name):
            text = plain_number(typed, is_whole(name))
        elif name in _LISTS_OF_NUMBERS:
            text = plain_numbers(typed)
        on_change(from_text(name, text))


@contextmanager
def _refusing(label: str, typed: str) -> Iterator[None]:
    """A refusal quotes what was typed, and names the control by its label."""
    try:
        yield
    except RefusedValue as refusal:
        raise InputError(f"{label} can't be “{typed.strip()[:60]}”: {refusal.reason}.") from None


def _unsettable(visitor: Visitor, name: str, key: str, on_change: Handler, **more: Any) -> None:
    """Unset, its box is empty and says what the models on screen use, and its buttons go on from that."""
    steps = Increments.of(name)

    def change(event: dict[str, Any]) -> None:
        if "typed" in event:
            _take_text(name, more["label"], on_change, event["typed"])
        elif ((moved := steps.after(now := _in_use(visitor, name), event["by"])) - now) * event["by"] > 0:
            on_change(moved)

    value = getattr(visitor.settings, name)
    placeholder = _when_unset(visitor, name) if value is None else ""
    more |= _slider(name, _in_use(visitor, name))
    draw(visitor, "number", key, change, placeholder=placeholder, canBeUnset=True, **steps.look_at(value), **more)


def _when_unset(visitor: Visitor, name: str) -> str:
    values = values_when_unset(visitor, name)
    if name == "eta" and values != [1] and (visitor.page == "evaluate" or None in values):
        return "auto"  # each fold chooses its own
    return " or ".join("all" if each is None else rounded(each, 3) for each in values)


def _in_use(visitor: Visitor, name: str) -> Any:
    if (value := getattr(visitor.settings, name)) is not None:
        return value
    known = [each for each in values_when_unset(visitor, name) if each is not None]
    if name == "eta":  # a smaller one is safe for all
        return min(known, default=1.0)
    with suppress(InputError):
        return max(known) if known else len(visitor.runner.split(visitor.settings).train)
    return 1


def _up_to_infinity(visitor: Visitor, name: str, key: str, on_change: Handler, **more: Any) -> None:
    def tick(is_infinite: bool) -> None:
        on_change(inf if is_infinite else OPTIONS[name].default)

    is_infinite = getattr(visitor.settings, name) == inf
    with panel(f"{key} or infinity", "tight", more.pop("width", "stretch")):
        if not is_infinite:
            more |= _slider(name, getattr(visitor.settings, name))
            number(visitor, key, Increments.of(name), lambda: getattr(visitor.settings, name), on_change, **more)
        checkbox(visitor, f"infinite {key}", is_infinite, tick, label=OPTIONS[name].infinity)


def number(
    visitor: Visitor, key: str, steps: Increments, current: Callable[[], float], on_change: Handler, **more: Any
) -> None:
    def change(event: dict[str, Any]) -> None:
        if "by" in event:
            on_change(steps.after(current(), event["by"]))
            return
        with _refusing(more["label"], event["typed"]):
            on_change(steps.read(event["typed"]))

    draw(visitor, "number", key, change, **steps.look_at(current()), **more)
