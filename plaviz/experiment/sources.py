"""The table that the settings ask for, and further files that must match it: test rows and new rows."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import pandas as pd

from plaviz.data.columns import as_kind, kind_of
from plaviz.data.datasets import DATASETS, bundled_table
from plaviz.data.generators import Shape, generate, points_table, target_line
from plaviz.data.limits import MAX_ROWS
from plaviz.data.problem import Source
from plaviz.data.reader import Kind, ReadOptions, read
from plaviz.errors import InputError
from plaviz.settings import Settings, names_in
from plaviz.words import count_of, quoted


@dataclass(frozen=True, eq=False)
class UserTable:
    """A file's bytes, or a caller's normalised DataFrame."""

    name: str
    content: bytes | pd.DataFrame


@dataclass(frozen=True)
class Request:
    """The part of the settings that decides the table."""

    dataset: str
    shape: Shape | None = None
    points: tuple[tuple[float, float, str], ...] = ()
    file: UserTable | None = None
    options: ReadOptions | None = None


def read_options(settings: Settings) -> ReadOptions:
    kinds = tuple((choice.column, choice.kind) for choice in settings.recipe if choice.kind)
    return ReadOptions(**{name: getattr(settings, name) for name in names_in("reading")}, kinds=kinds)


def request_for(settings: Settings, file: UserTable | None) -> Request:
    if settings.dataset == "file":
        return Request("file", file=file, options=read_options(settings))
    if settings.dataset == "points":
        return Request("points", points=settings.points)
    if DATASETS[settings.dataset].is_generated:
        shape = Shape(**{field.name: getattr(settings, field.name) for field in fields(Shape)})
        return Request(settings.dataset, shape)
    return Request(settings.dataset)


def load(request: Request) -> Source:
    if request.options:
        if request.file is None:
            raise InputError("These settings are for a table of your own, which they can't carry. Supply it.")
        if isinstance(request.file.content, bytes):
            reading = read(request.file.content, request.options)
            return Source(reading.table, len(reading.table), reading, reading.warnings)
        table = request.file.content
    elif request.shape:
        table = generate(request.dataset, request.shape)
        return Source(table, len(table), target_line=target_line(request.dataset, request.shape))
    else:
        table = points_table(request.points) if request.dataset == "points" else bundled_table(request.dataset)
    return Source(table, len(table))


def add_test_file(source: Source, file: UserTable, options: ReadOptions) -> Source:
    try:
        rows, warnings = read_matching(file, source, [list(source.table.columns)], options)
    except InputError as error:
        raise InputError(f"In the test file: {error}") from None
    if len(rows) + source.own_rows > MAX_ROWS:
        raise InputError(f"The table and the test file together are past the limit of {MAX_ROWS:,} rows.")
    table = pd.concat([source.table, rows[source.table.columns]], ignore_index=True)
    return replace(source, table=table, warnings=(*source.warnings, *(f"Test file: {w}" for w in warnings)))


def read_matching(
    file: UserTable, source: Source, layouts: Sequence[Sequence[str]], options: ReadOptions
) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """Read a file with the source's column names and kinds.

    `layouts` are the lists of columns that it may hold; the last is the least that will do. Columns are
    matched by name if both tables have names, and otherwise by their number and position.
    """
    kinds: dict[str, Kind] = {name: kind_of(source.table[name]) for name in layouts[-1]}
    source_has_names = source.reading is None or source.reading.header
    warnings: tuple[str, ...] = ()
    if isinstance(file.content, bytes):
        options = replace(options, skip_lines=None, sheet=None, header="auto", kinds=())
        try:
            first = read(file.content, options)
        except InputError:  # a single row of words looks like a header with no rows below it
            first = read(file.content, replace(options, header="no"))
        has_names = first.header if source_has_names else first.header and "number" in kinds.values()
        if not has_names and source_has_names and _starts_with_names(first.table, layouts[-1]):
            has_names = True
        options = replace(options, header="yes" if has_names else "no")
        found = list((first if has_names == first.header else read(file.content, options)).table.columns)
        names = _match_names(found, layouts, has_names and source_has_names)
        # A column that isn't needed, such as an id, stays as it was written.
        own_kinds = tuple((old, kinds.get(new, "category")) for old, new in zip(found, names, strict=True))
        reading = read(file.content, replace(options, kinds=own_kinds))
        table, warnings = reading.table, reading.warnings
        had_decimal_commas = source.reading and source.reading.decimal == "comma"
        if had_decimal_commas and (options.separator, reading.separator) == ("auto", "comma") and not has_names:
            warnings += ("Its commas were read as separators. If they are decimal commas, set the separator.",)
    else:
        table = file.content
        names = _match_names(list(table.columns), layouts, source_has_names)
    table = table.set_axis(names, axis=1)
    for name, kind in kinds.items():
        table[name] = as_kind(table[name], kind)
    return table, warnings


def _starts_with_names(table: pd.DataFrame, names: Sequence[str]) -> bool:
    return {name.casefold() for name in names} <= {str(cell).casefold() for cell in table.iloc[0]}


def _match_names(found: list[str], layouts: Sequence[Sequence[str]], by_name: bool) -> list[str]:
    needed = layouts[-1]
    if by_name:
        spelling = {name.casefold(): name for name in needed if name not in found}
        names = [name if name in needed else spelling.pop(name.casefold(), name) for name in found]
        if lacking := [name for name in needed if name not in names]:
            raise InputError(f"The column {quoted(lacking)} is missing. Its columns are {quoted(found)}.")
        return names
    for layout in layouts:
        if len(layout) == len(found):
            return list(layout)
    widths = " or ".join(map(str, sorted({len(layout) for layout in layouts})))
    raise InputError(f"It has {count_of(len(found), 'column')}, but without names to go by it needs {widths}.")
