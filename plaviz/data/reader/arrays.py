"""MATLAB's and NumPy's files. They hold bare arrays, so the features have to be paired with their classes."""

import io
import re
from collections.abc import Callable, Mapping
from functools import partial
from math import prod
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
import pandas as pd
from numpy.lib import format as npy
from numpy.typing import NDArray

from plaviz.data import limits
from plaviz.data.reader.checks import check_shape, check_size
from plaviz.data.reader.structured import Held
from plaviz.errors import InputError

Shape = tuple[int, ...]
_OF_CLASSES = re.compile(r"(?i)(^|_)y|y$|label|target|class")
_HELD_OUT = re.compile(r"(?i)test|val|dev|cv")
_NOT_NUMBERS = ("struct", "cell", "char", "object", "function", "opaque", "unknown")


def in_matlab(content: bytes) -> Held:
    from scipy.io import loadmat, whosmat

    def load(name: str) -> NDArray[Any]:
        array = loadmat(io.BytesIO(content), variable_names=[name])[name]
        return array.toarray() if hasattr(array, "toarray") else array

    return _paired(
        {name: shape for name, shape, kind in whosmat(io.BytesIO(content)) if kind not in _NOT_NUMBERS}, load
    )


def in_npy(content: bytes) -> Held:
    return _paired(
        {"array": _shape_of(io.BytesIO(content))}, lambda _: np.load(io.BytesIO(content), allow_pickle=False)
    )


def in_npz(archive: ZipFile) -> Held:
    shapes = {name.removesuffix(".npy"): _shape_of(archive.open(name)) for name in archive.namelist()}
    return _paired(shapes, lambda name: npy.read_array(archive.open(f"{name}.npy"), allow_pickle=False))


def _shape_of(file: IO[bytes]) -> Shape:
    shape, _, kind = (npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0)(file)
    if kind.hasobject:
        raise InputError("The file holds pickled Python objects, which could run code. Save the table as CSV.")
    check_size(prod(shape) * kind.itemsize, limits.MAX_UNPACKED_BYTES, "The file unpacks to more than")
    return tuple(shape)


def _paired(shapes: Mapping[str, Shape], load: Callable[[str], NDArray[Any]]) -> Held:
    """Each array of features with its classes; those that are named as held out come last."""
    vectors = [name for name, shape in shapes.items() if prod(shape) == max(shape, default=0) > 0]
    features = [name for name, shape in shapes.items() if name not in vectors and prod(shape) > 1]
    features = features or [name for name in vectors if not _OF_CLASSES.search(name)] or vectors
    if not features:
        raise InputError("The file holds no array of numbers. Save the features as X and the classes as y.")
    tables: dict[str, Callable[[], pd.DataFrame]] = {}
    for name in sorted(features, key=lambda name: bool(_HELD_OUT.search(name))):
        fitting = [
            each for each in vectors if each != name and prod(shapes[each]) in (shapes[name][0], shapes[name][-1])
        ]
        for classes in _likeliest(name, fitting, prod(shapes[name]) if name in vectors else shapes[name][0], shapes):
            tables[f"{name} with {classes}"] = partial(_table, load, shapes, name, classes)
        if not any(each.startswith(f"{name} with ") for each in tables):
            tables[name] = partial(_table, load, shapes, name, None)
    return Held(tables, has_names=False)


def _likeliest(features: str, fitting: list[str], rows: int, shapes: Mapping[str, Shape]) -> list[str]:
    """Xval goes with yval. A vector that fits only the columns may be their names, unless it is called y."""
    partner = re.sub("x", "y", features.casefold(), count=1)
    named = [each for each in fitting if each.casefold() == partner] or list(filter(_OF_CLASSES.search, fitting))
    return named or [each for each in fitting if prod(shapes[each]) == rows]


def _table(
    load: Callable[[str], NDArray[Any]], shapes: Mapping[str, Shape], features: str, classes: str | None
) -> pd.DataFrame:
    shape = shapes[features]
    rows = prod(shapes[classes]) if classes else prod(shape) if prod(shape) == max(shape) == shape[0] else shape[0]
    check_shape(rows, prod(shape) // max(rows, 1) + bool(classes))
    X = _native(load(features))
    if X.dtype.names:
        table = pd.DataFrame(X)
    else:
        by_example = X if shape[0] == rows else np.moveaxis(X, -1, 0)  # some courses keep an example in each column
        X = by_example.reshape(rows, -1)
        table = pd.DataFrame(X, columns=[f"x{j + 1}" if classes else "" for j in range(X.shape[1])])
    return table.assign(y=_native(load(classes)).ravel()) if classes else table


def _native(array: NDArray[Any]) -> NDArray[Any]:
    return array.astype(array.dtype.newbyteorder("="), copy=False)
