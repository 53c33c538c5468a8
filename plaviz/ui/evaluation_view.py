"""The parts of the Evaluate page."""

import streamlit as st

from plaviz.experiment.evaluation import Evaluation, evaluate
from plaviz.experiment.story import why_eta_is_idle
from plaviz.experiment.sweep import sweep
from plaviz.export.tables import to_csv
from plaviz.figures.evaluation import convergence_histogram, fold_scores, mean_curves, sweep_figure
from plaviz.ui import text
from plaviz.ui.charts import chart
from plaviz.ui.controls import closed_group, control, row, select
from plaviz.ui.state import Visit
from plaviz.ui.take_away import download
from plaviz.ui.work import wait_for


def controls(visit: Visit) -> str:
    """Returns the measure to plot."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        control(visit, "folds", on_change=lambda folds: visit.change(folds=_skip_one(visit, folds)), width=150)
        control(visit, "repeats", width=150)
        titles = {"accuracy": "Accuracy", "balanced_accuracy": "Balanced accuracy"}
        explanation = "Balanced accuracy counts both classes alike, however rare one is."
        measure = visit.drafts.get("measure", "accuracy")
        look = {"label": "Plot", "format_func": titles.__getitem__, "help": explanation, "width": 200}
        select(visit, "measure", list(titles), measure, visit.draft("measure"), **look)
        with (popover := closed_group(visit, st.popover, "scikit-learn's perceptron", "sklearn")):
            if popover.open:
                row(visit, ["sklearn_penalty", "sklearn_class_weight"])
                row(visit, ["sklearn_alpha", "sklearn_l1_ratio", "sklearn_tol"])
                row(visit, ["sklearn_shuffle", "sklearn_early_stopping"])
    return measure


def _skip_one(visit: Visit, folds: int) -> int:
    """There is no cross-validation with one fold, so the stepper goes from 2 to 0 and back."""
    return folds if folds != 1 else 0 if visit.settings.folds == 2 else 2 if visit.settings.folds == 0 else 1


def compute(visit: Visit) -> Evaluation:
    runner, settings = visit.runner, visit.settings.change(vary="nothing")
    problem, notes = runner.problem(settings), runner.table_notes(settings)
    return runner.remember(
        "evaluation",
        (problem, settings),
        lambda: wait_for(lambda progress: evaluate(problem, settings, progress, notes)),
    )


def scores(evaluation: Evaluation, measure: str) -> None:
    picture, numbers = st.columns([6, 5], vertical_alignment="center")
    with picture:
        chart(fold_scores(evaluation, measure), "fold_scores", 370)
    with numbers:
        text.table(evaluation.summary())
        download("Every score (CSV)", "plaviz-evaluation.csv", lambda: to_csv(evaluation.table()))
    st.caption(evaluation.caveat())
    text.notes(evaluation.notes)


def course_of_training(evaluation: Evaluation) -> None:
    text.say(evaluation.convergence_sentence())
    places = st.columns([3, 2] if len(evaluation.updates_to_converge()) > 1 else 1)
    with places[0]:
        chart(mean_curves(evaluation), "mean_curves", 340)
    for place in places[1:]:
        with place:
            chart(convergence_histogram(evaluation), "convergence", 340)


def vary_one_thing(visit: Visit) -> None:
    control(visit, "vary", width=240)
    settings, problem = visit.settings, visit.runner.problem(visit.settings)
    if settings.vary == "nothing":
        return
    found = visit.runner.remember(
        "sweep", (problem, settings), lambda: wait_for(lambda progress: sweep(problem, settings, progress))
    )
    measures = [name for name in ("train_error", "test_error") if found.table[name].notna().any()]
    for place, measure in zip(st.columns(len(measures)), measures, strict=True):
        with place:
            chart(sweep_figure(found, measure), f"sweep_{measure}", 360)
    idle = why_eta_is_idle(settings) if settings.vary == "eta" else None
    text.notes(filter(None, [idle, "The budget of work stopped some runs early." * found.stopped_early]))
    st.caption("Each point is the mean over the same folds and repeats as above.")
    download("These errors (CSV)", "plaviz-sweep.csv", lambda: to_csv(found.table))
