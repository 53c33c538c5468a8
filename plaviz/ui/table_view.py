"""The Data page's views of the table: how it was read, what it holds, and what the recipe made of it."""

from contextlib import suppress
from typing import get_args

import streamlit as st

from plaviz.data.columns import kind_of
from plaviz.data.datasets import DATASETS
from plaviz.data.plan import ColumnChoice
from plaviz.data.reader import Kind, Reading
from plaviz.errors import InputError
from plaviz.experiment import narration, summary
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.experiment.scores import score_table
from plaviz.figures.table import MAX_MATRIX_COLUMNS, before_and_after, scatter_matrix
from plaviz.settings import option_title
from plaviz.ui import text, uploads
from plaviz.ui.charts import chart
from plaviz.ui.controls import control, labelled, select
from plaviz.ui.state import Visit
from plaviz.words import count_of


def own_table(visit: Visit) -> None:
    """The reader's decisions, each of which can be overridden. They stay in view when reading fails."""
    if visit.settings.dataset != "file" or visit.runner.file is None:
        return
    with st.expander("Another table, or a test file"):
        uploads.table_boxes(visit)
        uploads.test_file_box(visit)
    st.text(visit.runner.file.name)
    reading = None
    with suppress(InputError):
        reading = visit.runner.source(visit.settings).reading
    _reading_controls(visit, reading)
    if reading:
        decisions, target_kind = st.columns([14.4, 2.6])
        with decisions:
            text.say(narration.how_it_was_read(reading) + " The other columns' kinds are in the recipe below.")
        with target_kind, suppress(InputError):
            _target_kind(visit)
        for warning in visit.runner.source(visit.settings).warnings[:10]:
            text.warning(warning)


def _target_kind(visit: Visit) -> None:
    settings, target = visit.settings, visit.runner.target(visit.settings)

    def choose(kind: Kind) -> None:
        visit.use(visit.settings.with_choice(ColumnChoice(target, kind=kind)).change(threshold=None))

    kind = kind_of(visit.runner.source(settings).table[target])
    explanation = "In a number column, a word is read as a missing label."
    look = {"label": "Target's kind", "format_func": str.capitalize, "help": explanation}
    select(visit, "target_kind", get_args(Kind), kind, choose, **look)


def _reading_controls(visit: Visit, reading: Reading | None) -> None:
    decided = {}
    if reading:
        decided = {
            "separator": reading.separator,
            "header": "yes" if reading.header else "no",
            "decimal": reading.decimal,
        }
    places = st.columns([3, 3, 3, 3, 2.4, 2.6], vertical_alignment="bottom")
    for place, name in zip(places, ("separator", "header", "decimal"), strict=False):
        found = decided.get(name) if getattr(visit.settings, name) == "auto" else None
        titles = {"auto": f"Auto: {found}" if found else "Automatic"}
        with place:
            # A select box keeps its old text for an option, so a new decision needs a new widget.
            control(
                visit,
                name,
                f"{name}_{found}",
                format_func=lambda option, own=titles: own.get(option, option_title("separator", option)),
            )
    with places[3]:
        control(visit, "missing")
    with places[4]:
        control(visit, "skip_lines", placeholder=f"Auto: {reading.skip_lines}" if reading else "Auto")
    with places[5]:
        if reading and reading.sheets:
            select(
                visit, "sheet", reading.sheets, reading.sheet, lambda new: visit.change(sheet=new), **labelled("sheet")
            )
        elif visit.settings.sheet:
            control(visit, "sheet", "sheet_name")
        else:
            control(visit, "encoding", placeholder=f"Auto: {reading.encoding}" if reading else "Auto")


def first_rows(visit: Visit) -> None:
    source, dataset = visit.runner.source(visit.settings), DATASETS[visit.settings.dataset]
    (rows, columns), missing = (
        source.table.shape,
        summary.column_summary(visit.runner, visit.settings)["missing"].sum(),
    )
    if visit.settings.dataset != "file":
        shape = f"{count_of(rows, 'row')}, {count_of(columns, 'column')}, {count_of(int(missing), 'missing cell')}"
        text.sentence(f"{dataset.title}: {shape}.")
        st.caption(dataset.credit)
    if visit.settings.dataset != "points":  # those have a grid of their own
        text.grid(summary.first_rows(source.table), height=178)


def recipe_effect(visit: Visit, run: Run) -> None:
    prepared = run.data
    scores, picker = st.columns([5, 2], vertical_alignment="bottom")
    with scores:
        text.table(score_table(run))
    names = prepared.problem.cells.names
    first_number = next((plan.column for plan in prepared.problem.plans if plan.kind == "number"), names[0])
    column = visit.drafts["column"] if visit.drafts.get("column") in names else first_number
    with picker:
        explanation = "The charts show it before and after the recipe."
        select(visit, "column", names, column, visit.draft("column"), label="Column to look at", help=explanation)
    text.notes(note for note in run.notes if note not in prepared.problem.source.warnings[:10])
    for place, title, figure in zip(
        st.columns(2), ("Before", "After"), before_and_after(prepared, column), strict=True
    ):
        with place:
            st.markdown(f"**{title} the recipe**")
            if figure:
                chart(figure, title, 250, f"{column}, {title.lower()} preprocessing")
    st.markdown(f"**The {count_of(len(run.data.features), 'feature')} that training sees**, in the first training rows")
    text.grid(summary.first_features(prepared), height=213, digits=6)


def statistics(visit: Visit, prepared: Prepared) -> None:
    text.table(summary.class_balance(prepared), "Class balance")
    columns = summary.column_summary(visit.runner, visit.settings)
    text.table(columns.set_index("column"))
    if numbers := summary.number_columns(prepared, MAX_MATRIX_COLUMNS):
        chart(
            scatter_matrix(prepared, numbers),
            "matrix",
            160 + 150 * (len(numbers) - 1),
            "Each pair of number columns, by class",
        )
