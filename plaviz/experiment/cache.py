"""The only cache. It remembers each stage's last value, so a change redoes only the stages after it."""

from collections.abc import Callable
from typing import Any, TypeVar

_Value = TypeVar("_Value")


class Cache:
    """One value for each stage, so it is bounded."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Any]] = {}

    def get(self, stage: str, inputs: object, compute: Callable[[], _Value]) -> _Value:
        last = self._last.get(stage)
        if last is None or last[0] != inputs:
            last = self._last[stage] = (inputs, compute())
        return last[1]

    def call(self, function: Callable[..., _Value], *arguments: Any) -> _Value:
        return self.get(function.__qualname__, arguments, lambda: function(*arguments))

    def clear(self) -> None:
        self._last = {}

    def copy(self) -> "Cache":
        other = Cache()
        other._last = dict(self._last)
        return other
