"""Which column of a user's table holds the classes, when the user hasn't said."""

import re
from dataclasses import dataclass

import pandas as pd

from plaviz.data.classes import MAX_LABELS
from plaviz.data.columns import kind_of
from plaviz.data.limits import MAX_CLASSES
from plaviz.data.spelling import name_words
from plaviz.data.uninformative import holds_dates, is_free_text, row_counters, uninformative_columns
from plaviz.words import quoted

_SAMPLE_ROWS = 2_000
_MAX_OFFERED = 4
_TARGET_NAME = re.compile(
    r"(.* )?(label|target|outcome|diagnosis)|target .*|class( name| variable)?|labels|classes|classification|y"
    r"|species|survived|churn|klasse|classe|clase"
)
# Features have these names too, so they only speak for a column that is in the target's place already.
_POSSIBLE_NAME = re.compile(r"(.* )?(class|kind|type|category|group|result|status|response|output|decision|variety)")


@dataclass(frozen=True)
class Target:
    column: str
    offered: tuple[str, ...] = ()  # other columns that look more like the target
    note: str | None = None


def default_target(table: pd.DataFrame, features: tuple[str, ...]) -> Target:
    """The last column, unless it can't work. `features` were chosen by the user, so none of them is the target."""
    last = table.columns[-1]
    if _is_named_as_target(last, table) and not holds_dates(table[last]):
        return Target(last)
    sample = table if len(table) <= _SAMPLE_ROWS else table.sample(_SAMPLE_ROWS, random_state=0)
    uninformative = uninformative_columns(table, last)
    others = [name for name in table.columns[:-1] if name not in uninformative]
    counters = row_counters(table)
    others = [name for name in others if name not in counters] or others
    candidates = [name for name in others if name not in features and _could_be_classes(sample[name])]
    if not candidates and holds_dates(table[last]):
        candidates = [name for name in others if name not in features and not holds_dates(table[name])][-1:]
    if not candidates:
        return Target(last)
    first, named = others[0], [name for name in candidates if _is_named_as_target(name, table)]

    if fault := _why_unusable(table[last]):
        # Classes usually stand at one end of a table, and are few.
        def likelihood(name: str) -> tuple[bool, ...]:
            is_possible = bool(_POSSIBLE_NAME.fullmatch(name_words(name)))
            return name in named, is_possible, name in (first, usable[-1]), sample[name].nunique() == 2

        usable = [name for name in others if not _why_unusable(sample[name])] or others
        best = max(named or reversed(candidates), key=likelihood)
        return Target(best, note=f"The last column, “{last}”, {fault}, so “{best}” is taken as the target.")

    if _POSSIBLE_NAME.fullmatch(name_words(last)) and _could_be_classes(sample[last]):
        named = [name for name in named if name == first]
    likelier = [name for name in named if name == first or sample[name].nunique() <= sample[last].nunique()]
    if first in candidates and _has_classes_first(sample[[*others, last]]):
        likelier.append(first)
    if not likelier:
        return _with_an_offer(sample, last, candidates)
    note = f"“{likelier[0]}” looks like the target, but the last column, “{last}”, is used. Set the target to choose."
    return Target(last, (likelier[0],), note)


def _with_an_offer(table: pd.DataFrame, last: str, candidates: list[str]) -> Target:
    """Numbers with several values and a name of their own are more often a feature than the classes."""
    is_likely = kind_of(table[last]) == "category" or _POSSIBLE_NAME.fullmatch(name_words(last))
    offered = [name for name in candidates if table[name].nunique() == 2]
    if is_likely or table[last].nunique() <= 2 or not offered:
        return Target(last)
    have = "has" if len(offered) == 1 else "have"
    named = quoted(offered, most=_MAX_OFFERED)
    note = f"The last column, “{last}”, is used as the target, but {named} {have} just two values."
    return Target(last, tuple(offered[:_MAX_OFFERED]), f"{note} Set the target to choose.")


def _is_named_as_target(name: str, table: pd.DataFrame) -> bool:
    words = name_words(name)
    is_coordinate = words == "y" and ("x" in table or "X" in table)
    return bool(_TARGET_NAME.fullmatch(words)) and not is_coordinate


def _could_be_classes(column: pd.Series) -> bool:
    return 2 <= column.nunique() <= min(MAX_CLASSES, column.count() / 2) and column.isna().mean() <= 0.5


def _why_unusable(column: pd.Series) -> str | None:
    distinct = column.nunique()
    if column.isna().mean() > 0.5:
        return "is mostly empty" if distinct else "is empty"
    if holds_dates(column):
        return "holds dates"
    if distinct == 1:
        return "has only one value"
    if kind_of(column) == "category" and (distinct > MAX_LABELS or distinct == column.count() > 10):
        return f"has {distinct:,} different values"
    return "holds free text" if is_free_text(column) else None


def _has_classes_first(table: pd.DataFrame) -> bool:
    """Many tables without names begin with their classes. Then the last column looks like the features."""
    if table.shape[1] < 4 or not all(re.fullmatch(r"column \d+", name) for name in table):
        return False
    first, *last_three = (set(table.iloc[:, j].dropna()) for j in (0, -3, -2, -1))
    is_only_text = [kind_of(table[name]) for name in table] == ["category", *["number"] * (table.shape[1] - 1)]
    return (
        len(last_three[-1]) > (2 if is_only_text else 5 if len(first) == 2 else MAX_CLASSES)
        or first != last_three[0] == last_three[1] == last_three[2]
    )
