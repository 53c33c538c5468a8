"""The models' answers for rows that have no label."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from plaviz.data.columns import Cells, as_kind, kind_of, without_markers
from plaviz.data.plan import ColumnPlan
from plaviz.data.reader import Reading, read_row
from plaviz.data.spelling import respelled
from plaviz.experiment.matching import common_markers, read_matching, sheet_notes, with_empty_rows, with_markers_of
from plaviz.experiment.run import Run
from plaviz.experiment.scores import probabilities
from plaviz.experiment.sources import UserTable, read_options
from plaviz.learn.arithmetic import Examples, Floats, predicted_classes
from plaviz.words import count_of


@dataclass(frozen=True, eq=False)
class Prediction:
    rows: pd.DataFrame
    examples: Examples  # whose labels mean nothing
    answers: dict[str, list[str | None]]  # by model; None for an empty row, or one that preprocessing drops
    classes: tuple[str, ...]
    class_scores: dict[str, Floats]  # a line for each row of weights
    probabilities: dict[str, Floats]  # of the models that have them: a line for each class
    notes: tuple[str, ...]
    reading: Reading | None = None  # of the rows' file

    @property
    def X(self) -> Floats:
        return self.examples.X

    @property
    def scores(self) -> dict[str, Floats]:
        """Each model's scores. With many classes, they are those of the predicted class."""
        return {name: each.max(axis=0) for name, each in self.class_scores.items()}

    def table(self) -> pd.DataFrame:
        columns: dict[str, object] = {f"{name} prediction": answers for name, answers in self.answers.items()}
        columns |= {f"{name} score": each for name, each in self.scores.items()}
        for name, lines in self.probabilities.items():
            columns |= {f"{name} probability of {each}": line for each, line in zip(self.classes, lines, strict=True)}
        return self.rows.assign(**columns)


def predict(run: Run, rows: pd.DataFrame, notes: tuple[str, ...] = (), skips_empty: bool = False) -> Prediction:
    data, plans, table = run.data, run.data.problem.plans, run.data.problem.source.table
    markers, problem = common_markers(data.problem.source), data.problem
    read = {
        name: _cells_of(rows[name], plan, (*markers, *(run.settings.choice_for(name).missing or ())), table[name])
        for name, plan in problem.columns_read.items()
    }
    for formula in problem.formulas:
        values = formula.column_of({name: read[name].to_numpy() for name in formula.columns}, np.arange(len(rows)) + 1)
        read[formula.text] = pd.Series(values, rows.index)
    used = pd.DataFrame({plan.column: read[plan.column] for plan in plans})
    known = run.data.problem.cells
    for name, levels in zip(known.names, known.levels, strict=True):
        if levels and run.settings.merge_labels:
            used[name] = respelled(used[name], like=pd.Series(levels))
    cells = Cells.of(used)
    examples = Examples(data.transform(cells), np.zeros(len(rows)))
    dropped = used[[plan.column for plan in plans if plan.fill == "drop"]].isna().any(axis=1).to_numpy()
    if dropped.any():
        notes += (
            f"No answer for {count_of(int(dropped.sum()), 'row')}: preprocessing drops rows with those cells missing.",
        )
    dropped = dropped | (rows.isna().all(axis=1).to_numpy() & skips_empty)
    answers, all_scores, likelihoods = {}, {}, {}
    for name, learner in run.models.items():
        fit = run.training.fits[name]
        class_scores = fit.scores(examples)
        predicted = np.where(dropped, -1, predicted_classes(class_scores, fit.tie))
        answers[name] = np.array([*data.classes, None], object)[predicted].tolist()
        all_scores[name] = np.where(dropped, np.nan, class_scores * fit.unit)
        if learner.can_show("probability"):
            likelihoods[name] = np.where(dropped, np.nan, probabilities(learner, class_scores * fit.unit))
    notes += tuple(data.preprocessing.notes_on_unseen(cells))
    return Prediction(rows, examples, answers, data.classes, all_scores, likelihoods, notes)


def _cells_of(column: pd.Series, plan: ColumnPlan | None, markers: tuple[str, ...], like: pd.Series) -> pd.Series:
    """A marker may be a word among numbers, or a number that was typed in another spelling."""
    advice = "Write a number with a decimal point, such as 1.5, or leave it empty."
    kind = plan.kind if plan else "number"
    return without_markers(as_kind(without_markers(column, markers), kind, advice, like), markers)


def predict_typed(run: Run, cells: Mapping[str, str]) -> Prediction:
    """Predict one row, which is given as text for each column in use."""
    kinds = tuple((name, kind_of(run.data.problem.source.table[name])) for name in run.data.problem.columns_read)
    options = with_markers_of(run.data.problem.source, read_options(run.settings))
    return predict(run, *read_row(cells, replace(options, kinds=kinds, decimal="auto")))


def predict_file(run: Run, file: UserTable, sheet: str | None = None) -> Prediction:
    return run.derive(_predict_file, file, sheet)


def _predict_file(run: Run, file: UserTable, sheet: str | None) -> Prediction:
    problem = run.data.problem
    every, used = list(problem.source.table.columns), set(problem.columns_read)
    layouts = [every, [name for name in every if name != problem.target], [name for name in every if name in used]]
    options = replace(read_options(run.settings), sheet=sheet)
    rows = read_matching(file, problem.source, layouts, options, unused_as_text=True)
    prediction = predict(
        run, with_empty_rows(rows), (*sheet_notes("These rows", rows.reading), *rows.warnings), skips_empty=True
    )
    return replace(prediction, reading=rows.reading)
