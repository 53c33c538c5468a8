"""How large tables, runs and their parts are."""

import sys
from collections.abc import Iterator
from dataclasses import is_dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

_BYTES_PER_POINTER = 8

# A stage's result never changes, and a dozen later stages ask for its size.
_cells_of_results: WeakKeyDictionary[object, int] = WeakKeyDictionary()


def bytes_held(root: object) -> int:
    """An estimate of the memory of `root` and of all it refers to, counting each object once.

    >>> X = np.zeros(1_000_000)
    >>> bytes_held({"X": X, "again": [X]}) // 10**6
    8
    >>> bytes_held(pd.DataFrame({"text": ["a" * 1000] * 1000})) // 10**6
    1
    """
    return sum(map(_own_bytes, _parts(root)))


def cells_held(root: object) -> int:
    """The size of the largest table or array that `root` refers to.

    >>> cells_held({"X": np.zeros((10, 3)), "y": [np.zeros(10)]})
    30
    """
    if root is None or isinstance(root, str | float | int):
        return 0
    if isinstance(root, tuple):
        return 0 if _is_plain(root) else max(map(cells_held, root), default=0)
    if not is_dataclass(root) or type(root).__hash__ is not object.__hash__:
        return _largest_array(root)
    if root not in _cells_of_results:
        _cells_of_results[root] = _largest_array(root)
    return _cells_of_results[root]


def _largest_array(root: object) -> int:
    return max((part.size for part in _parts(root) if isinstance(part, np.ndarray | pd.DataFrame)), default=0)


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
