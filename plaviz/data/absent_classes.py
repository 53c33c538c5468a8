"""An exercise may give the weights of all classes, and examples of only some. This names the others."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from plaviz.data.classes import Labels
from plaviz.data.spelling import plain
from plaviz.errors import InputError
from plaviz.words import quoted

_PAIRS = (("-1", "1"), ("0", "1"), ("A", "B"), ("-", "+"), ("no", "yes"), ("False", "True"))  # the negative first


def with_absent_classes(labels: Labels, count: int, positive: str | None, negative: str | None) -> Labels:
    """`count` classes, in the order of their weights."""
    if not 0 < len(labels.names) < count:
        return labels
    names = _both(labels, positive, negative) if count == 2 else _in_a_row(labels, count)
    places = np.array([*map(names.index, labels.names), -1])
    return replace(
        labels,
        names=names,
        codes=places[labels.codes],
        absent=tuple(name for name in names if name not in labels.names),
    )


def _both(labels: Labels, positive: str | None, negative: str | None) -> tuple[str, ...]:
    [name] = labels.names
    if positive and plain(positive) != plain(name):
        return name, positive
    if negative and plain(negative) != plain(name):
        return negative, name
    for pair in _PAIRS:
        if plain(name) in map(plain, pair):
            return tuple(name if plain(each) == plain(name) else each for each in pair)
    if positive or negative:
        return (f"not {name}", name) if positive else (name, f"not {name}")
    raise InputError(
        f"“{labels.column}” has only the class “{name}”. Say whether that is class +1 or −1, or add another."
    )


def _in_a_row(labels: Labels, count: int) -> tuple[str, ...]:
    rows = [tuple(ascii_uppercase[:count]), *(tuple(map(str, range(first, first + count))) for first in (0, 1))]
    fitting = [names for names in rows if {*labels.names} <= {*names}]
    if len(fitting) != 1:
        raise InputError(
            f"The start weights are for {count} classes, but “{labels.column}” has only {quoted(labels.names)}, which "
            "doesn't say whose weights are whose. Call the classes A, B, C and so on, or add an example of each."
        )
    return fitting[0]
