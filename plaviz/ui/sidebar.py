"""The controls that every page shares."""

from contextlib import suppress
from functools import partial

import streamlit as st

from plaviz.data.classes import REST, Labels, choose_classes
from plaviz.data.columns import kind_of
from plaviz.data.datasets import DATASETS
from plaviz.errors import InputError
from plaviz.presets import PRESETS
from plaviz.ui import recipe_grid
from plaviz.ui.changes import switch_target
from plaviz.ui.controls import closed_group, control, labelled, multiselect, row, select
from plaviz.ui.state import Visit
from plaviz.words import count_of

_RULES = ("order", "start", "tie", "check", "max_updates", "fit_intercept")


def show(visit: Visit) -> None:
    settings = visit.settings
    _preset(visit)
    control(visit, "dataset", on_change=visit.change_dataset)
    with st.container():
        if knobs := DATASETS[settings.dataset].knobs:
            row(visit, knobs[:2])
            for name in knobs[2:]:
                control(visit, name)
        with suppress(InputError):  # the page says what is wrong; the controls that still make sense stay
            _table_controls(visit)
    control(visit, "scale", on_change=lambda scale: recipe_grid.set_for_all(visit, "scale", scale))
    row(visit, ["eta", "epochs"])
    has_test_file = settings.dataset == "file" and visit.runner.test_file is not None
    share, seed = st.columns(2)
    with share:
        control(visit, "test_size", disabled=has_test_file)
    with seed:
        control(visit, "seed")
    control(visit, "stratify", disabled=has_test_file)
    with closed_group(visit, st.expander, "More rules", "more_rules") as group:
        if group.open:
            for name in _RULES:
                control(visit, name)
            control(visit, "start_weights", placeholder="bias, w1, w2, …")


def _preset(visit: Visit) -> None:
    preset = PRESETS[visit.link.preset]
    is_unchanged = visit.settings == preset.settings
    select(
        visit,
        "preset",
        list(PRESETS),
        visit.link.preset if is_unchanged else None,
        lambda name: visit.use_preset(name or visit.link.preset),
        label="Preset",
        format_func=lambda name: PRESETS[name].title,
        placeholder="Your own settings",
    )
    with st.container(key="notice"):  # of a fixed height, so that the controls below stay where they are
        st.caption(preset.notice if is_unchanged else f"Changed from “{preset.title}”.")


def _table_controls(visit: Visit) -> None:
    settings, runner = visit.settings, visit.runner
    table = runner.source(settings).table
    names = list(table.columns)
    if settings.dataset in ("file", "penguins") or settings.target or settings.threshold is not None:
        target = settings.target or runner.target(settings)
        select(visit, "target", names, target, partial(_choose_target, visit), **labelled("target"))
        column = table[runner.target(settings)]
        if settings.threshold is not None or (kind_of(column) == "number" and column.head(1000).nunique() > 2):
            control(visit, "threshold", placeholder="None")
    target = runner.target(settings)
    with suppress(InputError):
        _class_controls(visit, runner.labels(settings))
    candidates = [name for name in names if name != target]
    chosen = list(dict.fromkeys(settings.features or ()))
    # An empty box stands for the usual columns, which would be sixty tags on sonar.
    usual = len(candidates) - len(runner.left_out(settings))
    placeholder = (
        f"All: {count_of(usual, 'column')}" if usual == len(candidates) else f"{usual:,} of {len(candidates):,} columns"
    )
    multiselect(
        visit,
        "features",
        chosen,
        lambda features: visit.change(features=features or None),
        options=list(dict.fromkeys([*candidates, *chosen])),  # a column that is gone stays, to be taken out
        placeholder="None" if settings.features == () else placeholder,
        wrap=len(chosen) <= 6,
        **labelled("features"),
    )
    if settings.merge_labels or runner.labels(settings).lookalikes or runner.problem(settings).lookalikes:
        control(visit, "merge_labels")


def _choose_target(visit: Visit, name: str) -> None:
    visit.use(switch_target(visit.settings, name, visit.runner))


def _class_controls(visit: Visit, labels: Labels) -> None:
    positive = negative = None
    with suppress(InputError):
        classes = choose_classes(labels, visit.settings.positive, visit.settings.negative)
        positive, negative = classes.positive, classes.negative or REST

    def choose(new_positive: str | None, new_negative: str | None) -> None:
        if new_positive == new_negative:  # choosing the other side's class swaps the two
            new_positive, new_negative = negative, positive
        visit.change(
            positive=None if new_positive == REST else new_positive,
            negative=None if new_negative == REST else new_negative,
        )

    left, right = st.columns(2)
    with left:
        select(visit, "positive", labels.names, positive, lambda new: choose(new, negative), **labelled("positive"))
    with right:
        options = [*labels.names, REST] if len(labels.names) > 2 else labels.names
        select(visit, "negative", options, negative, lambda new: choose(positive, new), **labelled("negative"))
