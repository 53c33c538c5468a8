"""Columns that say nothing about a class: row numbers, ids, dates and free text."""

import re

import pandas as pd

from plaviz.data.columns import kind_of
from plaviz.data.spelling import name_words

_SAMPLE_ROWS = 2_000
_THING = "student|pupil|patient|subject|participant|respondent|customer|client|employee|sample|case|record|obs|row"
_ID_NAME = re.compile(
    rf"(.* )?(id|uuid|row|nr|no|key)|id .*|unnamed.*|#|index|(.* )?({_THING}|account|serial|roll) (number|num|index|#)"
)
# These also name measurements, such as an air quality index, so the values must look the part too.
_COUNTER_NAME = re.compile(rf"(.* )?(index|idx|number|num|code|#)|{_THING}|observation|example|instance|serial|s ?no?")
_NO_NAME = re.compile(r"(column )?\d+")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?i)(?:[a-z]+,? )?(?:\d{{1,4}}[-/. ]+(?:\d{{1,2}}|{_MONTH})[-/., ]+\d{{1,4}}"
    rf"|{_MONTH}[- ](?:\d{{1,2}}(?:st|nd|rd|th)?,? )?\d{{2,4}}|\d{{4}}[-/][01]\d|\d{{1,2}}:\d\d)(?:[T ,:].*)?"
)


def unhelpful_columns(table: pd.DataFrame, target: str | None) -> dict[str, str]:
    """The columns that are left out by default, each with what it seems to hold."""
    found = {}
    for position, (name, column) in enumerate(table.head(_SAMPLE_ROWS).items()):
        values, words = column.dropna(), name_words(str(name))
        if name != target and len(values) >= 2:
            is_number = kind_of(values) == "number"
            if reason := _judge_numbers(values, words, position) if is_number else _judge_texts(values, words):
                found[str(name)] = reason
    return found if len(found) < len(table.columns) - 1 else {}


def _judge_texts(values: pd.Series, name: str) -> str | None:
    distinct = values.nunique()
    mostly_distinct = distinct > 0.8 * len(values)
    if values.str.fullmatch(_DATE).mean() > 0.9:
        return "dates"
    if distinct == len(values) >= 4 and values.str.replace(r"\d+$", "", regex=True).nunique() == 1:
        return "ids"  # D1, D2, …
    is_named = _ID_NAME.fullmatch(name) or _COUNTER_NAME.fullmatch(name)
    if (is_named and mostly_distinct) or distinct > max(15, min(len(values) / 2, 250)):
        return "free text" if values.str.contains(" ").mean() > 0.5 else "ids"
    return "free text" if mostly_distinct and values.str.count(" ").mean() >= 3 else None


def _judge_numbers(values: pd.Series, name: str, position: int) -> str | None:
    if (values % 1 != 0).any():
        return None
    is_id, is_counter, has_no_name = (each.fullmatch(name) for each in (_ID_NAME, _COUNTER_NAME, _NO_NAME))
    mostly_distinct, is_long = values.nunique() > 0.8 * len(values), len(values) >= 20
    counting = (values.diff().iloc[1:] == 1).mean()  # below 1 if the count starts again, or skips some
    if is_id or is_counter:
        counts = counting >= 0.75
    else:
        counts = bool(has_no_name) and values.iloc[0] in (0, 1) and counting > 0.9 and (is_long or position == 0)
    if counts:
        return "row numbers" if values.iloc[0] in (0, 1) else "ids"
    if is_id and mostly_distinct:
        return "ids"
    if values.between(19000101, 21001231).all() and (values // 100 % 100).between(1, 12).all():
        return "dates"
    may_be_codes = is_long and (is_counter or (has_no_name and position == 0))
    return "ids" if may_be_codes and mostly_distinct and values.min() >= 10_000 else None
