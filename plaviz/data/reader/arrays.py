"""The parts of MATLAB's and NumPy's files, and of any nest of lists and named values."""

import io
import struct
import zlib
from collections.abc import Callable
from functools import partial
from math import prod
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
import pandas as pd
from numpy.lib import format as npy

from plaviz.data.reader.checks import check_shape, check_unpacked
from plaviz.data.reader.parts import Part
from plaviz.errors import InputError

_MATLAB_HEADER, _COMPRESSED = 128, 15


def parts_of(value: Any, name: str = "") -> list[Part]:
    """A part inside another is named as in R: “set$x”."""
    if isinstance(value, np.ndarray) and value.dtype == object and value.ndim == 1 and np.ndim(value[:1].tolist()) > 2:
        value = list(value)  # a cell of matrices
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        return [Part(name or "records", None, partial(_of_records, value))]
    if isinstance(value, list) and value and all(isinstance(each, list) for each in value):
        shape = (len(value), max(map(len, value)))
        check_shape(max(shape), min(shape))
        kinds = [set(map(type, row)) for row in value[:2]]
        if kinds[0] == {str} and kinds[-1] & {int, float}:  # a header
            return parts_of(pd.DataFrame(value[1:], columns=value[0]), name)
        return [Part(name or "rows", shape, lambda: pd.DataFrame(value, columns=[""] * shape[1]))]
    if isinstance(value, list) and all(np.isscalar(each) or each is None for each in value):
        value = np.array(value, object)
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value, 1)
        return [part for key, each in items for part in parts_of(each, f"{name}${key}" if name else str(key))]
    is_table = isinstance(value, pd.DataFrame)
    return [Part(name or "table", None if is_table else getattr(value, "shape", ()), lambda: value)]


def _of_records(records: list[dict[str, Any]]) -> pd.DataFrame:
    def flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
        found = {f"{prefix}{key}": cell for key, cell in record.items() if not isinstance(cell, dict)}
        for key in [key for key, cell in record.items() if isinstance(cell, dict)]:
            found |= flat(record[key], f"{prefix}{key}.")
        return found

    rows = list(map(flat, records))
    check_shape(len(rows), len({name for row in rows for name in row}))
    return pd.DataFrame(rows)


def in_matlab(content: bytes) -> list[Part]:
    from scipy.io import loadmat, whosmat

    def load(name: str, **options: bool) -> Any:
        return loadmat(io.BytesIO(content), variable_names=[name], **options)[name]

    if content.startswith(b"MATLAB"):
        check_unpacked(_unpacked_size(content))
    parts = []
    for name, shape, kind in whosmat(io.BytesIO(content)):
        if kind in ("struct", "cell", "char"):
            parts += parts_of(load(name, simplify_cells=True), name)
        else:
            parts.append(Part(name, () if kind in ("object", "function", "opaque") else shape, partial(load, name)))
    return parts


def _unpacked_size(content: bytes) -> int:
    """Each variable begins with its kind and its size, also inside its compression. SciPy tells only shapes."""
    tag, place, total = struct.Struct("<II" if content[126:128] == b"IM" else ">II"), _MATLAB_HEADER, 0
    while place + tag.size <= len(content):
        kind, size = tag.unpack_from(content, place)
        start, place = place + tag.size, place + tag.size + size
        if kind == _COMPRESSED:
            _, size = tag.unpack(zlib.decompressobj().decompress(content[start : start + 1_000], tag.size))
        total += size
    return total


def in_npy(content: bytes) -> list[Part]:
    return [_array("array", lambda: io.BytesIO(content))]


def in_npz(content: bytes) -> list[Part]:
    archive = ZipFile(io.BytesIO(content))
    check_shape(0, len(archive.infolist()))  # each array would be a column at least
    check_unpacked(sum(member.file_size for member in archive.infolist()))
    parts = {name: _array(name.removesuffix(".npy"), partial(archive.open, name)) for name in archive.namelist()}
    if {"format.npy", "shape.npy", "data.npy"} <= parts.keys():  # SciPy's sparse matrix
        from scipy.sparse import load_npz

        return [Part("matrix", tuple(parts["shape.npy"].content.tolist()), lambda: load_npz(io.BytesIO(content)))]
    return list(parts.values())


def _array(name: str, open_file: Callable[[], IO[bytes]]) -> Part:
    file = open_file()
    shape, _, kind = (npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0)(file)
    check_unpacked(prod(shape) * kind.itemsize)

    def load() -> Any:
        if kind.hasobject:
            raise InputError(f"“{name}” holds pickled Python objects, which could run code. Save the table as CSV.")
        array = npy.read_array(open_file(), allow_pickle=False)
        array = array.astype(array.dtype.newbyteorder("="), copy=False)
        return pd.DataFrame(array.ravel()) if kind.names else array

    return Part(name, None if kind.names else tuple(shape), load)
