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
from numpy.typing import NDArray

from plaviz.data.limits import MAX_CLASSES, MAX_ROWS
from plaviz.data.reader.messages import quoted
from plaviz.data.reader.rows import Rows
from plaviz.errors import InputError
from plaviz.words import listed

WITH, ALONE = " with ", " alone"  # the setting `sheet` is “X”, “X with y” or “X alone”
_PURPOSES = {0: "train(ing)?|trn?", 2: "test(ing)?|te|tst|hold ?out", 3: "val(id|idation)?|dev|cv"}
_ANY_PURPOSE = "|".join(_PURPOSES.values())
_OF_CLASSES = r"y|(?:class)?labels?|targets?|class(?:es)?"
_OF_FEATURES = r"x|data|features?|images?|inputs?|set"
_OF_BOOKKEEPING = rf"\b(names?|folds?|idx|index|indices|ids?|mask|split|weights?)\b|^(is )?({_ANY_PURPOSE})$"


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
        """The words of its name: “Xtrain”, “trainX” and “train_x” all have “train” and “x”."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|[\W_]", " ", self.name).lower()
        spaced = re.sub(rf"\b({_OF_FEATURES}|{_OF_CLASSES})(?=({_ANY_PURPOSE})\b)", r"\1 ", spaced)
        return re.sub(rf"\b({_ANY_PURPOSE})(?=({_OF_FEATURES}|{_OF_CLASSES})\b)", r"\1 ", spaced).strip()

    @cached_property
    def purpose(self) -> int:
        """A rank by its name, the preferred first: training, none, testing, validation."""
        return next((rank for rank, words in _PURPOSES.items() if re.search(rf"\b({words})\b", self.words)), 1)

    @property
    def is_named_as_classes(self) -> bool:
        return bool(re.search(rf"\b({_OF_CLASSES})\b", self.words))

    @property
    def stem(self) -> list[str]:
        """What “X2” has in common with “y2”, and “train” with “train_labels”."""
        return re.sub(rf"\b({_OF_CLASSES}|{_OF_FEATURES})\b", "", self.words).split()

    @property
    def subject(self) -> tuple[str, ...]:
        """What “trees_test” has in common with “trees”."""
        return tuple(word for word in self.stem if not re.fullmatch(_ANY_PURPOSE, word))

    @property
    def size(self) -> int:
        """An array's number of cells."""
        return prod(self.shape or ())

    @property
    def is_vector(self) -> bool:
        return bool(self.shape) and self.size == max(self.shape or ()) > 1

    @property
    def has_data(self) -> bool:
        return self.shape is None or self.size > 1


def with_vectors_as_tables(parts: list[Part]) -> list[Part]:
    """Three or more vectors of one length, side by side with no matrix, are the columns of a table."""
    groups = defaultdict[object, list[Part]](list)
    lengths = {length for part in parts if not part.is_vector for length in part.shape or ()}
    for part in parts:
        if part.is_vector and part.size not in lengths:
            groups[part.name.rpartition("$")[0], part.purpose, part.size].append(part)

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
    parts = [part for part in parts if part.has_data]
    vectors = [part for part in parts if part.is_vector]
    lengths = {part.size for part in [each for each in vectors if each.is_named_as_classes] or vectors}
    trained_on = {part.subject for part in parts if part.purpose < 2}
    has_several = len(parts) - len(vectors) > 1

    def doubts(part: Part) -> tuple[object, ...]:
        holds_classes = part.is_named_as_classes if part.is_vector else has_several and _holds_only_classes(part)
        # A sheet “Test scores” is no test set, unless there is also one for training.
        is_meant = part.shape is not None or part.subject in trained_on or " " not in part.words
        held_out = part.purpose if part.purpose > 1 and is_meant else 0
        lacks_classes = part.shape is not None and not lengths & {part.shape[0], part.shape[-1]}
        depth = part.name.count("$")
        return part.is_hidden, part.is_vector, holds_classes, held_out, lacks_classes, part.purpose > 0, depth

    return sorted(parts, key=doubts)


def _holds_only_classes(part: Part) -> bool:
    """A narrow table that is named so, or a one-hot matrix."""
    if part.shape is None:
        return part.is_named_as_classes and _width(part.content) <= 2
    if len(part.shape) != 2 or min(part.shape) > MAX_CLASSES or max(part.shape) > MAX_ROWS:
        return False
    values = np.asarray(part.content)
    return values.dtype.kind in "iufb" and is_one_hot(values, classes_axis=int(np.argmin(part.shape)))


def is_one_hot(values: NDArray[Any], classes_axis: int) -> bool:
    return bool(np.isin(values, (0, 1)).all() and (values.sum(axis=classes_axis) == 1).all())


def _width(table: pd.DataFrame | Rows) -> int:
    return int(table.filled.max(initial=0)) if isinstance(table, Rows) else len(table.columns)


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
        return _could_label_a_table(part, features)
    ends = {features.size} if features.is_vector else {features.shape[0], features.shape[-1]}
    if not part.is_vector:
        return max(part.shape) in ends and _holds_only_classes(part)
    if part.size not in ends or re.search(_OF_BOOKKEEPING, part.words):
        return False
    # A vector that fits only the columns may be their names, and one of different texts may be the examples' names.
    fits_the_rows = features.is_vector or part.size == features.shape[0]
    if fits_the_rows and part.is_named_as_classes:
        return True
    with suppress(InputError):  # it is pickled
        return (fits_the_rows and np.asarray(part.content).dtype.kind in "iufb") or _has_few_values(part)
    return False


def _could_label_a_table(part: Part, features: Part) -> bool:
    """A table mostly has its classes in it, unless the part's name says otherwise, or no column is like them."""
    table = features.content
    if part.is_vector and isinstance(table, pd.DataFrame) and part.size == len(table):
        return part.is_named_as_classes or (
            _has_few_values(part) and not any(_are_few(table.iloc[:, j]) for j in (0, -1))
        )
    if part.is_vector or part.stem != features.stem or not _holds_only_classes(part):
        return False
    return abs(len(part.content) - len(table)) <= isinstance(table, Rows)  # one of two sheets may have a header


def _has_few_values(part: Part) -> bool:
    return part.is_vector and _are_few(pd.Series(np.ravel(part.content)))


def _are_few(values: pd.Series) -> bool:
    return 1 < values.astype(str).nunique() <= min(MAX_CLASSES, len(values) - 1)


def names_of(parts: Sequence[Part]) -> str:
    more = [f"{len(parts) - 8:,} more"] if len(parts) > 8 else []
    return listed([quoted(part.name) for part in parts[:8]] + more)
