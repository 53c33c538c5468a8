"""Both models' answers for a typed row, or for a file of rows without labels."""

import numpy as np
import pandas as pd
import streamlit as st

from plaviz.errors import InputError
from plaviz.experiment.prediction import predict, predict_file
from plaviz.experiment.result import Result
from plaviz.experiment.sources import UserTable
from plaviz.experiment.summary import first_rows
from plaviz.export.tables import to_csv
from plaviz.ui import table_view, text, uploads
from plaviz.ui.controls import closed_group
from plaviz.ui.details import bars_html
from plaviz.ui.state import Visit
from plaviz.ui.take_away import download
from plaviz.words import rounded


def show(visit: Visit, result: Result) -> None:
    with closed_group("Use the models on new rows", "use_model") as group:
        if group.open:
            for part in (_one_row, _many_rows):
                try:
                    part(visit, result)
                except InputError as error:
                    text.error(str(error))


def _one_row(visit: Visit, result: Result) -> None:
    cells = result.prepared.problem.cells
    example, config = {}, {}
    for j, (name, levels) in enumerate(zip(cells.names, cells.levels, strict=True)):
        value = cells.values[0, j]
        if levels is None:
            example[str(j)] = pd.Series([value])
            config[str(j)] = st.column_config.NumberColumn(name, format="%g")
        else:
            example[str(j)] = pd.Series([None if np.isnan(value) else levels[int(value)]], dtype="str")
            config[str(j)] = st.column_config.SelectboxColumn(name, options=levels)
    st.markdown("Type a row, in the columns' own units. An empty cell is filled by the recipe.")
    key = f"new_row_{hash((visit.settings.dataset, cells.names, cells.levels))}"
    typed = st.data_editor(pd.DataFrame(example), column_config=config, hide_index=True, placeholder="missing", key=key)
    prediction = predict(result, typed.set_axis(cells.names, axis=1))
    text.notes(prediction.notes)
    if prediction.answers["Pocket"][0] is None:
        return
    answers = [
        f"The {name.lower()} says “{answers[0]}”, with a score of {rounded(prediction.scores[name][0])}."
        for name, answers in prediction.answers.items()
    ]
    text.say(" ".join(answers) + " Each feature's share of the score is its weight times its value:")
    shares = {name: np.append(model.bias, model.weights * prediction.X[0]) for name, model in result.models.items()}
    st.html(bars_html(["bias", *result.features], shares))


def _many_rows(visit: Visit, result: Result) -> None:
    def keep(name: str, content: bytes) -> None:
        st.session_state.unlabelled = UserTable(name, content)

    uploads.file_box(visit, "Or upload rows without labels", "unlabelled", keep)
    if file := st.session_state.get("unlabelled"):
        st.text(file.name)
        prediction = visit.runner.stage(predict_file, result, file)
        text.notes(prediction.notes)
        table_view.grid(first_rows(prediction.table()), height=213)
        download("The predictions (CSV)", "plaviz-predictions.csv", lambda: to_csv(prediction.table()))
