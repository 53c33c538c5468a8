"""All visitors. The memory that their uploads take has a cap, for all of them together."""

from threading import Lock
from typing import Protocol
from weakref import WeakSet

from plaviz.errors import InputError
from plaviz.experiment.sizes import bytes_held

MAX_UPLOADED_BYTES = 2 * 2**30


class Uploader(Protocol):
    id: str

    def uploaded(self) -> list[object]: ...


_visitors: WeakSet[Uploader] = WeakSet()
_lock = Lock()


def register(visitor: Uploader) -> None:
    with _lock:
        _visitors.add(visitor)


def find_visitor(visitor_id: str) -> Uploader | None:
    """Only a visitor's own browser knows their id."""
    with _lock:
        return next((each for each in _visitors if each.id == visitor_id), None)


def require_room(visitor: Uploader, new: object) -> None:
    """Refuse `new` if it doesn't fit beside what the other visitors' uploads hold."""
    with _lock:
        others = [each.uploaded() for each in _visitors if each is not visitor]
    if bytes_held([new, others]) > MAX_UPLOADED_BYTES:
        raise InputError(
            f"The server has no room for this file now: all visitors' tables together may take "
            f"{MAX_UPLOADED_BYTES / 2**30:g} GB of memory. Try a smaller one, or again when others have left."
        )
