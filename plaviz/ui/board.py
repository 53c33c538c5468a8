"""Step by step's board."""

from pathlib import Path

import streamlit as st

from plaviz.figures import board
from plaviz.figures.board import Shown
from plaviz.figures.step import losses
from plaviz.figures.view import view_of
from plaviz.ui import text
from plaviz.ui.charts import chart, described_chart
from plaviz.ui.rules import rules_text
from plaviz.words import short_number

_MAX_LINES = 300
_EXPLANATION = (Path(__file__).parent / "explanation.md").read_text(encoding="utf-8")


def show(shown: Shown) -> None:
    text.sentence(board.verdict(shown))
    for place, key, figure in zip(st.columns([9, 11]), ("score", "boundary"), board.pictures(shown), strict=True):
        with place:
            described_chart(figure, key)
    st.html(board.arithmetic_html(shown) + board.steps_html(shown, _MAX_LINES))
    kept, total = len(shown.sheet.steps), shown.sheet.total_steps
    cut = f" This page has the first {kept:,} of {total:,} steps; Compare has the whole run." * (kept < total)
    st.caption(view_of(shown.run, own_units=False).caption + cut)


def explanation(shown: Shown) -> None:
    if shown.has_two_classes and shown.is_revealed:
        st.subheader("What this example costs", anchor=False)
        margin = shown.step.y * shown.step.scores[0]
        chart(losses(margin), "losses", 320, f"The losses against y·s. This example's y·s is {short_number(margin)}.")
    if shown.has_two_classes and shown.run.settings.fit_intercept and shown.sheet.model == "perceptron":
        st.markdown(_EXPLANATION)
    else:
        st.subheader("Why this update?", anchor=False)
        st.markdown(rules_text([shown.sheet.model], shown.run.settings, shown.has_two_classes))
