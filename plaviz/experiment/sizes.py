"""How large tables, runs and their parts are."""

import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd

_BYTES_PER_POINTER = 8


def bytes_held(root: object) -> int:
    """An estimate of the memory of `root` and of all it refers to, counting each object once.

    >>> X = np.zeros(1_000_000)
    >>> bytes_held({"X": X, "again": [X]}) // 10**6
    8
    >>> bytes_held(pd.DataFrame({"text": ["a" * 1000] * 1000})) // 10**6
    1
    """
    return sum(map(_own_bytes, _parts(root)))


def _own_bytes(part: object) -> int:
    if isinstance(part, np.ndarray):
        return part.nbytes
    if isinstance(part, pd.DataFrame | pd.Series):
        return int(np.sum(part.memory_usage(deep=True)))
    if isinstance(part, list | tuple) and _is_plain(part):
        return len(part) * (sys.getsizeof(part[0]) + _BYTES_PER_POINTER)
    return sys.getsizeof(part)


def _is_plain(items: list[object] | tuple[object, ...]) -> bool:
    """A long row of texts or numbers, too many to look at each."""
    return len(items) > 100 and isinstance(items[0], str | float | int)


def _parts(root: object) -> Iterator[object]:
    seen, waiting = set(), [root]
    while waiting:
        part = waiting.pop()
        if id(part) in seen or callable(part):
            continue
        seen.add(id(part))
        yield part
        if isinstance(part, list | tuple):
            waiting += () if _is_plain(part) else part
        elif isinstance(part, dict):
            waiting += part.values()
        elif hasattr(part, "__dict__") and not isinstance(part, pd.DataFrame | pd.Series):
            waiting += vars(part).values()
