"""Labels and categories that are probably one value, typed in several ways."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

import pandas as pd

from plaviz.data.reader import TEXT
from plaviz.words import exact


def plain(text: str) -> str:
    """What is left without case, spaces and a final full stop.

    >>> plain("Dark red."), plain("+1.0")
    ('darkred', '1')
    """
    with suppress(ValueError):
        return exact(float(text))
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def name_words(name: str) -> str:
    """
    >>> name_words("customerID"), name_words("Sample_No."), name_words("Case#")
    ('customer id', 'sample no', 'case #')
    """
    return " ".join(re.findall(r"[^\W_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).casefold()


def lookalikes(texts: Iterable[str]) -> tuple[tuple[str, ...], ...]:
    groups: dict[str, list[str]] = {}
    for text in texts:
        groups.setdefault(plain(text), []).append(text)
    return tuple(tuple(group) for group in groups.values() if len(group) > 1)


def respelled(column: pd.Series, like: pd.Series) -> pd.Series:
    """Each value in the spelling that is commonest in `like`, if it has one there."""
    usual = {plain(text): text for text in reversed(like.value_counts().index)}
    spellings = {text: usual.get(plain(text), text) for text in column.dropna().unique()}
    return column.map(spellings).astype(TEXT)
