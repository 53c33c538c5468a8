"""Both models' answers for rows that have no label."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from plaviz.data.columns import Cells, as_kind
from plaviz.data.limits import MAX_CELLS
from plaviz.data.spelling import respelled
from plaviz.errors import InputError
from plaviz.experiment.result import Result
from plaviz.experiment.sources import UserTable, read_matching, read_options
from plaviz.learn.arithmetic import Floats, predicts_positive, scores
from plaviz.words import count_of


@dataclass(frozen=True, eq=False)
class Prediction:
    rows: pd.DataFrame
    X: Floats
    answers: dict[str, list[str | None]]  # by model; None for a row that the recipe drops
    scores: dict[str, Floats]
    notes: tuple[str, ...]

    def table(self) -> pd.DataFrame:
        answers = {f"{name.lower()} prediction": answers for name, answers in self.answers.items()}
        return self.rows.assign(**answers, **{f"{name.lower()} score": each for name, each in self.scores.items()})


def predict(result: Result, rows: pd.DataFrame, notes: tuple[str, ...] = ()) -> Prediction:
    plans, recipe = result.prepared.problem.plans, result.prepared.recipe
    if len(rows) * len(recipe.features) > MAX_CELLS:
        raise InputError(f"These rows are past the limit of {MAX_CELLS:,} cells after encoding. Use fewer.")
    used = pd.DataFrame({plan.column: as_kind(rows[plan.column], plan.kind) for plan in plans})
    known = result.prepared.problem.cells
    for name, levels in zip(known.names, known.levels, strict=True):
        if levels and result.settings.merge_labels:
            used[name] = respelled(used[name], like=pd.Series(levels))
    cells = Cells.of(used)
    X = recipe.transform(cells)
    dropped = used[[plan.column for plan in plans if plan.fill == "drop"]].isna().any(axis=1).to_numpy()
    if dropped.any():
        notes += (f"No answer for {count_of(int(dropped.sum()), 'row')}: the recipe drops rows with such gaps.",)
    answers, all_scores = {}, {}
    for name, model in result.models.items():
        is_positive = predicts_positive(X, model.unit_weights, result.settings.tie)
        labels = np.array([result.negative, result.positive, None], object)
        answers[name] = labels[np.where(dropped, 2, is_positive)].tolist()
        all_scores[name] = np.where(dropped, np.nan, scores(X, model.unit_weights) * result.training.trace.origin.unit)
    return Prediction(rows, X, answers, all_scores, (*notes, *recipe.notes_on_unseen(cells)))


def predict_file(result: Result, file: UserTable) -> Prediction:
    problem = result.prepared.problem
    every, used = list(problem.source.table.columns), set(problem.cells.names)
    layouts = [every, [name for name in every if name != problem.target], [name for name in every if name in used]]
    return predict(result, *read_matching(file, problem.source, layouts, read_options(result.settings)))
