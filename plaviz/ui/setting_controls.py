"""Controls made from the declarations in Settings."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from math import inf
from typing import Any, Literal, get_args, get_origin

from plaviz.learn.learner import Batch
from plaviz.learn.models import MODELS
from plaviz.links import from_text, to_text
from plaviz.settings import Settings, declared, option_title
from plaviz.ui.controls import checkbox, draw, select, text_box
from plaviz.ui.session.acts import Handler
from plaviz.ui.state import Visitor

_LADDER = [float(f"{digit}e{power}") for power in range(-9, 10) for digit in (1, 3)]
_CLICKS_AHEAD = 8


@dataclass(frozen=True)
class Steps:
    """Where + and − lead from a number."""

    size: float | Literal["factor"]
    least: float = -inf
    most: float = inf

    @classmethod
    def of(cls, name: str) -> "Steps":
        limits = Settings.model_fields[name].metadata
        least, most = (
            next((getattr(each, side) for each in limits if hasattr(each, side)), default)
            for side, default in (("ge", -inf), ("le", inf))
        )
        return cls(declared(name, "step"), least, most)

    def after(self, number: float, by: int) -> float:
        if self.size == "factor":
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
    key, more, change = key or name, labelled(name) | more, on_change or (lambda new: visitor.change(**{name: new}))
    if get_origin(kind) is Literal:
        options = more.pop("options", get_args(kind))
        select(visitor, key, options, value, change, **({"title_of": partial(option_title, name)} | more))
    elif kind is bool:
        checkbox(visitor, key, value, change, **more)
    elif name == "eta":
        _learning_rate(visitor, key, change, **more)
    elif kind is int or kind is float:
        number(visitor, key, Steps.of(name), lambda: getattr(visitor.settings, name), change, **more)
    else:  # a list, or a value that can be unset
        text_box(visitor, key, to_text(name, value), lambda new: change(from_text(name, new.strip())), **more)


def _learning_rate(visitor: Visitor, key: str, on_change: Handler, **more: Any) -> None:
    """Unset, its box is empty, and its buttons go on from the rate that is in use."""

    def may_be_lowered() -> bool:
        return any(isinstance(MODELS[name], Batch) for name in visitor.settings.models)

    def in_use() -> float:
        if visitor.settings.eta or not may_be_lowered():
            return visitor.settings.eta or 1.0
        return min(fit.eta for fit in visitor.run().training.fits.values())

    def change(wish: dict[str, Any]) -> None:
        if "typed" in wish:
            on_change(from_text("eta", wish["typed"]))
        elif ((moved := Steps.of("eta").after(now := in_use(), wish["by"])) - now) * wish["by"] > 0:
            on_change(moved)

    eta, placeholder = visitor.settings.eta, "auto" if may_be_lowered() else "1"
    look = Steps.of("eta").look_at(eta) if eta else {"value": "", "nearby": [], "isByFactor": True}
    draw(visitor, "number", key, change, placeholder=placeholder, canBeUnset=True, **look, **more)


def number(
    visitor: Visitor, key: str, steps: Steps, current: Callable[[], float], on_change: Handler, **more: Any
) -> None:
    def change(wish: dict[str, Any]) -> None:
        on_change(steps.after(current(), wish["by"]) if "by" in wish else float(wish["typed"]))

    draw(visitor, "number", key, change, **steps.look_at(current()), **more)
