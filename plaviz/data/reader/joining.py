"""From a file's chosen parts to one table, and a note that names what was used."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from plaviz.data.reader.checks import check_shape
from plaviz.data.reader.frames import layout_of
from plaviz.data.reader.layout import Layout, find_table
from plaviz.data.reader.messages import Remarks, quoted
from plaviz.data.reader.options import Header, ReadOptions
from plaviz.data.reader.pairs import with_classes
from plaviz.data.reader.parts import (
    Part,
    choose_classes,
    choose_features,
    likeliest_first,
    names_of,
    own_name,
    with_vectors_as_tables,
)
from plaviz.data.reader.result import Choice, UnusableParts
from plaviz.data.reader.rows import Rows
from plaviz.errors import InputError


def read_parts(
    given: list[Part], options: ReadOptions, remarks: Remarks, is_typed: bool
) -> tuple[Layout, Choice | None]:
    parts, classes = with_vectors_as_tables(given), None
    features, rest = choose_features(parts, options.sheet)
    try:
        classes = choose_classes(features, parts, rest)
        layout = _joined(features, classes, options, remarks, is_typed)
    except InputError as error:
        if len(parts) == 1:
            raise
        refusal = UnusableParts(f"{error} {(choice := _choice(features, classes, parts)).note}")
        refusal.choice = choice
        raise refusal from None
    return layout, _choice(features, classes, parts) if len(parts) > 1 else None


def _choice(features: Part, classes: Part | None, parts: Sequence[Part]) -> Choice:
    note = f"Read {quoted(features.name)}" + (f" with the classes in {quoted(classes.name)}." if classes else ".")
    if left := [part for part in parts if part not in (features, classes, *features.columns)]:
        note += f" Not used: {names_of(left)}. To use another, set the sheet."
    return Choice(
        features.name, classes.name if classes else None, tuple(part.name for part in likeliest_first(parts)), note
    )


def _joined(features: Part, classes: Part | None, options: ReadOptions, remarks: Remarks, is_typed: bool) -> Layout:
    if classes is None:
        return _layout(features, None, options, remarks, is_typed)
    rows = max(classes.shape or (), default=None)
    layout, name = _layout(features, rows, options, remarks, is_typed), own_name(classes)
    if not layout.header and not isinstance(features.content, Rows):
        columns = {f"x{number}": column for number, column in enumerate(layout.columns.values(), 1)}
        layout, name = replace(layout, columns=columns), "y"

    def of_classes(header: Header) -> Layout:
        return _layout(classes, len(layout), ReadOptions(header=header), Remarks(), is_typed)

    return with_classes(layout, of_classes, quoted(classes.name), name)


def _layout(part: Part, rows: int | None, options: ReadOptions, remarks: Remarks, is_typed: bool) -> Layout:
    """Some courses keep an example in each column of an array, which the number of `rows` gives away."""
    if part.shape is None and isinstance(part.content, Rows):
        return find_table(part.content[part.content.lines > (options.skip_lines or 0)], options, remarks)
    if part.shape is None:
        return layout_of(part.content, is_typed)
    is_in_columns = part.shape[0] != rows == part.shape[-1]
    rows = part.size if part.is_vector else part.shape[-1 if is_in_columns else 0]
    check_shape(rows, part.size // rows)
    values = part.content.toarray() if hasattr(part.content, "toarray") else part.content
    if hasattr(values, "to_pandas") and values.ndim == 2 and values.dims[1] in values.coords and not is_in_columns:
        return layout_of(values.to_pandas(), is_typed=False)  # R's matrix with names
    if isinstance(values, pd.Categorical):
        return layout_of(pd.DataFrame({"": values}))
    if np.ma.isMaskedArray(values):
        values = np.array(values.tolist(), object)
    by_example = np.moveaxis(np.asarray(values), -1 if is_in_columns else 0, 0).reshape(rows, -1)
    # All of a matrix is text if one column is, so there its numbers have to be found.
    return layout_of(pd.DataFrame(by_example, columns=[""] * by_example.shape[1]), is_typed and part.is_vector)
