"""The parts of the formats that know their own columns: Parquet, JSON, Stata's and R's. Each is read by its library."""

import io
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from plaviz.data.reader.arrays import parts_of
from plaviz.data.reader.checks import check_shape, check_unpacked
from plaviz.data.reader.parts import Part
from plaviz.errors import InputError

_NO_SPACE = re.compile(r"\S")


def in_parquet(content: bytes) -> list[Part]:
    from pyarrow.parquet import ParquetFile

    declared = ParquetFile(pa.BufferReader(content))
    groups = [declared.metadata.row_group(k) for k in range(declared.num_row_groups)]
    chunks = [group.column(j) for group in groups for j in range(group.num_columns)]
    check_shape(declared.metadata.num_rows, declared.metadata.num_columns)
    check_unpacked(sum(max(chunk.total_uncompressed_size, 8 * chunk.num_values) for chunk in chunks))
    # A text that is stored once may stand in every row. It stays so until the size of them all is known.
    stored_once = {
        chunk.path_in_schema for chunk in chunks if chunk.physical_type == "BYTE_ARRAY" and chunk.has_dictionary_page
    }
    table = ParquetFile(pa.BufferReader(content), read_dictionary=list(stored_once)).read()
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    frame, factors = table.to_pandas(), [f.name for f in declared.schema_arrow if pa.types.is_dictionary(f.type)]
    for name in frame.select_dtypes("category").columns.difference(factors):
        frame[name] = frame[name].astype(object)
    return parts_of(frame.reset_index() if any(frame.index.names) else frame)  # pandas keeps a column as the index


def in_stata(content: bytes) -> list[Part]:
    """A column's codes give way to their labels if all have one."""
    table = pd.read_stata(io.BytesIO(content), convert_categoricals=False)
    with suppress(ValueError):  # two codes have one label
        for name, column in pd.read_stata(io.BytesIO(content)).select_dtypes("category").items():
            table[name] = column if column.cat.categories.inferred_type == "string" else table[name]
    return parts_of(table)


def in_json(text: str) -> list[Part]:
    """The parts of a text that has one JSON value, or a record on each line."""
    found, place, decoder = [], 0, json.JSONDecoder()
    try:
        while start := _NO_SPACE.search(text, place):
            value, place = decoder.raw_decode(text, start.start())
            found.append(value)
            check_shape(len(found), 1)
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON has a fault in line {error.lineno}, at character {error.colno}. Correct that, and remove any "
            "lines around the JSON."
        ) from error
    whole = found[0] if len(found) == 1 else found
    return parts_of(_as_table(whole) if isinstance(whole, dict) else whole)


def _as_table(named: dict[str, Any]) -> Any:
    """If it is one, as pandas writes them: names and rows, columns, or records by the rows' names."""
    if {"columns", "data"} <= named.keys():
        check_shape(len(named["data"]), len(named["columns"]))
        names = [each["name"] if isinstance(each, dict) else each for each in named["columns"]]
        others = {key: each for key, each in named.items() if key not in ("columns", "index")}
        return others | {"data": pd.DataFrame(named["data"], columns=names)}
    inner = [list(each.values()) if isinstance(each, dict) else each for each in named.values()]
    if not all(isinstance(each, list) and not any(isinstance(cell, list | dict) for cell in each) for each in inner):
        return named
    if not all(isinstance(each, dict) for each in named.values()):
        return pd.DataFrame(named) if len(set(map(len, inner))) == 1 else named
    keys = {key for each in named.values() for key in each}
    has_mixed_kinds = any(len({isinstance(cell, str) for cell in each if cell is not None}) > 1 for each in inner)
    # A column is of one kind. Failing that, the rows are what is numbered, or else what there is more of.
    is_outer_numbered, is_inner_numbered = (all(map(str.isdigit, names)) for names in (named, keys))
    if has_mixed_kinds or (is_outer_numbered, len(named)) > (is_inner_numbered, len(keys)):
        return list(named.values())
    check_shape(len(keys), len(named))
    return pd.DataFrame(named)


def in_r_data(content: bytes) -> list[Part]:
    """The package parses the file, and runs none of R's code."""
    from rdata import conversion, parser

    extension, lengths = ".rds" if content.startswith(b"X") else ".rda", []

    def measure(state: Any) -> Any:
        """R stores 1:n as three numbers, of which n is the first."""
        lengths.append(int(state.value[0]))
        check_shape(lengths[-1], 1)
        return state.info, state.value

    compact = {name: measure for name in parser.DEFAULT_ALTREP_MAP if b"compact" in name}
    parsed = parser.parse_data(
        content, altrep_constructor_dict={**parser.DEFAULT_ALTREP_MAP, **compact}, extension=extension
    )
    check_unpacked(8 * sum(lengths))
    parsed = parser.parse_data(content, extension=extension) if lengths else parsed
    return parts_of(conversion.convert(parsed, _EveryClass(), default_encoding="utf-8"))


class _EveryClass(dict[str | bytes, Any]):
    """The package warns of each class that has no constructor."""

    def get(self, *_: Any) -> Any:
        return _construct


def _construct(value: Any, attributes: Mapping[str, Any]) -> Any:
    from rdata.conversion import DEFAULT_CLASS_MAP

    classes = set(attributes["class"])
    if "data.frame" in classes:  # `scale` leaves a matrix as a column
        columns = {
            name: list(np.asarray(each)) if getattr(each, "ndim", 1) == 2 else each for name, each in value.items()
        }
        return DEFAULT_CLASS_MAP["data.frame"](columns, attributes)
    if "factor" in classes:
        return pd.Categorical.from_codes(np.ma.filled(value, 0) - 1, attributes["levels"])
    if classes & {"Date", "POSIXct"}:
        return pd.to_datetime(
            np.ma.filled(value.astype(float), np.nan), unit="D" if "Date" in classes else "s"
        ).to_numpy()
    return value
