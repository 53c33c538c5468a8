"""Dates as people write them. As a feature, a date is its number of days since 1970."""

import re

import numpy as np
import pandas as pd

from plaviz.errors import InputError

_SAMPLE_ROWS, _SAMPLE_DATES = 2_000, 200
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?i)(?:[a-z]+,? )?(?:\d{{1,4}}[-/. ]+(?:\d{{1,2}}|{_MONTH})[-/., ]+\d{{1,4}}"
    rf"|{_MONTH}[- ](?:\d{{1,2}}(?:st|nd|rd|th)?,? )?\d{{2,4}}|\d{{4}}[-/][01]\d|\d{{1,2}}:\d\d"
    rf"|[01]?\d/(?:19|20)\d\d|\d{{1,2}}{_MONTH}\d{{4}})(?:[T ,:].*)?"
)
TIME = r"(\d{1,2}):(\d\d)(?::(\d\d))?"
_SHORT_YEAR = rf"(?i)^(\d{{1,2}}[-/. ]+(?:\d{{1,2}}|{_MONTH})[-/. ]+|{_MONTH}-)(\d\d)(?![\d:])"
_LAST_SHORT_YEAR = 49  # as in spreadsheets, 49 is 2049 and 50 is 1950
_DAY_AND_MONTH = r"^(?:[A-Za-z]+,? )?(\d{1,2})([-/. ])+(\d{1,2})[-/. ]"


def are_dates(texts: pd.Series) -> bool:
    sample = texts.iloc[:_SAMPLE_ROWS].dropna().iloc[:_SAMPLE_DATES]
    has_digits = any(map(str.isdigit, "".join(map(str, sample.tolist()))))  # the pattern takes a millisecond to compile
    return has_digits and bool(sample.str.fullmatch(_DATE).mean() > 0.9)


def as_days(texts: pd.Series, like: pd.Series | None = None) -> pd.Series:
    """NaN where there is no date. Whether the day or the month comes first is told by these, or by those `like` them.

    >>> as_days(pd.Series(["1970-01-03", "2.1.1970 12:00", "Feb 1, 1970"])).tolist()
    [2.0, 1.5, 31.0]
    """
    distinct = pd.Series(texts.dropna().unique(), dtype=object)
    is_day_first = _is_day_first(distinct if like is None else like.dropna(), str(texts.name))
    whole = distinct.str.replace(_SHORT_YEAR, _with_its_century, regex=True)
    whole = whole.str.replace(rf"(?i)^({_MONTH} \d\d)$", r"\1 2000", regex=True)  # without a year: a leap year
    hours = distinct.str.extract(f"^{TIME}$").astype(float).fillna({2: 0}) @ [1, 1 / 60, 1 / 3600]
    days = (hours / 24).fillna(_days(whole, "ISO8601"))
    for has_day_first, others in whole[days.isna()].groupby(is_day_first & whole.str.match(_DAY_AND_MONTH)):
        days[others.index] = _days(others, "mixed", bool(has_day_first))
    return texts.astype(object).map(dict(zip(distinct, days, strict=True))).astype(float)


def _with_its_century(date: re.Match[str]) -> str:
    return f"{date[1]}{20 if int(date[2]) <= _LAST_SHORT_YEAR else 19}{date[2]}"


def _days(texts: pd.Series, form: str, is_day_first: bool = False) -> pd.Series:
    times = pd.to_datetime(texts, format=form, dayfirst=is_day_first, utc=True, errors="coerce")
    return (times.dt.tz_localize(None).dt.as_unit("s") - np.datetime64(0, "s")).dt.total_seconds() / 86_400


def _is_day_first(texts: pd.Series, name: str) -> bool:
    found = texts.astype(object).str.extract(_DAY_AND_MONTH).dropna()
    first, second = found[0].astype(int), found[2].astype(int)
    is_day_first, is_month_first = (first > 12).any(), (second > 12).any()
    short = texts.astype(object).str.extract(r"^(\d\d)-\d\d-([0-3]\d)$").dropna()
    may_be_year_first = short[0].nunique() < short[1].nunique()  # as 21-08-15 may
    if is_day_first != is_month_first and not may_be_year_first:
        return bool(is_day_first)
    if not (is_day_first or may_be_year_first) and ((found[1] == ".") | (first == second)).all():
        return True
    raise InputError(
        f"In “{name}”, a date such as “{texts.iloc[0]}” could be read in more than one order. Write dates as "
        "2024-12-31, or make the column a category."
    )
