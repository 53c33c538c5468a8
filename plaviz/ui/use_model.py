"""The models' answers for a typed row, or for a file of rows without labels."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from plaviz.errors import InputError, fault_in
from plaviz.experiment.prediction import predict_file, predict_typed
from plaviz.experiment.run import Run
from plaviz.experiment.sources import UserTable
from plaviz.experiment.summary import first_rows
from plaviz.export.tables import to_csv
from plaviz.learn.models import MODELS
from plaviz.ui import text, uploads
from plaviz.ui.controls import button, closed_group, select, text_box
from plaviz.ui.details import bars_html
from plaviz.ui.export_menu import Order, download
from plaviz.ui.state import Visitor
from plaviz.ui.work import wait_for
from plaviz.words import exact, rounded

_MAX_TYPED_COLUMNS = 100


def show(visitor: Visitor, run: Run) -> None:
    with closed_group(st.expander, "Use the models on new rows", "use_model") as group:
        if group.open:
            for part in (_one_row, _many_rows):
                try:
                    part(visitor, run)
                except InputError as error:
                    text.error(str(error))


def _typed_row(visitor: Visitor, run: Run) -> dict[str, str]:
    """It starts as the table's first row."""
    cells, typed = run.data.problem.cells, {}
    st.markdown("Type a row, in the columns' own units. An empty cell is imputed.")
    with st.container(horizontal=True):
        for name, levels, first in zip(cells.names, cells.levels, cells.values[0], strict=True):
            key = f"new {visitor.settings.dataset} {'category' if levels else 'number'} {name}"
            look: dict[str, Any] = {"label": name, "is_step": False, "placeholder": "missing", "width": 170}
            if levels:
                value = visitor.drafts.get(key, None if np.isnan(first) else levels[int(first)])
                value = value if value in levels else None
                select(visitor, key, [*levels, ""], value or "", visitor.draft(key), title_of=_or_missing, **look)
                typed[name] = value or ""
            else:
                value = visitor.drafts.get(key, "" if np.isnan(first) else exact(first))
                text_box(visitor, key, value, visitor.draft(key), **look)
                typed[name] = value
    return typed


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
    said = [
        f"{MODELS[name].title}: “{answer}”, with a score of {rounded(prediction.scores[name][0])}."
        for name, answer in answers.items()
    ]
    text.say(" ".join(said) + " Each feature's share of the score is its weight times its value:")
    rows = {
        name: run.data.classes.index(answer) if len(run.data.classes) > 2 else 0 for name, answer in answers.items()
    }
    shares = {name: run.outcome(name).weights[row] * np.append(1.0, prediction.X[0]) for name, row in rows.items()}
    st.html(f'<div class="plaviz-scroll" tabindex="0">{bars_html(["bias", *run.data.features], shares)}</div>')


def _predictions(file: UserTable, sheet: str | None, order: Order) -> str | bytes:
    return to_csv(predict_file(order.run(), file, sheet).table())


def _use_sheet(visitor: Visitor, run: Run, file: UserTable, sheet: str) -> None:
    if fault := wait_for(lambda _: fault_in(predict_file, run, file, sheet), "Reading your rows"):
        visitor.refusals["unlabelled"] = fault
    else:
        visitor.refusals.clear()
        visitor.drafts["new rows' sheet"] = sheet


def _many_rows(visitor: Visitor, run: Run) -> None:
    uploads.file_box(visitor, "Upload rows without labels", "unlabelled", partial(uploads.use_new_rows, visitor))
    if file := visitor.new_rows:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(file.name)
            button(visitor, "Remove this file", lambda: setattr(visitor, "new_rows", None))
        sheet = visitor.drafts.get("new rows' sheet")
        prediction = wait_for(lambda _: predict_file(run, file, sheet), "Reading your rows")
        if (reading := prediction.reading) and len(reading.sheets) > 1:
            choose = partial(_use_sheet, visitor, run, file)
            select(
                visitor,
                "new_rows_sheet",
                reading.sheets,
                reading.sheet,
                choose,
                label="Sheet",
                width=260,
                is_step=False,
            )
        text.notes(prediction.notes)
        text.grid(first_rows(prediction.table()), height=213)
        download(visitor, "The predictions (CSV)", "plaviz-predictions.csv", partial(_predictions, file, sheet))
