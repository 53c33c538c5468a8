"""Brings a caller's own DataFrame to the form in which files are read."""

import numpy as np
import pandas as pd

from plaviz.data.reader.checks import check_magnitude, check_shape, column_names
from plaviz.data.reader.messages import quoted
from plaviz.errors import InputError

# Text whose missing cells are NaN. Before pandas 3, "str" would write them as “nan”.
TEXT = "str" if int(pd.__version__.split(".")[0]) >= 3 else "string[pyarrow_numpy]"
NUMBER_TYPES = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}


def normalise(table: pd.DataFrame) -> pd.DataFrame:
    """A copy with a RangeIndex, text column names, and float64 or str columns with NaN for missing cells.

    The caller's types are trusted: text stays text, even if it looks like a number or a missing marker.
    """
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"The table must be a pandas DataFrame, not {type(table).__name__}.")
    check_shape(*table.shape)
    if table.empty:
        raise InputError("The table is empty: it has no rows or no columns.")
    names = column_names(dict(enumerate(map(_name, table.columns))))
    table = table.reset_index(drop=True)
    return pd.DataFrame({name: _column(name, table.iloc[:, index]) for index, name in enumerate(names)})


def _name(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return " ".join(str(part) for part in parts if pd.isna(part) is not True).replace("\u00a0", " ").strip()


def _column(name: str, column: pd.Series) -> pd.Series:
    present = column.dropna()
    if pd.api.types.is_complex_dtype(column):
        raise InputError(f"Column {quoted(name)} holds complex numbers. Keep their real parts, or drop it.")
    if pd.api.types.infer_dtype(present) not in NUMBER_TYPES:
        text = present.astype("str").astype(TEXT).str.strip()
        return text[text != ""].reindex(column.index)
    try:
        values = present.astype("float64").reindex(column.index).to_numpy(np.float64)
    except OverflowError as error:
        raise InputError(f"Column {quoted(name)} has a number that is too large. Correct it.") from error
    check_magnitude(name, values, lambda index: f"{values[index]:g} in row {index + 1}")
    return pd.Series(values)
