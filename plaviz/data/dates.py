"""Dates as people write them. As a feature, a date is its number of days since 1970."""

import pandas as pd

from plaviz.errors import InputError

_SAMPLE_ROWS = 2_000
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?i)(?:[a-z]+,? )?(?:\d{{1,4}}[-/. ]+(?:\d{{1,2}}|{_MONTH})[-/., ]+\d{{1,4}}"
    rf"|{_MONTH}[- ](?:\d{{1,2}}(?:st|nd|rd|th)?,? )?\d{{2,4}}|\d{{4}}[-/][01]\d|\d{{1,2}}:\d\d)(?:[T ,:].*)?"
)
_DAY_AND_MONTH = r"^(?:[A-Za-z]+,? )?(\d{1,2})([-/. ])+(\d{1,2})[-/. ]"


def are_dates(texts: pd.Series) -> bool:
    sample = texts.head(_SAMPLE_ROWS).dropna()
    return len(sample) > 0 and bool(sample.str.fullmatch(_DATE).mean() > 0.9)


def as_days(texts: pd.Series, like: pd.Series | None = None) -> pd.Series:
    """NaN where there is no date. Whether the day or the month comes first is told by these, and by those `like` them.

    >>> as_days(pd.Series(["1970-01-03", "2.1.1970 12:00", "Feb 1, 1970"])).tolist()
    [2.0, 1.5, 31.0]
    """
    distinct = pd.Series(texts.dropna().unique(), dtype=object)
    is_day_first = _is_day_first(distinct if like is None else pd.concat([distinct, like.dropna()]), str(texts.name))
    whole = distinct.str.replace(r"^(?=\d{1,2}:\d\d)", "1970-01-01 ", regex=True)  # a time of day
    times = pd.to_datetime(whole, format="ISO8601", utc=True, errors="coerce")
    days = (times - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
    for has_day_first, others in whole[times.isna()].groupby(is_day_first & whole.str.match(_DAY_AND_MONTH)):
        times = pd.to_datetime(others, format="mixed", dayfirst=bool(has_day_first), utc=True, errors="coerce")
        days[others.index] = (times - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
    return texts.astype(object).map(dict(zip(distinct, days, strict=True))).astype(float)


def _is_day_first(texts: pd.Series, name: str) -> bool:
    found = texts.astype(object).str.extract(_DAY_AND_MONTH).dropna()
    first, second = found[0].astype(int), found[2].astype(int)
    is_day_first, is_month_first = (first > 12).any(), (second > 12).any()
    if is_day_first != is_month_first:
        return bool(is_day_first)
    if not is_day_first and ((found[1] == ".") | (first == second)).all():
        return True
    raise InputError(
        f"In “{name}”, a date such as “{texts.iloc[0]}” could have the day or the month first. Write dates as "
        "2024-12-31, or make the column a category."
    )
