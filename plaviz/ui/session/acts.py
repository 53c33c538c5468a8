"""What the visitor did, in order. The browser numbers its acts and repeats them until they are answered."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

Handler = Callable[[Any], None]


@dataclass(frozen=True)
class Act:
    number: int  # 0 for a file or a grid's edit, which Streamlit's own widgets bring
    control: str
    value: Any = None
    entry: str | None = None  # the entry that the browser added to its history for this act


class Acts:
    def __init__(self) -> None:
        self.waiting: deque[Act] = deque()
        self.answered = 0
        self.answered_by_control: dict[str, int] = {}
        self.handlers: dict[str, Handler] = {}
        self._watched: dict[str, Any] = {}

    def receive(self, acts: Iterable[Act]) -> None:
        known = max([self.answered, *(act.number for act in self.waiting)])
        self.waiting.extend(act for act in acts if act.number > known)

    def watch(self, key: str, empty: Any, handler: Handler) -> None:
        """For a widget of Streamlit's that is never given a value, so that each new one is the visitor's."""
        self._watched.setdefault(key, empty)
        self.handlers[key] = handler

    def receive_from_widgets(self, values: Mapping[Any, Any]) -> None:
        self.waiting.extend(
            Act(0, key, values[key]) for key, seen in self._watched.items() if values.get(key, seen) != seen
        )
        self._watched = {key: values[key] for key in self._watched if key in values}

    def finish(self) -> Act:
        act = self.waiting.popleft()
        if act.number:
            self.answered = self.answered_by_control[act.control] = act.number
        return act
