"""The parts of the Evaluate page."""

from functools import partial

import streamlit as st

from plaviz.data.datasets import DATASETS
from plaviz.experiment.evaluation import Evaluation, evaluate
from plaviz.experiment.narration import learning_rate_note
from plaviz.experiment.sweep import Sweep, sweep, what_can_vary
from plaviz.figures.evaluation import convergence_histogram, fold_scores, mean_curves, sweep_figure, updates_and_bound
from plaviz.learn.models import MODELS, settings_read_by
from plaviz.settings import Settings, names_in
from plaviz.ui import text
from plaviz.ui.charts import chart
from plaviz.ui.controls import checkbox, closed_group, select
from plaviz.ui.setting_controls import control
from plaviz.ui.state import Visitor

_MEASURES = {"accuracy": "Accuracy", "balanced_accuracy": "Balanced accuracy"}


def controls(visitor: Visitor) -> None:
    settings = visitor.settings
    with st.container(horizontal=True, vertical_alignment="bottom"):
        control(visitor, "folds", on_change=lambda folds: visitor.change(folds=_skip_one(visitor, folds)), width=130)
        control(visitor, "repeats", width=130)
        control(visitor, "vary", options=list(dict.fromkeys([*_worth_varying(settings), settings.vary])), width=190)
        if settings.vary == "nothing":
            measure_control(visitor)
        with (popover := closed_group(st.popover, "Baselines", "baselines")):
            if popover.open:
                _baselines(visitor)
        if DATASETS[settings.dataset].is_generated:
            control(visitor, "redraw")


def _worth_varying(settings: Settings) -> list[str]:
    read = settings_read_by(settings.models)
    return [name for name in what_can_vary(settings) if name in read or name not in names_in("training")]


def _baselines(visitor: Visitor) -> None:
    def tick(name: str, is_ticked: bool) -> None:
        others = [each for each in visitor.settings.baselines if each != name]
        visitor.change(baselines=[*others, name] if is_ticked else others)

    st.caption("Evaluated after your chosen models, for comparison.")
    for name, learner in MODELS.items():
        if name not in visitor.settings.models:
            is_ticked = name in visitor.settings.baselines
            checkbox(visitor, f"baseline {name}", is_ticked, partial(tick, name), label=learner.title)


def measure_control(visitor: Visitor) -> None:
    explanation = "Balanced accuracy counts all classes alike, however rare one is."
    look = {"label": "Plot", "title_of": _MEASURES.__getitem__, "help": explanation, "width": 185}
    select(visitor, "measure", list(_MEASURES), _measure(visitor), visitor.draft("measure"), is_step=False, **look)


def _measure(visitor: Visitor) -> str:
    return visitor.drafts.get("measure", "accuracy")


def _skip_one(visitor: Visitor, folds: int) -> int:
    """There is no cross-validation with one fold, so the stepper goes from 2 to 0 and back."""
    return folds if folds != 1 else 0 if visitor.settings.folds == 2 else 2 if visitor.settings.folds == 0 else 1


def compute(visitor: Visitor) -> Evaluation:
    runner, settings = visitor.runner, visitor.settings
    return visitor.jobs.result("evaluation", lambda progress: evaluate(runner, settings, progress), is_long=True)


def compute_sweep(visitor: Visitor) -> Sweep:
    runner, settings = visitor.runner, visitor.settings
    return visitor.jobs.result("sweep", lambda progress: sweep(runner, settings, progress), is_long=True)


def scores(visitor: Visitor, evaluation: Evaluation) -> None:
    text.sentence(evaluation.sentence(), "scores")
    chart(fold_scores(evaluation, _measure(visitor)), "fold_scores", 400, evaluation.sentence())
    st.caption(evaluation.caveat())
    text.notes(evaluation.notes)
    text.table(evaluation.summary())


def course_of_training(evaluation: Evaluation) -> None:
    if not evaluation.leader:
        return
    text.sentence(finding := evaluation.convergence_sentence(), "convergence")
    if len(evaluation.updates_to_converge()) > 1:
        chart(convergence_histogram(evaluation), "convergence", 400, f"Histogram of the updates. {finding}")
    chart(
        mean_curves(evaluation), "mean_curves", 340, f"Error trend, as the mean over the runs. {evaluation.sentence()}"
    )


def vary_one_thing(visitor: Visitor) -> None:
    settings, found = visitor.settings, compute_sweep(visitor)
    if found.has_convergence:
        text.sentence(finding := found.bound_sentence(), "bound")
        chart(updates_and_bound(found), "bound", 400, finding)
    text.sentence(finding := found.sentence(settings.models), "sweep")
    chart(sweep_figure(found, settings.models), "sweep", 440, finding)
    st.caption("Each point is the mean over all folds and repeats.")
    idle = learning_rate_note(settings) if settings.vary == "eta" else None
    text.notes(filter(None, [idle, *found.notes]))
