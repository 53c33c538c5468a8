"""The view: how a run is looked at. A screen follows from its settings and its view, and a link has both.

Changing the view needs no training. web/screen/view.js has the same fields and keys.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from plaviz.data.limits import MAX_MAGNITUDE
from plaviz.errors import InputError
from plaviz.words import exact

END = "end"  # as the update: even a class that is asked sees the finished picture


def _whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 13):
        raise ValueError
    return int(text)


def _update(text: str) -> int | str:
    return END if text.lower() == END else _whole_number(text)


def _number(text: str) -> float:
    if not abs(number := float(text.replace("−", "-"))) <= MAX_MAGNITUDE**2:
        raise ValueError
    return number


def _two_points(text: str) -> tuple[float, ...]:
    x1, y1, x2, y2 = map(_number, text.split(","))
    return x1, y1, x2, y2


def _ranges(text: str) -> tuple[float, ...]:
    ends = tuple(map(_number, text.split(",")))
    if len(ends) not in (2, 4) or not all(low < high for low, high in zip(ends[::2], ends[1::2], strict=True)):
        raise ValueError
    return ends


def _two_angles(text: str) -> tuple[float, ...]:
    around, above = map(_number, text.split(","))
    if abs(above) > 90:
        raise ValueError
    return around, above


def _example(text: str) -> str:
    """A test file's rows have numbers of their own."""
    _whole_number(text.lower().removeprefix("test-"))
    return text.lower()


def _one_of(*options: str) -> Callable[[str], str]:
    return lambda text: options[options.index(text.lower())]


def _true_or_false(text: str) -> bool:
    return _one_of("true", "false")(text) == "true"


def _key(name: str, default: Any, read: Callable[[str], Any], takes: str) -> Any:
    """`read` raises ValueError for a text that isn't what the key `takes`."""
    return field(default=default, metadata={"key": name, "read": read, "takes": takes})


@dataclass(frozen=True)
class View:
    """A field at its default means the usual: the page's first picture, its first model, the end of the run."""

    picture: str = _key("view", "", str, "a picture's name")
    model: str = _key("model", "", str, "a model's name")
    scored_on: str = _key("scored-on", "", _one_of("test", "training"), "test or training")
    axes: str = _key("axes", "", _one_of("equal", "fit"), "equal or fit")
    own_boundaries: bool = _key("own-boundaries", False, _true_or_false, "true or false")
    example: str = _key("example", "", _example, "an example's number, or test-5 for the fifth of a test file")
    turn: tuple[float, ...] = _key("turn", (), _two_angles, "two angles in degrees, the second from -90 to 90")
    cut_off: float = _key("cut-off", 0.0, _number, "a number")
    zoom: tuple[float, ...] = _key("zoom", (), _ranges, "the two ends of each axis, the lower one first")
    trend_zoom: tuple[float, ...] = _key("trend-zoom", (), _ranges, "the two ends of the axis, the lower one first")
    line: tuple[float, ...] = _key("line", (), _two_points, "two points, as four numbers")
    update: int | str | None = _key("update", None, _update, f"a whole number, or {END}")
    step: int | None = _key("step", None, _whole_number, "a whole number")

    def change(self, parameters: Mapping[str, str]) -> Self:
        """A copy with the changes that a link's keys name. An empty value is the default; other keys are ignored."""
        changes: dict[str, Any] = {}
        for each in fields(self):
            key, read, takes = each.metadata.values()
            if (text := parameters.get(key)) is not None:
                try:
                    changes[each.name] = read(text) if text else each.default
                except ValueError:
                    raise InputError(f"{key} can't be “{text[:60]}”: it must be {takes}.") from None
        return replace(self, **changes)

    def parameters(self) -> dict[str, str]:
        """
        >>> View(picture="cut-off", cut_off=-1.5, update=0).parameters()
        {'view': 'cut-off', 'cut-off': '-1.5', 'update': '0'}
        """
        values = {each.metadata["key"]: getattr(self, each.name) for each in fields(self)}
        return {key: _text(value) for key, value in values.items() if value != _DEFAULTS[key]}

    def on_another_run(self, has_the_same_axes: bool) -> Self:
        """The choices stay. A place in the last run means nothing in this one."""
        view = replace(self, update=None, step=None, cut_off=0.0, trend_zoom=())
        return view if has_the_same_axes else replace(view, zoom=(), line=())


_DEFAULTS = {each.metadata["key"]: each.default for each in fields(View)}
VIEW_KEYS = tuple(_DEFAULTS)


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(exact, value))
    if isinstance(value, bool):
        return str(value).lower()
    return exact(value) if isinstance(value, float) else str(value)
