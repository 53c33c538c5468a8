"""What a caller names or hands over, as settings and tables. The command reads its SOURCE here too."""

from io import IOBase
from os import PathLike
from os.path import exists
from typing import IO, Any, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from plaviz.data.datasets import DATASETS
from plaviz.data.reader import joined_files, load_bytes, normalise
from plaviz.data.reader.checks import check_shape
from plaviz.errors import InputError
from plaviz.experiment.sources import UserTable
from plaviz.links import link_parameters, read_link, read_settings_file
from plaviz.presets import PRESETS
from plaviz.settings import Settings

TableLike: TypeAlias = str | PathLike[str] | IO[Any] | pd.DataFrame | tuple[Any, Any]


def read_source(source: str) -> tuple[Settings, UserTable | None]:
    """A preset, a dataset, a settings file, a table or a link."""
    if source in PRESETS:
        return PRESETS[source].settings, None
    if source in DATASETS:
        return Settings(dataset=source), None
    if exists(source):
        content = load_bytes(source)
        is_json = content[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
        if is_json and (b'"plaviz_format"' in content or b'"settings"' in content[:200]):
            return read_settings_file(content), None
        return Settings(dataset="file"), UserTable(source, content)
    if ("?" in source and "=" in source) or source.startswith(("http://", "https://")):
        link = read_link(link_parameters(source))
        if link.complaints:
            raise InputError(f"In the link: {' '.join(link.complaints)}")
        return link.settings, None
    raise InputError(
        f"“{source}” is not a file, a link, a preset ({', '.join(PRESETS)}) or a dataset "
        f"({', '.join(name for name in DATASETS if name != 'file')})."
    )


def user_table(table: TableLike | None) -> UserTable | None:
    if table is None:
        return None
    if isinstance(table, np.ndarray | list):
        raise InputError(f"A table can't be a {type(table).__name__}. Give arrays as a pair: table=(X, y).")
    if isinstance(table, tuple) and len(table) == 2 and all(map(_is_file, table)):
        return UserTable("table", joined_files(*map(load_bytes, table)))
    if isinstance(table, tuple):
        return UserTable("table", _joined(table))
    return UserTable("table", normalise(table) if isinstance(table, pd.DataFrame) else load_bytes(table))


def _is_file(part: object) -> bool:
    return isinstance(part, str | PathLike | IOBase)


def _joined(pair: tuple[Any, ...]) -> pd.DataFrame:
    """X's columns, and y as the last. Their rows are matched by position."""
    if len(pair) != 2:
        raise InputError(f"Give arrays as a pair, (X, y), and not as {len(pair)} parts.")
    features, labels = as_frame(pair[0], "X"), as_frame(pair[1], "y")
    if labels.shape != (len(features), 1):
        raise InputError(f"y needs one label for each of X's {len(features):,} rows, but its shape is {labels.shape}.")
    target = labels.columns[0] if has_names(pair[1]) else "y"
    while target in features.columns:
        target += " (class)"
    features[target] = labels.iloc[:, 0]
    return features


def has_names(values: object) -> bool:
    """pandas numbers the columns that have no name."""
    if not isinstance(values, pd.DataFrame | pd.Series):
        return False
    return not isinstance(pd.DataFrame(values).columns, pd.RangeIndex)


def as_frame(values: Any, what: str) -> pd.DataFrame:
    """Rows of values, or one column of them, as a normalised table. Columns without names are x1, x2 and so on."""
    if sparse.issparse(values):  # a table's columns are imputed and scaled, which fills in the zeros
        check_shape(*values.shape)
        values = values.toarray()
    if not isinstance(values, pd.DataFrame | pd.Series):
        try:
            values = values if isinstance(values, np.ndarray) else np.array(values, object)
        except ValueError:  # arrays of different shapes
            values = np.array(None)
        is_ragged = values.ndim == 1 and values.dtype == object and not all(np.ndim(each) == 0 for each in values)
        if values.ndim not in (1, 2) or is_ragged:
            raise InputError(f"{what} must be a DataFrame, an array, or a list of rows of equal length.")
    frame = pd.DataFrame(values, copy=False)
    return normalise(frame if has_names(values) else frame.set_axis([f"x{k + 1}" for k in frame.columns], axis=1))
