"""The Limits page's two answers: the margin of separable rows, and the fewest errors of the others."""

import numpy as np
import pandas as pd
import streamlit as st

from plaviz.experiment import limits
from plaviz.experiment.result import Result
from plaviz.figures.limits import best_line_picture, error_bars
from plaviz.figures.view import make_view
from plaviz.learn.separability import FewestErrors, Separability
from plaviz.ui import text
from plaviz.ui.charts import chart
from plaviz.ui.controls import button
from plaviz.ui.state import Visit
from plaviz.ui.work import wait_for


def decide(visit: Visit, result: Result) -> Separability:
    arguments = result.prepared, visit.settings.fit_intercept
    return wait_for(lambda _: visit.runner.stage(limits.decide, *arguments), "Solving a linear program")


def margin(visit: Visit, result: Result, verdict: Separability) -> None:
    text.sentence(f"{limits.verdict_sentence(result, verdict)} {limits.bound_sentence(result, verdict)}")
    picture, numbers = st.columns([2, 1], vertical_alignment="center")
    with picture:
        name = "widest line" if verdict.widest else "a separating line"
        _picture(visit, result, name, np.append(verdict.bias or 0.0, np.asarray(verdict.weights)), verdict.margin)
    with numbers:
        figures = limits.bound_figures(result, verdict)
        text.table(pd.DataFrame({"": figures.values()}, index=list(figures)))
        rows = "with a 1 appended for the bias" if visit.settings.fit_intercept else "as they are"
        st.markdown(
            f"Take the rows' features, after scaling, {rows}. **R** is the length of the longest. **γ** is the most "
            "that weights of length 1 can score on the row nearest to their line. A narrow margin or far-out rows "
            "allow many updates."
        )


def fewest(visit: Visit, result: Result, verdict: Separability) -> None:
    best = _search(visit, result)
    answer = limits.verdict_sentence(result, verdict)
    text.sentence(f"{answer} {limits.fewest_sentence(result, best)}" if best else answer)
    if best is None:
        chart(error_bars(result, "", None), "error_bars", 200)
        st.markdown("With more than two features, finding the line with the fewest errors is hard, and may not finish.")
        label = f"Search for the best line, for up to {limits.SECONDS_TO_SEARCH} seconds"
        button(visit, label, lambda: visit.drafts.update(searched=visit.settings), type="primary")
        return
    name = "Best line" if best.proven else "Best found"
    picture, numbers = st.columns([2, 1], vertical_alignment="center")
    with picture:
        _picture(visit, result, name, np.append(best.bias, best.weights))
    with numbers:
        chart(error_bars(result, name, best.errors), "error_bars", 240)
        if best.errors < result.pocket.train_errors:
            st.markdown("The pocket can only keep a line that the perceptron passed through, and it missed this one.")


def _search(visit: Visit, result: Result) -> FewestErrors | None:
    if len(result.features) > 2 and visit.drafts.get("searched") != visit.settings:
        return None
    return wait_for(lambda _: visit.runner.remember("fewest errors", result.training, lambda: limits.search(result)))


def _picture(visit: Visit, result: Result, name: str, line: np.ndarray, gamma: float | None = None) -> None:
    view = visit.runner.stage(make_view, result.prepared, visit.settings.dataset)
    chart(best_line_picture(result, view, name, line, gamma), "best_line", 500)
    if caption := f"{view.caption} {view.sample_note}".strip():
        st.caption(caption)
