"""From a target column to the classes that are learned."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from plaviz.data.columns import as_kind, kind_of
from plaviz.data.limits import MAX_CLASSES
from plaviz.data.spelling import lookalikes, plain, respelled
from plaviz.errors import InputError
from plaviz.words import count_of, exact, quoted

REST = "the rest"
MAX_LABELS = 100

Joining = Literal["none", "words", "all"]  # which labels are one class if they differ only in case, spaces or a dot


@dataclass(frozen=True, eq=False)
class Labels:
    column: str
    names: tuple[str, ...]  # in sorted order
    codes: NDArray[np.intp]  # each row's position in `names`; −1 for a row that has none of them
    lookalikes: tuple[tuple[str, ...], ...] = ()  # groups that differ only in case or spaces
    joined: tuple[tuple[str, ...], ...] = ()  # those of them that were made one class
    warnings: tuple[str, ...] = ()  # on labels that only the test file has
    absent: tuple[str, ...] = ()  # names that no row has. The start weights are for these classes too

    def find(self, name: str) -> str:
        """The label that a typed name means: 1.0 and +1 are 1, and case matters only where it has to."""
        if name in self.names:
            return name
        alike = [label for label in self.names if plain(label) == plain(name)]
        if len(alike) != 1:
            raise InputError(f"“{self.column}” has no class “{name}”. Choose from {quoted(self.names, 12)}.")
        return alike[0]


@dataclass(frozen=True)
class Classes:
    positive: str
    negative: str | None  # None is all the other labels


def read_labels(column: pd.Series, own_rows: int, threshold: float | None, join: Joining) -> Labels:
    """The rows after the first `own_rows` are a test file's, and have no say in what the classes are."""
    if threshold is None:
        labels = _list_labels(column.iloc[:own_rows], join)
        return _add_test_rows(labels, column.iloc[own_rows:]) if own_rows < len(column) else labels
    if kind_of(column) != "number":
        raise InputError(f"“{column.name}” holds categories, so a threshold can't cut it. Clear the threshold.")
    codes = np.where(column.isna(), -1, column > threshold)
    return Labels(str(column.name), (f"≤ {exact(threshold)}", f"> {exact(threshold)}"), codes)


def even_threshold(column: pd.Series) -> float:
    """The value that cuts a number column most nearly in half.

    >>> even_threshold(pd.Series([4.0, 5, 5, 6, 6, 9]))
    5.0
    """
    shares = column.value_counts(normalize=True).sort_index().cumsum()
    return float((shares - 0.5).abs().idxmin())


def _list_labels(column: pd.Series, join: Joining) -> Labels:
    name, is_number = str(column.name), kind_of(column) == "number"
    codes, found = pd.factorize(column, sort=True)
    if len(found) > (MAX_CLASSES if is_number else MAX_LABELS):
        advice = f"Cut it at a threshold, such as {exact(even_threshold(column))}, or choose" if is_number else "Choose"
        raise InputError(
            f"“{name}” has {len(found):,} different values, too many to be classes. {advice} another target."
        )
    if is_number:
        return Labels(name, tuple(map(exact, found)), codes)
    groups = lookalikes(found)
    # The letters a and A may well be two classes, and so are the only two labels of a table.
    words = tuple(group for group in groups if sum(map(str.isalpha, group[0])) != 1 and len(group) < len(found))
    if joined := {"none": (), "words": words, "all": groups}[join]:
        is_joined = column.isin([label for group in joined for label in group])
        codes, found = pd.factorize(column.mask(is_joined, respelled(column, like=column)), sort=True)
    return Labels(name, tuple(found), codes, groups, joined)


def _add_test_rows(labels: Labels, column: pd.Series) -> Labels:
    """A label may differ from the training file's in case, spaces or, as in UCI's Adult, a full stop."""
    codes, found = pd.factorize(as_kind(column, "category"))
    exactly = {name: code for code, name in enumerate(labels.names)}
    spellings = [plain(name) for name in labels.names]
    loosely = {each: code for code, each in enumerate(spellings) if spellings.count(each) == 1}
    meant = np.array([*(exactly.get(label, loosely.get(plain(label), -1)) for label in found), -1])
    warnings = []
    if unknown := list(found[meant[:-1] < 0]):
        rows = count_of(int(np.sum((codes >= 0) & (meant[codes] < 0))), "row")
        warnings.append(f"Left out {rows} of the test file: no training example has the label {quoted(unknown)}.")
    return replace(labels, codes=np.append(labels.codes, meant[codes]), warnings=tuple(warnings))


def all_classes(labels: Labels) -> tuple[str, ...]:
    if len(labels.names) > MAX_CLASSES:
        raise InputError(
            f"“{labels.column}” has {len(labels.names)} classes, and at most {MAX_CLASSES} can be learned at once. "
            "Set one class against another, or against the rest."
        )
    return labels.names


def choose_classes(labels: Labels, positive: str | None, negative: str | None) -> Classes:
    """By default the later label in sorted order is positive, as in scikit-learn."""
    if len(labels.names) < 2:
        found = f"only one class, {quoted(labels.names)}" if labels.names else "no labels"
        raise InputError(f"“{labels.column}” has {found}. Add examples of a second class, or choose another target.")
    if negative in ("rest", REST) and negative not in labels.names:
        negative = None
    negative = None if negative is None else labels.find(negative)
    positive = labels.find(positive) if positive else [name for name in labels.names if name != negative][-1]
    if positive == negative:
        raise InputError(f"“{positive}” is both the positive and the negative class. Change one of them.")
    others = [name for name in labels.names if name != positive]
    return Classes(positive, others[0] if len(others) == 1 else negative)
