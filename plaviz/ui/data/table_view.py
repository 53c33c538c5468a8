"""What the table is, and the details that wait until they are asked for."""

import html
from contextlib import suppress

import streamlit as st

from plaviz.data.datasets import DATASETS
from plaviz.data.problem import Problem, Source
from plaviz.errors import InputError, fault_in
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.figures.style import class_colour
from plaviz.figures.table import MAX_MATRIX_COLUMNS, scatter_matrix
from plaviz.screens import table_summary
from plaviz.screens.blocks import Chart, Table
from plaviz.screens.data import column_charts
from plaviz.screens.pictures import COLUMN
from plaviz.ui.data.reading_view import MAX_WARNINGS
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import components, text
from plaviz.ui.widgets.controls import closed_group
from plaviz.ui.widgets.screens import show_blocks
from plaviz.words import count_of, listed


def introduction(visitor: Visitor) -> None:
    """The table's size and classes, or why it can't be read."""
    components.style("app/data.css")
    runner, settings, dataset = visitor.runner, visitor.settings, DATASETS[visitor.settings.dataset]
    files = [file.name for file in (runner.file, runner.test_file) if file and settings.dataset == "file"]
    shape, legend = fault_in(runner.source, settings), ""
    with suppress(InputError):  # the page says further down what is wrong
        source = runner.source(settings)
        counts = *source.table.shape, runner.cache.call(Source.count_all_missing, source)
        shape = ", ".join(map(count_of, counts, ("row", "column", "missing cell"))) + "."
        legend = _legend(runner.problem(settings), {} if settings.target else dataset.meanings)
    text.sentence(f"{listed(files) or dataset.title}: {shape}", key="_table")
    st.html(f'<div class="plaviz-classes">{legend}</div>')


def column_in_view(visitor: Visitor) -> None:
    """A link or a scene may be about one column."""
    runner, settings, picture = visitor.runner, visitor.settings, visitor.view.picture
    with st.container(), suppress(InputError):
        if picture.startswith(COLUMN) and (column := picture.removeprefix(COLUMN)) in runner.columns(settings):
            show_blocks("column_in_view", column_charts(runner.prepared(settings), column))


def _legend(problem: Problem, meanings: dict[str, str]) -> str:
    entries = [f"<span>The models predict “{html.escape(problem.target)}”:</span>"]
    for k in problem.listed_classes:
        name = problem.classes[k]
        words = f"“{name}” means {meanings[name]}" if name in meanings else name
        side = f" (class {'+1' if k else '−1'})" if len(problem.classes) == 2 else ""
        entries.append(f'<span><i style="background:{class_colour(k)}"></i>{html.escape(words)}{side}</span>')
    return " ".join(entries)


def details(visitor: Visitor, run: Run | None) -> None:
    """Show the table's details. Without a run, only those that need no more than the table."""
    source = visitor.runner.source(visitor.settings)
    with st.container():
        text.notes(note for note in (run.notes if run else ()) if note not in source.warnings[:MAX_WARNINGS])
    with closed_group(st.expander, "The table's first rows", "first_rows") as group:
        if group.open:
            show_blocks("rows", table_summary.grid(rows := table_summary.first_rows(source.table)))
            _say_if_cut(rows.shape[1], source)
    with closed_group(st.expander, "Statistics of each column", "column_statistics") as group:
        if group.open:
            statistics = table_summary.column_summary(visitor.runner, visitor.settings)
            show_blocks("statistics", Table.of(statistics.set_index("column")))
            _say_if_cut(len(statistics), source)
    with st.container():
        if run:
            _details_of_examples(visitor, run.data)
    if visitor.settings.dataset not in ("file", "points"):
        st.caption(DATASETS[visitor.settings.dataset].credit)


def _say_if_cut(columns: int, source: Source) -> None:
    if columns < source.table.shape[1]:
        st.caption(f"The first {columns:,} of {source.table.shape[1]:,} columns.")


def _details_of_examples(visitor: Visitor, data: Prepared) -> None:
    with closed_group(st.expander, "The features that training sees", "first_features") as group:
        if group.open:
            st.markdown(f"Training sees {count_of(len(data.features), 'feature')}. These are its first examples.")
            show_blocks("feature_values", table_summary.grid(table_summary.first_features(data), digits=6))
    with closed_group(st.expander, "Class balance", "class_balance") as group:
        if group.open:
            show_blocks("balance", Table.of(table_summary.class_balance(data)))
    with closed_group(st.expander, "Scatter matrix", "scatter_matrix") as group:
        if group.open and (numbers := table_summary.number_columns(data, MAX_MATRIX_COLUMNS)):
            height = 160 + 150 * (len(numbers) - 1)
            show_blocks("matrix", Chart(scatter_matrix(data, numbers), "Each pair of number columns, by class", height))
        elif group.open:
            st.markdown(
                f"It needs 2 to {MAX_MATRIX_COLUMNS} number columns. Choose them under Features in the sidebar."
            )
