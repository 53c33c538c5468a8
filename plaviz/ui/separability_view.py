"""The Separability page's two answers: the margin of separable examples, and the fewest errors on others."""

from functools import partial
from itertools import combinations

import streamlit as st

from plaviz.experiment import separability
from plaviz.experiment.run import Run
from plaviz.experiment.separability import Answer
from plaviz.figures.separability import classifier_picture, error_bars, separator_picture
from plaviz.figures.style import Spec
from plaviz.figures.view import view_of
from plaviz.ui import text
from plaviz.ui.charts import chart
from plaviz.ui.controls import button
from plaviz.ui.state import Visitor


def offer_pairs(visitor: Visitor, classes: tuple[str, ...]) -> None:
    text.sentence(f"Separability is a question about two classes, and this run has {len(classes)}. Choose a pair:")
    with st.container(horizontal=True):
        for number, (first, second) in enumerate(combinations(classes, 2)):
            choose = partial(visitor.change, multiclass="off", positive=first, negative=second)
            button(visitor, f"{first} against {second}", choose, key=f"pair {number}", is_step=True)


def decide(visitor: Visitor, run: Run) -> Answer:
    return visitor.jobs.result("separability", partial(separability.decide, run), "Solving a linear program")


def margin(run: Run, answer: Answer) -> None:
    verdict = answer.verdict
    text.sentence(
        finding := f"{separability.verdict_sentence(run, verdict)} {separability.bound_sentence(run, verdict)}"
    )
    picture, numbers = st.columns([5, 3], vertical_alignment="center")
    with picture:
        _picture(run, separator_picture(run, answer), finding)
    with numbers:
        text.table(separability.bound_table(run, answer))
        bias = (
            " The proof of the bound treats the bias as one more weight, on a feature that is always 1. So its **γ** "
            "is measured with the bias inside the norm: it is never larger, and may belong to another boundary."
        )
        st.markdown(
            "The **margin** is the distance from the boundary to the nearest example, after preprocessing."
            + (bias if run.settings.fit_intercept else " Without a bias, it is the bound's **γ**.")
            + " **R** is the length of the longest example. A narrow margin or far-out examples allow many updates."
        )


def fewest(visitor: Visitor, run: Run, answer: Answer) -> None:
    verdict = separability.verdict_sentence(run, answer.verdict)
    if len(run.data.features) > 2 and visitor.drafts.get("searched") != run.id:
        text.sentence(verdict)
        chart(error_bars(run, None), "error_bars", 200, f"The perceptron's and the pocket's errors. {verdict}")
        st.markdown(
            "With more than two features, finding the classifier with the fewest errors is hard, and may not finish."
        )
        label, run_id = f"Search for the optimal classifier, for up to {separability.SECONDS_TO_SEARCH} seconds", run.id
        button(visitor, label, lambda: visitor.drafts.update(searched=run_id), type="primary")
        return
    best = visitor.jobs.result("search", partial(separability.search, run), "Searching")
    text.sentence(finding := f"{verdict} {separability.fewest_sentence(run, best)}")
    picture, numbers = st.columns([2, 1], vertical_alignment="center")
    with picture:
        _picture(run, classifier_picture(run, best), finding)
    with numbers:
        chart(error_bars(run, best), "error_bars", 240, separability.fewest_sentence(run, best))
        if not run.settings.fit_intercept:
            st.markdown("This classifier has a bias, which the perceptron and the pocket don't learn in this run.")
        elif best.errors < run.outcome("pocket").train_errors:
            st.markdown(
                "The pocket can only keep weights that it checked on the perceptron's way. These weren't among them."
            )


def _picture(run: Run, figure: Spec, finding: str) -> None:
    chart(figure, "classifier", 520, finding)
    if caption := view_of(run).caption:
        st.caption(caption)
