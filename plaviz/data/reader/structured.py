"""Formats that know their own columns and types: Parquet, JSON and R's. Each is read by its library."""

import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from plaviz.data import limits
from plaviz.data.reader.checks import check_shape, check_size
from plaviz.errors import InputError

R_SIGNATURES = (b"RDX2\n", b"RDX3\n", b"RDA2\n", b"RDA3\n", b"X\n\0\0\0")


@dataclass(frozen=True)
class Held:
    """The tables in a file, by name and with the likeliest first. Each is loaded only if it is chosen."""

    tables: dict[str, Callable[[], pd.DataFrame]]
    has_names: bool = True  # of columns, by which another file could be matched


def in_parquet(content: bytes) -> Held:
    from pyarrow.parquet import ParquetFile

    file, batches, size = ParquetFile(io.BytesIO(content)), [], 0
    check_shape(file.metadata.num_rows, file.metadata.num_columns)
    declared = sum(file.metadata.row_group(k).total_byte_size for k in range(file.num_row_groups))
    check_size(declared, limits.MAX_UNPACKED_BYTES, "The file unpacks to more than")
    for batch in file.iter_batches(1_000):  # a text that is stored once may stand in every row
        check_size(size := size + batch.nbytes, limits.MAX_UNPACKED_BYTES, "The file unpacks to more than")
        batches.append(batch)
    return Held({"table": pa.Table.from_batches(batches, file.schema_arrow).to_pandas})


def in_json(text: str) -> Held:
    """A list of records or of rows, one record on each line, or an object that holds such lists or the columns."""
    try:
        found = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise InputError(f"The JSON has a fault in line {error.lineno}, at character {error.colno}.") from error
        check_shape(text.count("\n") - 1, 1)
        found = [json.loads(line) for line in text.split("\n") if line.strip()]
    parts = found if isinstance(found, dict) else {"records": found}
    if lists := {name: part for name, part in parts.items() if _holds_only(dict, part)}:
        return Held({name: lambda part=part: _of_records(part) for name, part in lists.items()})  # type: ignore[misc]
    if rows := next((part for part in parts.values() if _holds_only(list, part)), None):
        check_shape(len(rows), max(map(len, rows)))
        if set(parts) - {"records", "columns", "index", "data"}:
            raise InputError("The JSON holds several lists of different kinds. Save the table as records.")
        names = parts.get("columns")
        return Held({"rows": lambda: pd.DataFrame(rows, columns=names or [""] * len(rows[0]))}, bool(names))
    if isinstance(found, dict) and all(isinstance(part, list | dict) for part in parts.values()):
        return Held({"columns": lambda: pd.DataFrame(parts)})
    raise InputError("The JSON holds no table. Save the table as a list of records.")


def _holds_only(kind: type, part: object) -> bool:
    return isinstance(part, list) and bool(part) and all(isinstance(each, kind) for each in part)


def _of_records(records: list[dict[str, Any]]) -> pd.DataFrame:
    check_shape(len(records), len({name for record in records for name in record}))
    return pd.json_normalize(records)


def in_r_data(content: bytes) -> Held:
    """Its data frames and matrices. The package parses the file, and runs none of R's code."""
    from rdata import conversion, parser

    def within_the_limit(expand: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """R stores 1:n as three numbers, of which n is the first."""

        def checked(state: Any) -> Any:
            check_shape(int(state.value[0]), 1)
            return expand(state)

        return checked

    compact = {name: within_the_limit(each) for name, each in parser.DEFAULT_ALTREP_MAP.items() if b"compact" in name}
    extension = ".rds" if content.startswith(b"X") else ".rda"
    parsed = parser.parse_data(
        content, altrep_constructor_dict={**parser.DEFAULT_ALTREP_MAP, **compact}, extension=extension
    )
    classes = dict(conversion.DEFAULT_CLASS_MAP)
    classes |= dict.fromkeys(("tbl_df", "spec_tbl_df", "data.table"), classes["data.frame"])
    classes["Date"] = lambda days, _attributes: pd.to_datetime(days, unit="D")
    found = conversion.convert(parsed, classes, default_encoding="utf-8")
    parts = found if isinstance(found, dict) else {"table": found}
    tables = {str(name): part for name, part in parts.items() if getattr(part, "ndim", 0) == 2}
    if not tables:
        raise InputError("The R file holds no data frame. Save the table with saveRDS, or as CSV.")
    return Held({name: lambda part=part: _as_frame(part) for name, part in tables.items()})  # type: ignore[misc]


def _as_frame(table: Any) -> pd.DataFrame:
    if isinstance(table, np.ndarray):
        return pd.DataFrame(table, columns=[""] * table.shape[1])
    return table if isinstance(table, pd.DataFrame) else table.to_pandas()  # a matrix with names
