"""How to read the weights: against which references, in the columns' own units, and with their standard errors."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from plaviz.experiment.coefficients import coefficients_of, picks_among_equal_fits, summary_table, tested_tables
from plaviz.experiment.run import Run
from plaviz.screens.blocks import Blocks, Caption, Cell, Cells, Row, Table, stacked
from plaviz.words import listed, quoted, rounded, short_number

_MAX_LINES = 100
_MIN_P = 1e-4
_ON_Z = (
    "z is the weight over its standard error. p is the chance of a z at least that far from 0, if the true weight is 0 "
    "and the model is right."
)


def references_note(run: Run) -> str:
    features, dummies = run.data.features, run.data.preprocessing.references
    firsts = [each.features[0] + 1 for each in run.data.train.categoricals if each.encoding == "one-hot"]
    sentences = []
    if dummies:
        opening = "The reference is" if len(dummies) == 1 else "The references are"
        sentences.append(f"{opening} {quoted([f'{column} = {name}' for column, name in dummies.items()])}.")
    by_fixed: dict[tuple[int, ...], list[str]] = {}
    for name in run.linear_models:
        if fixed := coefficients_of(run, name).fixed:
            by_fixed.setdefault(fixed, []).append(run.models[name].phrase)
        elif picks_among_equal_fits(run, name) and len(features) >= len(run.data.train):
            sentences.append(f"With so few examples, other weights would suit {run.models[name].phrase} equally well.")
    for fixed, phrases in by_fixed.items():
        references, others = (
            [features[j - 1] for j in fixed if (j in firsts) == is_first] for is_first in (True, False)
        )
        if references:
            sentences.append(f"For {listed(phrases)}, each category is given against {quoted(references)}.")
        if len(others) == 1:
            sentences.append(f"{quoted(others)} adds nothing to the features before it, so its weight is given as 0.")
        elif others:
            sentences.append(
                f"{quoted(others)} add nothing to the features before them, so their weights are given as 0."
            )
    without_reference = [run.models[name].phrase for name in run.linear_models if not coefficients_of(run, name).fixed]
    if firsts and without_reference:
        opening = f"For {listed(without_reference)}, of" if by_fixed else "Of"
        sentences.append(f"{opening} a column's categories, only the differences between their weights count.")
    return " ".join(sentences)


def tables(run: Run) -> Blocks:
    """For two classes: a table for each model that has standard errors, and one of the others' own units."""
    if len(run.data.classes) > 2:
        return ()
    tested = [name for name in run.linear_models if coefficients_of(run, name).covariance_root is not None]
    others = [name for name in run.linear_models if name not in tested]
    with_errors = {caption: table for name in tested for caption, table in tested_tables(run, name).items()}
    return stacked(
        Row(tuple((_with_errors(*each),) for each in with_errors.items())) if tested else None,
        Caption(_ON_Z) if tested else None,
        _own_units(run, others) if others and run.data.preprocessing.is_scaled else None,
    )


def _with_errors(caption: str, table: pd.DataFrame) -> Table:
    def text(column: str, value: float) -> str:
        if np.isnan(value):
            return ""
        if column == "p":
            return f"< {_MIN_P}" if value < _MIN_P else rounded(value, 3)
        return short_number(value)

    rows = tuple((str(feature), *map(text, table.columns, line)) for feature, line in table.head(_MAX_LINES).iterrows())
    head = ("", *(column.replace("_", " ") for column in table.columns))
    return Table(head, rows, _captioned(caption, len(table)), open_columns=1)


def _own_units(run: Run, names: Sequence[str]) -> Table | None:
    summaries = [summary_table(run, name).head(_MAX_LINES) for name in names]
    if "weight_in_own_units" not in summaries[0]:
        return None
    columns = [each["weight_in_own_units"] for each in summaries]
    rows = tuple(
        (str(feature), *map(short_number, line)) for feature, *line in zip(columns[0].index, *columns, strict=True)
    )
    head: Cells = ("", *(Cell(run.models[name].title, run.models[name].colour) for name in names))
    return Table(
        head, rows, _captioned("The same weights, for the columns in their own units", 1 + len(run.data.features))
    )


def _captioned(caption: str, lines: int) -> str:
    return caption if lines <= _MAX_LINES else f"{caption}. The first {_MAX_LINES} of {lines:,}"
