"""What the visitor did, in order. The browser numbers its events and repeats them until they are answered."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

Handler = Callable[[Any], None]


@dataclass(frozen=True)
class Event:
    number: int  # 0 for a file or a grid's edit, which Streamlit's own widgets bring
    control: str
    value: Any = None
    entry: str | None = None  # the entry that the browser added to its history for this event


class EventQueue:
    def __init__(self) -> None:
        self.waiting: deque[Event] = deque()
        self.answered = 0
        self.answered_by_control: dict[str, int] = {}
        self.handlers: dict[str, Handler] = {}
        self._watched: dict[str, Any] = {}

    def receive(self, events: Iterable[Event]) -> None:
        known = max([self.answered, *(event.number for event in self.waiting)])
        self.waiting.extend(event for event in events if event.number > known)

    def watch(self, key: str, empty: Any, handler: Handler) -> None:
        """For a widget of Streamlit's that is never given a value, so that each new one is the visitor's."""
        self._watched.setdefault(key, empty)
        self.handlers[key] = handler

    def receive_from_widgets(self, values: Mapping[Any, Any]) -> None:
        self.waiting.extend(
            Event(0, key, values[key]) for key, seen in self._watched.items() if values.get(key, seen) != seen
        )
        self._watched = {key: values[key] for key in self._watched if key in values}

    def finish(self) -> Event:
        event = self.waiting.popleft()
        if event.number:
            self.answered = self.answered_by_control[event.control] = event.number
        return event
