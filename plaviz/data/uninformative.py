"""Columns that say nothing about a class: row numbers, ids, dates and free text."""

import re
from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from plaviz.data.columns import kind_of, number_columns
from plaviz.data.dates import TIME, are_dates
from plaviz.data.spelling import name_words
from plaviz.data.words import UNSPACED

FREE_TEXT, IDS, ROW_NUMBERS, DATES = "free text", "ids", "row numbers", "dates"
GIVES_AWAY = "it counts the rows, and those are sorted by class"
_SAMPLE_ROWS = 2_000
_MIN_COUNTED = 5
_THING = "student|pupil|patient|subject|participant|respondent|customer|client|employee|sample|case|record|obs|row"
_ID_NAME = re.compile(
    rf"(.* )?(id|uuid|row|nr|no|key)|id .*|unnamed.*|#|index|(.* )?({_THING}|account|serial|roll) (number|num|index|#)"
)
# These also name measurements, such as an air quality index, so the values must look the part too.
_COUNTER_NAME = re.compile(rf"(.* )?(index|idx|number|num|code|#)|{_THING}|observation|example|instance|serial|s ?no?")
_SUBJECT_NAME = re.compile(
    rf"({_THING}|subj|user|person|speaker|author|writer|animal) ?(id|name|code|number|no|nr)?|[psu]id|name"
)
_MIN_SUBJECTS = 10
_NO_NAME = re.compile(r"(column )?\d+")


def uninformative_columns(table: pd.DataFrame, target: str | None, declared: Collection[str] = ()) -> dict[str, str]:
    """The columns that are left out by default, each with what it seems to hold. The file may have `declared` some."""
    found = dict.fromkeys(declared, "the file marks it as no feature")
    sample, names = table.iloc[:_SAMPLE_ROWS], table.columns.tolist()
    is_number, numbers = number_columns(sample)
    has_fractions = (np.floor(numbers) < numbers).any(axis=0)
    whole = dict(zip(np.flatnonzero(is_number)[~has_fractions].tolist(), numbers.T[~has_fractions], strict=True))
    for position in sorted([*whole, *np.flatnonzero(~is_number).tolist()]):
        if (name := str(names[position])) == target:
            continue
        if position in whole:
            reason = _judge_numbers(whole[position], name_words(name), position)
        else:
            reason = _judge_texts(sample.iloc[:, position].dropna(), name_words(name))
        if reason:
            found.setdefault(name, reason)
    if target and _comes_in_blocks(table[target]):
        found = dict.fromkeys((name for name in row_counters(table) if name != target), GIVES_AWAY) | found
    if target and (repeated := repeated_id(table, target, found)):
        found[repeated] = IDS
    if len(found) < len(table.columns) - 1:
        return found
    others = {name: reason for name, reason in found.items() if reason != FREE_TEXT}
    return others if others != found else {}  # some column has to stay: the texts, or else all


def repeated_id(table: pd.DataFrame, target: str, found: Mapping[str, str]) -> str | None:
    """An id, such as a patient's, with two rows or more on average and one class. It is sought among `found`."""
    for name in (name for name in table.columns.tolist() if name != target):
        words = name_words(name)
        if found.get(name) == IDS or _ID_NAME.fullmatch(words) or _SUBJECT_NAME.fullmatch(words):
            rows = table[[name, target]].dropna()
            firsts = rows.drop_duplicates()
            # With only a few ids, or one for each class, it is rather a category or another name for the class.
            fewest = max(_MIN_SUBJECTS, 2 * firsts[target].nunique())
            if firsts[name].is_unique and fewest <= len(firsts) <= len(rows) / 2:
                return name
    return None


def holds_dates(column: pd.Series) -> bool:
    """A few times of day, such as 9:00 and 14:00, may well be classes."""
    if kind_of(column) == "number":
        return _judge_numbers(column.to_numpy()[:_SAMPLE_ROWS], "", 1) == DATES
    values = column.head(_SAMPLE_ROWS).dropna()
    return are_dates(values) and not values.str.fullmatch(TIME).all()


def is_free_text(column: pd.Series) -> bool:
    if kind_of(column) == "number":
        return False
    return _judge_texts(column.head(_SAMPLE_ROWS).dropna(), "") == FREE_TEXT


def row_counters(table: pd.DataFrame) -> list[str]:
    """The columns of whole numbers that go up, or down, by 1 from row to row, apart from some gaps."""
    if len(table) < _MIN_COUNTED:
        return []
    is_number, values = number_columns(table.iloc[:_SAMPLE_ROWS])
    starts_whole = values[0] == np.floor(values[0])
    values, places = values[:, starts_whole], np.flatnonzero(is_number)[starts_whole]
    steps = np.diff(values, axis=0)
    steps = steps * np.sign(steps[:1])
    counts = (values == np.floor(values)).all(axis=0) & (steps > 0).all(axis=0) & ((steps == 1).mean(axis=0) >= 0.75)
    return [table.columns[place] for place in places[counts]]


def _comes_in_blocks(classes: pd.Series) -> bool:
    """Whether the rows are sorted by class, or nearly so. A counter then gives a false 0 errors.

    Its values can't tell it from a measurement, but using it is the worse mistake.
    """
    codes, found = classes.factorize()
    codes = codes[codes >= 0]
    changes = int(np.count_nonzero(np.diff(codes)))
    return 1 < len(found) <= len(codes) / 2 and changes <= len(found) - 1 + len(codes) // 20


def _judge_texts(values: pd.Series, name: str) -> str | None:
    if len(values) < 2:
        return None
    distinct = values.nunique()
    mostly_distinct = distinct > 0.8 * len(values)
    if are_dates(values):
        return DATES
    if distinct == len(values) >= 4 and values.str.replace(r"\d+$", "", regex=True).nunique() == 1:
        return IDS  # D1, D2, …
    gaps = values.iloc[:: 1 + len(values) // 200].str.count(f"[ {UNSPACED}]")  # between words
    is_named = _ID_NAME.fullmatch(name) or _COUNTER_NAME.fullmatch(name)
    if (is_named and mostly_distinct) or distinct > max(15, min(len(values) / 2, 250)):
        return FREE_TEXT if (gaps > 0).mean() > 0.5 else IDS
    return FREE_TEXT if mostly_distinct and gaps.mean() >= 3 else None


def _judge_numbers(column: NDArray[np.float64], name: str, position: int) -> str | None:
    values = column[~np.isnan(column)]
    if len(values) < 2 or (np.floor(values) < values).any():
        return None
    is_id, is_counter, has_no_name = (each.fullmatch(name) for each in (_ID_NAME, _COUNTER_NAME, _NO_NAME))
    mostly_distinct, is_long = len(np.unique(values)) > 0.8 * len(values), len(values) >= 20
    counting = np.mean(np.diff(values) == 1)  # below 1 if the count starts again, or skips some
    if is_id or is_counter:
        counts = counting >= 0.75
    else:
        counts = bool(has_no_name) and values[0] in (0, 1) and counting > 0.9 and (is_long or position == 0)
    if counts:
        return ROW_NUMBERS if values[0] in (0, 1) else IDS
    if is_id and mostly_distinct:
        return IDS
    if 19000101 <= values.min() <= values.max() <= 21001231 and np.isin(values // 100 % 100, range(1, 13)).all():
        return DATES
    may_be_codes = is_long and (is_counter or (has_no_name and position == 0))
    return IDS if may_be_codes and mostly_distinct and values.min() >= 10_000 else None
