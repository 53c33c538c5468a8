"""The table that the settings ask for."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from hashlib import sha256
from uuid import uuid4

import pandas as pd

from plaviz.data.columns import without_markers
from plaviz.data.datasets import DATASETS, bundled_table
from plaviz.data.generators import Shape, generate, points_table, truth_of
from plaviz.data.problem import Source
from plaviz.data.reader import ReadOptions, is_joined, joined_files, read
from plaviz.errors import InputError
from plaviz.settings import Settings, names_in

_AND = " + "
_Markers = tuple[tuple[str, tuple[str, ...]], ...]  # missing markers, by column


@dataclass(frozen=True, eq=False)
class UserTable:
    """A file's bytes, or a caller's normalised DataFrame."""

    name: str
    content: bytes | pd.DataFrame
    id: str = field(default_factory=lambda: uuid4().hex)

    def with_classes(self, classes: "UserTable") -> "UserTable":
        """This table with a file of classes, which replaces any earlier one."""
        assert isinstance(self.content, bytes)
        assert isinstance(classes.content, bytes)
        return UserTable(f"{self.names[0]}{_AND}{classes.name}", joined_files(self.content, classes.content))

    @cached_property
    def checksum(self) -> str:
        """A hash of the file's content, whatever the file is called."""
        assert isinstance(self.content, bytes)
        return sha256(self.content).hexdigest()[:16]

    @property
    def names(self) -> tuple[str, ...]:
        """The file's name, and that of its file of classes if it has one."""
        is_pair = isinstance(self.content, bytes) and is_joined(self.content)
        return tuple(self.name.rsplit(_AND, 1)) if is_pair else (self.name,)


@dataclass(frozen=True)
class Request:
    """The part of the settings that decides the table."""

    dataset: str
    markers: _Markers
    shape: Shape | None = None
    points: tuple[tuple[float, float, str], ...] = ()
    file: UserTable | None = None
    options: ReadOptions | None = None
    hashed_names: frozenset[str] = frozenset()  # the columns that the settings name with a # in front


def read_options(settings: Settings) -> ReadOptions:
    return ReadOptions(
        **{name: getattr(settings, name) for name in names_in("reading")},
        kinds=tuple((choice.column, choice.kind) for choice in settings.recipe if choice.kind),
        column_missing=_column_markers(settings),
    )


def _column_markers(settings: Settings) -> _Markers:
    return tuple((choice.column, choice.missing) for choice in settings.recipe if choice.missing)


def request_for(settings: Settings, file: UserTable | None) -> Request:
    request = Request(settings.dataset, _column_markers(settings))
    if settings.dataset == "file":
        names = (settings.target or "", *(settings.features or ()), *(choice.column for choice in settings.recipe))
        hashed = frozenset(name for name in names if name.startswith("#"))
        return replace(request, file=file, options=read_options(settings), hashed_names=hashed)
    if settings.dataset == "points":
        return replace(request, points=settings.points)
    if DATASETS[settings.dataset].is_generated:
        return replace(request, shape=Shape(**{each.name: getattr(settings, each.name) for each in fields(Shape)}))
    return request


def load(request: Request) -> Source:
    truth = None
    if request.options:
        if request.file is None:
            raise InputError("These settings are for a table of your own, which they can't carry. Supply it.")
        if isinstance(request.file.content, bytes):
            return _read_file(request.file.content, request.options, request.hashed_names)
        table = request.file.content
    elif request.shape:
        table, truth = generate(request.dataset, request.shape), truth_of(request.dataset, request.shape)
    else:
        table = points_table(request.points) if request.dataset == "points" else bundled_table(request.dataset)
    table = table.copy(deep=False)
    for name, markers in request.markers:
        if name in table:
            table[name] = without_markers(table[name], markers)
    return Source(table, len(table), truth=truth)


def _read_file(content: bytes, options: ReadOptions, hashed_names: frozenset[str]) -> Source:
    """The reader takes the # off a header such as “#Label”. Settings that have it still find their column."""
    bare = {name: name.lstrip("# ") for name in hashed_names}
    kinds = tuple((bare[name], kind) for name, kind in options.kinds if name in bare)
    markers = tuple((bare[name], each) for name, each in options.column_missing if name in bare)
    reading = read(
        content, replace(options, kinds=options.kinds + kinds, column_missing=options.column_missing + markers)
    )
    renamed = {bare[name]: name for name in bare if name not in reading.table}
    table = reading.table.rename(columns=renamed) if renamed else reading.table
    return Source(table, len(table), reading, reading.warnings)
