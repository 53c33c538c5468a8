"""Text on the page. Streamlit reads most text as Markdown, so users' text goes through here to stay text."""

import re
from collections.abc import Iterable

import streamlit as st

_MARKUP = re.compile(r"[\\`*\[\]<>$~@#|&]|:.|(?i:www\.)|--|(?<![^\W_])_|_(?![^\W_])")


def literal(words: str) -> str:
    """Put each word that Markdown would act on in a code span. Backslashes wouldn't stop an auto-link.

    >>> literal("“$a$” is body_mass")
    '` “$a$” ` is body_mass'
    """

    def protect(word: str) -> str:
        fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
        return f"{fence} {word} {fence}" if _MARKUP.search(word) else word

    return " ".join(map(protect, words.split()))


# Without an icon, Streamlit would take an emoji at the start of a user's text for one.
def error(message: str) -> None:
    st.error(literal(message), icon=":material/error:")


def warning(message: str) -> None:
    st.warning(literal(message), icon=":material/warning:")


def sentence(words: str, key: str = "") -> None:
    """A page's answer, in large type."""
    with st.container(key=f"sentence{key}"):
        st.markdown(literal(words))


def say(words: str) -> None:
    st.markdown(literal(words))


def notes(messages: Iterable[str]) -> None:
    if listed := list(map(literal, messages)):
        st.info("  \n".join(listed), icon=":material/info:")
