"""The models' answers for a typed row, or for a file of rows without labels."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from plaviz.errors import InputError, fault_in
from plaviz.experiment.prediction import Prediction, predict_file, predict_typed
from plaviz.experiment.run import Run
from plaviz.experiment.sources import UserTable
from plaviz.export.tables import to_csv
from plaviz.learn.models import MODELS
from plaviz.screens.learned import bars
from plaviz.screens.table_summary import first_rows, grid
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import text, uploads
from plaviz.ui.widgets.controls import button, closed_group, select, text_box
from plaviz.ui.widgets.downloads import DownloadRequest, download
from plaviz.ui.widgets.screens import show_blocks
from plaviz.words import exact, short_number

_MAX_TYPED_COLUMNS = 100


def show(visitor: Visitor) -> None:
    if visitor.is_secret:
        return
    with closed_group(st.expander, "Use the models on new rows", "use_model") as group:
        if group.open:
            for part in (_one_row, _many_rows):
                try:
                    part(visitor, visitor.run())
                except InputError as error:
                    text.error(str(error))


def _typed_row(visitor: Visitor, run: Run) -> dict[str, str]:
    """It starts as the table's first row."""
    problem, typed = run.data.problem, {}
    cells = problem.cells
    st.markdown("Type a row, in the columns' own units. An empty cell is imputed.")
    with st.container(horizontal=True):
        for name, plan in problem.columns_read.items():
            levels = cells.levels[cells.names.index(name)] if plan else None
            first = cells.values[0, cells.names.index(name)] if levels else np.nan
            key = f"new {visitor.settings.dataset} {'category' if levels else 'number'} {name}"
            look: dict[str, Any] = {"label": name, "is_step": False, "placeholder": "missing", "width": 170}
            value: str | None
            if levels and plan and plan.encode == "words":
                typed[name] = visitor.drafts.typed_row.get(key, "" if np.isnan(first) else levels[int(first)])
                text_box(visitor, key, typed[name], partial(_keep_typed, visitor, key), **look | {"width": 600})
            elif levels:
                value = visitor.drafts.typed_row.get(key, None if np.isnan(first) else levels[int(first)])
                value = value if value in levels else None
                select(
                    visitor,
                    key,
                    [*levels, ""],
                    value or "",
                    partial(_keep_typed, visitor, key),
                    title_of=_or_missing,
                    **look,
                )
                typed[name] = value or ""
            else:
                written = problem.source.table[name].iloc[problem.source_rows[0]]  # it may be a date
                if not isinstance(written, str):
                    written = "" if pd.isna(written) else exact(written)
                value = visitor.drafts.typed_row.get(key, written)
                text_box(visitor, key, value, partial(_keep_typed, visitor, key), **look)
                typed[name] = value
    return typed


def _keep_typed(visitor: Visitor, key: str, text: str) -> None:
    visitor.drafts.typed_row[key] = text


def _or_missing(category: str) -> str:
    return category or "(missing)"


def _one_row(visitor: Visitor, run: Run) -> None:
    if len(run.data.problem.plans) > _MAX_TYPED_COLUMNS:
        return
    prediction = predict_typed(run, _typed_row(visitor, run))
    text.notes(prediction.notes)
    answers = {name: found[0] for name, found in prediction.answers.items() if found[0] is not None}
    if not answers:
        return
    said, shares = [], {}
    for name, answer in answers.items():
        k, fit = run.data.classes.index(answer), run.training.fits[name]
        told = f"{MODELS[name].title}: “{answer}”, with a score of {short_number(prediction.scores[name][0])}"
        if name in prediction.probabilities:
            told += f" and a probability of {prediction.probabilities[name][k, 0]:.1%}"
        said.append(f"{told}.")
        weights = run.outcome(name).weights[k if len(run.data.classes) > 2 else 0]
        shares[name] = weights * np.append(1.0, fit.features_of(prediction.X)[0])
    text.say(" ".join(said) + " Each feature's share of the score is its weight times its value:")
    words = {feature.name for feature in run.data.preprocessing.features if feature.word}
    absent = {
        name for name, value in zip(run.data.features, prediction.X[0], strict=True) if name in words and not value
    }
    tables = []
    for names in run.models_by_features:
        features = np.array(["bias", *run.features_of(names[0])], object)
        is_shown = np.array([True, *(feature not in absent for feature in features[1:])])
        tables.append(bars(list(features[is_shown]), {MODELS[name]: shares[name][is_shown] for name in names}))
    show_blocks("shares", *tables)


def _predictions(file: UserTable, sheet: str | None, order: DownloadRequest) -> str | bytes:
    return to_csv(predict_file(order.run(), file, sheet).table())


def _use_sheet(visitor: Visitor, run: Run, file: UserTable, sheet: str) -> None:
    if fault := fault_in(predict_file, run, file, sheet):
        visitor.refusals["unlabelled"] = fault
    else:
        visitor.refusals.clear()
        visitor.drafts.new_rows_sheets[visitor.settings.dataset] = sheet


def _remove(visitor: Visitor, dataset: str) -> None:
    visitor.new_rows.pop(dataset, None)


def _with_short_scores(prediction: Prediction) -> pd.DataFrame:
    """The file has all their digits."""
    table = first_rows(prediction.table())
    for name in table.columns[len(prediction.rows.columns) :]:
        if table[name].dtype == float:
            table[name] = table[name].map(short_number, na_action="ignore")
    return table


def _many_rows(visitor: Visitor, run: Run) -> None:
    uploads.file_box(visitor, "Upload rows without labels", "unlabelled", partial(uploads.use_new_rows, visitor))
    dataset = visitor.settings.dataset
    if file := visitor.new_rows.get(dataset):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(file.name)
            button(visitor, "Remove this file", partial(_remove, visitor, dataset))
        sheet = visitor.drafts.new_rows_sheets.get(dataset)
        prediction = predict_file(run, file, sheet)
        if parts := prediction.reading and prediction.reading.parts:
            choose = partial(_use_sheet, visitor, run, file)
            select(
                visitor, "new_rows_sheet", parts.names, parts.features, choose, label="Sheet", width=260, is_step=False
            )
        text.notes(prediction.notes)
        show_blocks("predictions", grid(_with_short_scores(prediction)))
        download(visitor, "The predictions (CSV)", "plaviz-predictions.csv", partial(_predictions, file, sheet))
