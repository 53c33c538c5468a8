"""A file is a list of named parts. This is the one rule that finds the features and the classes among them."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from plaviz.data.limits import MAX_CLASSES
from plaviz.data.reader.messages import quoted
from plaviz.data.reader.rows import Rows
from plaviz.errors import InputError
from plaviz.words import listed

WITH, ALONE = " with ", " alone"  # the setting `sheet` is “X”, “X with y” or “X alone”
_PURPOSES = {0: "train(ing)?|trn?", 2: "test(ing)?|te|tst|hold ?out", 3: "val(id|idation)?|dev|cv"}
_OF_CLASSES = r"\by\b|label(s|ed)?|targets?|class(es)?"
_OF_FEATURES = r"\bx\b|data|features?|images?|inputs?|set"


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    shape: tuple[int, ...] | None  # an array's, and () for what holds no data. None for a table, which has own columns
    load: Callable[[], Any]  # an array, a DataFrame or Rows
    is_hidden: bool = False
    columns: Sequence["Part"] = ()  # the vectors that it is made of

    @cached_property
    def content(self) -> Any:
        return self.load()

    @cached_property
    def words(self) -> str:
        """Of “Xtrain”, “trainX” and “train_x” they are “train” and “x”."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|[\W_]", " ", self.name).lower()
        purpose = "|".join(_PURPOSES.values())
        spaced = re.sub(rf"\b([xy]|{_OF_FEATURES}|{_OF_CLASSES})(?=({purpose})\b)", r"\1 ", spaced)
        return re.sub(rf"\b({purpose})(?=([xy]|{_OF_FEATURES}|{_OF_CLASSES})\b)", r"\1 ", spaced)

    @cached_property
    def purpose(self) -> int:
        """In the order of preference: for training, unnamed, for testing, for validation."""
        return next((rank for rank, words in _PURPOSES.items() if re.search(rf"\b({words})\b", self.words)), 1)

    @property
    def is_named_as_classes(self) -> bool:
        return bool(re.search(_OF_CLASSES, self.words))

    @property
    def stem(self) -> list[str]:
        """What “X2” has in common with “y2”, and “train” with “train_labels”."""
        return re.sub(f"{_OF_CLASSES}|{_OF_FEATURES}", "", self.words).split()

    @property
    def is_vector(self) -> bool:
        return bool(self.shape) and prod(self.shape or ()) == max(self.shape or ()) > 1

    @property
    def has_data(self) -> bool:
        return self.shape is None or prod(self.shape) > 1


def with_vectors_as_tables(parts: list[Part]) -> list[Part]:
    """Three or more vectors of one length, side by side with no matrix, are the columns of a table."""
    groups = defaultdict[object, list[Part]](list)
    lengths = {length for part in parts if not part.is_vector for length in part.shape or ()}
    for part in parts:
        if part.is_vector and (length := prod(part.shape or ())) not in lengths:
            groups[part.name.rpartition("$")[0], part.purpose, length].append(part)

    def table_of(group: list[Part]) -> Part:
        name = " + ".join(part.name for part in group[:3]) + " + …" * (len(group) > 3)
        return Part(
            name, None, lambda: pd.DataFrame({own_name(part): np.ravel(part.content) for part in group}), columns=group
        )

    return [*(table_of(group) for group in groups.values() if len(group) > 2), *parts]


def own_name(part: Part) -> str:
    return part.name.rpartition("$")[2]


def likeliest_first(parts: Sequence[Part]) -> list[Part]:
    """The parts that could hold the features. Equal ones stay in the file's order."""
    lengths = {prod(part.shape or ()) for part in parts if part.is_vector}

    def doubts(part: Part) -> tuple[object, ...]:
        is_classes = part.is_named_as_classes and (part.is_vector or not part.stem[part.purpose != 1 :])
        lacks_classes = part.shape is not None and not lengths & {part.shape[0], part.shape[-1]}
        return part.is_hidden, part.is_vector, is_classes, part.purpose, lacks_classes, part.name.count("$")

    return sorted((part for part in parts if part.has_data), key=doubts)


def choose_features(parts: Sequence[Part], wanted: str | None) -> tuple[Part, str]:
    """The part, and what else `wanted` says."""
    candidates = likeliest_first(parts)
    if not candidates:
        raise InputError("The file holds no table and no array. Save the features as X and the classes as y.")
    for part in sorted(candidates, key=lambda part: -len(part.name)) if wanted else ():
        if re.fullmatch(f"{re.escape(part.name)}({WITH}.*|{ALONE})?", wanted or ""):
            return part, (wanted or "")[len(part.name) :]
    if wanted and len([part for part in candidates if not part.is_vector]) > 1:
        raise InputError(f"The file has no sheet or part {quoted(wanted)}. It has {names_of(candidates)}.")
    visible = [part for part in candidates if not part.is_hidden] or candidates
    return next(filter(_is_no_cover, visible), None) or max(visible, key=lambda part: len(part.content)), ""


def _is_no_cover(part: Part) -> bool:
    """A cover sheet has lines of text, not a table."""
    return part.shape is not None or not isinstance(part.content, Rows) or int(np.sum(part.content.filled > 1)) > 1


def choose_classes(features: Part, parts: Sequence[Part], wanted: str) -> Part | None:
    """A table has its classes in it, unless another part's name says otherwise."""
    others = [part for part in parts if part is not features and part.has_data]
    if wanted.startswith(WITH):
        if found := next((part for part in others if part.name == wanted.removeprefix(WITH)), None):
            return found
        raise InputError(f"The file has no part {quoted(wanted.removeprefix(WITH))} to take the classes from.")
    fitting = [part for part in others if not wanted and _could_label(part, features)]
    for is_likelier in (
        lambda part: part.is_named_as_classes and part.stem == features.stem,
        lambda part: max(1, part.purpose) == max(1, features.purpose),
        lambda part: part.is_named_as_classes,
        _has_few_values,
    ):
        if len(fitting) > 1:
            fitting = list(filter(is_likelier, fitting)) or fitting
    if len(fitting) > 1:
        example = f"{features.name}{WITH}{fitting[0].name}"
        raise InputError(f"The classes could be in {names_of(fitting)}. Choose one: set the sheet to “{example}”, say.")
    return fitting[0] if fitting else None


def _could_label(part: Part, features: Part) -> bool:
    if 1 not in (part.purpose, features.purpose) and part.purpose != features.purpose:
        return False
    if features.shape is None or part.shape is None:
        is_partner = part.is_named_as_classes and part.stem == features.stem
        return is_partner and abs(len(part.content) - len(features.content)) <= isinstance(part.content, Rows)
    ends = {prod(features.shape)} if features.is_vector else {features.shape[0], features.shape[-1]}
    if not part.is_vector:
        return part.is_named_as_classes and len(part.shape) == 2 and bool(ends & set(part.shape))  # one-hot
    if prod(part.shape) not in ends:
        return False
    if part.is_named_as_classes:
        return True
    # A vector that fits only the columns may be their names, and one of different texts may be the examples' names.
    fits_the_rows = features.is_vector or prod(part.shape) == features.shape[0]
    with suppress(InputError):  # it is pickled
        return (fits_the_rows and np.asarray(part.content).dtype.kind in "iufb") or _has_few_values(part)
    return False


def _has_few_values(part: Part) -> bool:
    values = pd.Series(np.ravel(part.content)).astype(str) if part.is_vector else pd.Series([])
    return 1 < values.nunique() <= min(MAX_CLASSES, len(values) - 1)


def names_of(parts: Sequence[Part]) -> str:
    more = [f"{len(parts) - 8:,} more"] if len(parts) > 8 else []
    return listed([quoted(part.name) for part in parts[:8]] + more)
