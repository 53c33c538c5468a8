"""Typed tables, from a file or from a caller. Numbers stay numbers, and text stays text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from plaviz.data.limits import MAX_MAGNITUDE
from plaviz.data.reader.checks import check_shape, check_unpacked, column_names
from plaviz.data.reader.columns import read_columns
from plaviz.data.reader.layout import Layout
from plaviz.data.reader.messages import Remarks, quoted
from plaviz.data.reader.options import ReadOptions
from plaviz.data.reader.rows import RawColumn
from plaviz.errors import InputError

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}


def normalise(table: pd.DataFrame) -> pd.DataFrame:
    """A caller's table as files are read: a RangeIndex, text names, and float64 or str columns with NaN for gaps."""
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"The table must be a pandas DataFrame, not {type(table).__name__}.")
    check_shape(*table.shape)
    if (numbers := plain_numbers(table)) is not None:
        return numbers
    return read_columns(layout_of(table), None, ReadOptions(missing=()), Remarks())[0]


def plain_numbers(table: pd.DataFrame) -> pd.DataFrame | None:
    """A table of numbers alone needs no look at each column, unless one is too large."""
    if table.empty or not all(isinstance(dtype, np.dtype) and dtype.kind in "fiu" for dtype in table.dtypes.tolist()):
        return None
    values = np.array(table.to_numpy(), float, order="F")
    if max(np.fmax.reduce(values, None), -np.fmin.reduce(values, None)) > MAX_MAGNITUDE:
        return None
    return pd.DataFrame(values, columns=column_names(dict(enumerate(map(_name, table.columns.tolist())))), copy=False)


def layout_of(table: pd.DataFrame, is_typed: bool = True) -> Layout:
    """Unless it `is_typed`, its text may be numbers, as in JSON."""
    check_shape(*table.shape)
    if table.empty:
        raise InputError("The table is empty: it has no rows or no columns.")
    flat = [each for label, column in table.items() for each in _flattened(_name(label), column)]
    check_shape(len(table), len(flat))
    layout, lines, size = Layout({}, header=any(name for name, _ in flat)), np.arange(1, len(table) + 1), 0
    for name, (_, column) in zip(column_names(dict(enumerate(name for name, _ in flat))), flat, strict=True):
        column = column.dt.total_seconds() if column.dtype.kind == "m" else column
        is_factor, kind = isinstance(column.dtype, pd.CategoricalDtype), pd.api.types.infer_dtype(column)
        if kind == "complex":
            raise InputError(f"Column {quoted(name)} holds complex numbers. Keep their real parts, or drop it.")
        if kind in _NUMBERS:
            layout.columns[name] = RawColumn(_numbers(name, column), lines)
            continue
        if _lengths_of_lists(column):
            layout = replace(layout, unused=(*layout.unused, name))
            column = column.map(str, na_action="ignore")
        codes, values = (column.cat.codes, column.cat.categories) if is_factor else _distinct(column)
        texts = pc.utf8_trim_whitespace(_texts(values))
        codes = pa.array(np.asarray(codes), mask=np.asarray(codes) < 0)
        check_unpacked(size := size + (pc.sum(pc.binary_length(texts).take(codes)).as_py() or 0))
        layout.columns[name] = RawColumn(texts.take(codes).cast(pa.string()), lines)
        if is_typed:
            layout.kinds[name] = "category"
        if is_factor:
            layout.orders[name] = tuple(texts.to_pylist())
    return layout


def _name(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return (
        " ".join(str(part) for part in parts if isinstance(part, str) or pd.isna(part) is not True)
        .replace("\u00a0", " ")
        .strip()
    )


def _lengths_of_lists(column: pd.Series) -> set[int]:
    """The lengths of the column's cells, if those are lists of numbers."""
    cells = column.dropna() if column.dtype == object else ()
    if not (len(cells) and all(isinstance(cell, list | np.ndarray) for cell in cells)):
        return set()
    return set(map(len, cells)) if pd.api.types.infer_dtype(max(cells, key=len)) in _NUMBERS else set()


def _flattened(name: str, column: pd.Series) -> Iterator[tuple[str, pd.Series]]:
    """Lists of numbers, all of one length, make a column for each place."""
    if len(lengths := _lengths_of_lists(column)) != 1 or not (length := lengths.pop()):
        yield name, column
        return
    check_shape(len(column), length)
    values = np.full((len(column), length), np.nan)
    values[column.notna()] = column.dropna().tolist()
    for place in range(length):
        yield f"{name} {place + 1}" if name and length > 1 else name, pd.Series(values[:, place])


def _numbers(name: str, column: pd.Series) -> pa.Array:
    try:
        is_whole = column.dtype.kind in "iu"  # a long id keeps its digits, should it be made a category
        return pa.array(column if is_whole else column.to_numpy(float, na_value=np.nan), from_pandas=True)
    except OverflowError as error:
        raise InputError(f"Column {quoted(name)} has a number that is too large. Correct it.") from error


def _distinct(column: pd.Series) -> tuple[Any, pd.Index]:
    """Each cell's place among the values. A text that is stored once may stand in every row."""
    is_plain = column.dtype != object or pd.api.types.infer_dtype(column) in ("string", "bytes")
    return pd.factorize(column if is_plain else column.map(str, na_action="ignore"))


def _texts(values: pd.Index) -> pa.Array:
    if values.inferred_type == "bytes":
        values = values.str.decode("utf-8", "replace")
    return pa.array(values.astype(str).tolist(), pa.string())
