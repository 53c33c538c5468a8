"""Further files that must match the table: a test file, and new rows.

They are read with the table's decisions, unless their own cells contradict them.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from plaviz.data.columns import as_kind, kind_of, without_markers
from plaviz.data.limits import MAX_ROWS
from plaviz.data.problem import Source
from plaviz.data.reader import Kind, Reading, ReadOptions, read
from plaviz.data.uninformative import is_free_text
from plaviz.errors import InputError
from plaviz.experiment.sources import UserTable
from plaviz.words import count_of, quoted

_MAX_PARTS_TRIED = 20
Layouts = Sequence[Sequence[str]]  # the lists of columns that a file may hold; the last is the least that will do


@dataclass(frozen=True, eq=False)
class Matched:
    """A further file's rows, under the table's column names."""

    table: pd.DataFrame
    warnings: tuple[str, ...] = ()
    reading: Reading | None = None


def add_test_file(source: Source, file: UserTable, needed: Collection[str], options: ReadOptions) -> Source:
    every = list(source.table.columns)
    used = [name for name in every if name in needed]
    try:
        test = read_matching(file, source, [every, used], options)
    except InputError as error:
        raise InputError(f"In the test file: {error}") from None
    rows = test.table
    if len(rows) + source.own_rows > MAX_ROWS:
        raise InputError(f"The table and the test file together are past the limit of {MAX_ROWS:,} rows.")
    fitting = [name for name in every if name in rows and kind_of(rows[name]) == kind_of(source.table[name])]
    table = pd.concat([source.table, rows[fitting]], ignore_index=True)
    warnings = (*source.warnings, *_overlap(source.table[fitting], rows[fitting]))
    warnings += tuple(f"Test file: {warning}" for warning in test.warnings)
    absent = frozenset(every) - set(fitting)
    return replace(source, table=table, warnings=warnings, test_reading=test.reading, untested=absent)


def _overlap(training: pd.DataFrame, test: pd.DataFrame) -> list[str]:
    """With few different values, some rows are equal by chance: about as many as repeat within the table."""
    known, tested = (pd.util.hash_pandas_object(each, index=False) for each in (training, test))
    shared = int(tested.isin(known).sum())
    if sorted(known) == sorted(tested):
        return ["The test examples are the training examples, so the test error says nothing about new ones."]
    if shared / len(tested) > 0.5 + known.duplicated().mean():
        return [
            f"{shared:,} of the {len(tested):,} test examples are training examples too, which flatters the models."
        ]
    return []


def sheet_notes(what: str, reading: Reading | None) -> list[str]:
    if reading is None or (parts := reading.parts) is None:
        return []
    noun = "sheet" if reading.format == "workbook" else "part"
    return [f"{what} are those of the {noun} “{parts.features}”, one of {len(parts.names)} in their file."]


def read_matching(
    file: UserTable, source: Source, layouts: Layouts, options: ReadOptions, unused_as_text: bool = False
) -> Matched:
    """Columns are matched by name if both tables have names, and otherwise by their number and position.

    `options` are the table's, but their sheet is this file's.
    """
    content = file.content
    if not isinstance(content, bytes):
        names = _match_names(list(content.columns), layouts, _has_names(source))
        table = content.set_axis(names, axis=1)
        for name in layouts[-1]:
            markers = (*common_markers(source), *dict(options.column_missing).get(name, ()))
            table[name] = as_kind(without_markers(table[name], markers), kind_of(source.table[name]))
        return Matched(table)

    options = replace(with_markers_of(source, options), skip_lines=None, header="auto", kinds=())
    options = replace(options, encoding=_encoding(content, source, options))
    if len(layouts[-1]) == 1 and is_free_text(source.table[layouts[-1][0]]):
        return _sentences(content, source, layouts, options)
    try:
        return _best_sheet(content, source, layouts, options, unused_as_text)
    except InputError:
        if options.separator == "auto":
            raise
        return _best_sheet(content, source, layouts, replace(options, separator="auto"), unused_as_text)


def _sentences(content: bytes, source: Source, layouts: Layouts, options: ReadOptions) -> Matched:
    """The spaces and commas of sentences look like separators. So a line is one cell, unless a table is evident."""
    [name], lines = layouts[-1], None
    with suppress(InputError):
        lines = read(content, replace(options, has_one_column=True, kinds=(("column 1", "category"),)))
    if lines is None or lines.format != "text":
        return _best_sheet(content, source, layouts, options, unused_as_text=True)
    with suppress(InputError):
        found = _best_sheet(content, source, layouts, replace(options, separator="auto"), unused_as_text=True)
        is_table = found.reading and found.reading.header and found.reading.separator != "spaces"
        if is_table and len(found.table.columns) > 1 and _has_names(source):
            return found
    with suppress(InputError):
        bare = read(content, replace(options, separator="auto", header="no"))
        table = bare.table.set_axis(_match_names(list(bare.table), layouts, by_name=False), axis=1)
        others = [each for each in table if each != name]
        if others and all(table[each].dropna().isin(source.table[each]).all() for each in others):
            return Matched(table, bare.warnings, bare)
    table = lines.table.set_axis([name], axis=1)
    if _key(table[name].iloc[0]) == _key(name) and len(table) > 1:
        table, lines = (
            table[1:].reset_index(drop=True),
            replace(lines, header=True, lines=lines.lines[1:], other_lines=[int(lines.lines[0])]),
        )
    return Matched(table, lines.warnings, lines)


def with_empty_rows(matched: Matched) -> pd.DataFrame:
    """The reader leaves them out, but answers must line up with the file's rows. A double-spaced file has none."""
    table, reading = matched.table, matched.reading
    if reading is None or reading.format not in ("text", "workbook"):
        return table
    heights = np.ones(len(table), int)
    for _, column in table.items() if reading.format == "text" else ():
        heights += column.str.count("\n").fillna(0).to_numpy(int) if _is_text(column) else 0
    above = [line for line in reading.other_lines if line < reading.lines[0]]
    ends = np.append(max(above, default=0) + 1, reading.lines + heights)[:-1]
    others = np.searchsorted(reading.other_lines, reading.lines) - np.searchsorted(reading.other_lines, ends)
    gaps = np.maximum(0, reading.lines - ends - others)
    if not gaps.any() or (len(gaps) > 2 and gaps[1:].all()):
        return table
    places = np.arange(len(table)) + np.cumsum(gaps)
    return table.set_axis(places).reindex(range(places[-1] + 1))


def with_markers_of(source: Source, options: ReadOptions) -> ReadOptions:
    """Further rows have the missing markers that the table was read with."""
    return replace(options, missing=source.reading.markers) if source.reading else options


def common_markers(source: Source) -> tuple[str, ...]:
    """The markers for all columns act only on a table that was read from a file."""
    return source.reading.markers if source.reading else ()


def _best_sheet(
    content: bytes, source: Source, layouts: Layouts, options: ReadOptions, unused_as_text: bool
) -> Matched:
    """One workbook often holds both the table and its test rows, and the table comes first."""
    first = _first_reading(content, options)
    if options.sheet is None and first.parts:
        for sheet in dict.fromkeys([first.parts.features, *first.parts.names[:_MAX_PARTS_TRIED]]):
            with suppress(InputError):
                named = replace(options, sheet=sheet)
                found = _read_file(content, _first_reading(content, named), source, layouts, named, unused_as_text)
                used = list(layouts[-1])
                if not found.table[used].equals(source.table[used].iloc[: source.own_rows]):
                    return found
    return _read_file(content, first, source, layouts, options, unused_as_text)


def _read_file(
    content: bytes, first: Reading, source: Source, layouts: Layouts, options: ReadOptions, unused_as_text: bool
) -> Matched:
    zeros = _absent_features(first, layouts[-1])
    layouts = [[name for name in layout if name not in zeros] for layout in layouts]
    kinds: dict[str, Kind] = {name: kind_of(source.table[name]) for name in layouts[-1]}
    has_names = first.header and (_has_names(source) or "number" in kinds.values())
    has_names = has_names or (_has_names(source) and _starts_with_names(first.table, layouts[-1]))
    options = replace(options, header="yes" if has_names else "no")
    found = list((first if has_names == first.header else read(content, options)).table.columns)
    names = _match_names(found, layouts, has_names and _has_names(source))

    own_names, markers = dict(zip(names, found, strict=True)), options.column_missing
    as_text = [name for name in names if unused_as_text or name not in source.table or _is_text(source.table[name])]
    kinds |= {name: "category" for name in as_text if name not in kinds}
    options = replace(
        options,
        kinds=tuple((own_names[name], kind) for name, kind in kinds.items()),
        column_missing=tuple((own_names[name], each) for name, each in markers if name in own_names),
    )
    reading = _with_the_tables_mark(content, source, options)
    warnings = reading.warnings
    had_decimal_commas = source.reading and source.reading.decimal == "comma"
    if had_decimal_commas and options.separator == "auto" and _has_commas_between(reading) and not has_names:
        warnings += ("Its commas were read as separators. If they are decimal commas, set the separator.",)
    return Matched(reading.table.set_axis(names, axis=1).assign(**dict.fromkeys(zeros, 0.0)), warnings, reading)


def _absent_features(reading: Reading, needed: Sequence[str]) -> list[str]:
    """A LIBSVM file doesn't mention features that are 0 throughout, so it may end before the table's last one."""
    found = list(reading.table.columns)
    return [name for name in needed if reading.format == "LIBSVM" and name.startswith("feature ") and name not in found]


def _first_reading(content: bytes, options: ReadOptions) -> Reading:
    try:
        return read(content, options)
    except InputError:  # a single row of words looks like a header with no rows below it
        return read(content, replace(options, header="no"))


def _encoding(content: bytes, source: Source, options: ReadOptions) -> str | None:
    """UTF-8 and its kin prove themselves. Others are hard to tell from a few rows, so the table's is tried too."""
    tables = source.reading.encoding if source.reading else options.encoding
    if tables is None or _is_unicode(tables):
        return None
    readings: dict[str | None, Reading] = {}
    for encoding in (tables, None):
        with suppress(InputError):
            readings[encoding] = _first_reading(content, replace(options, encoding=encoding))
    if None in readings and _is_unicode(readings[None].encoding or "utf"):
        return None
    known = _texts(source.table)
    return max(readings, key=lambda encoding: len(_texts(readings[encoding].table) & known), default=None)


def _with_the_tables_mark(content: bytes, source: Source, options: ReadOptions) -> Reading:
    """1,250 is a number under both decimal marks. A cell that is none under the table's mark contradicts it."""
    own, mark = read(content, replace(options, decimal="auto")), options.decimal
    if mark == "auto" and source.reading:
        has_fractions = (source.table.head(2_000).select_dtypes(float) % 1 > 0).any(axis=None)
        mark = source.reading.decimal if has_fractions or source.reading.decimal == "comma" else "auto"
    if mark == "auto" or (mark == "comma" and _has_commas_between(own) and not _has_commas_between(source.reading)):
        return own
    alike = read(content, replace(options, decimal=mark))
    return alike if _count_numbers(alike) >= _count_numbers(own) else own


def _count_numbers(reading: Reading) -> int:
    return int(reading.table.select_dtypes(float).count().sum())


def _has_commas_between(reading: Reading | None) -> bool:
    return reading is not None and reading.separator == "comma" and len(reading.table.columns) > 1


def _is_unicode(encoding: str) -> bool:
    return encoding.casefold().startswith(("utf", "ascii"))


def _is_text(column: pd.Series) -> bool:
    return kind_of(column) == "category"


def _texts(table: pd.DataFrame) -> set[str]:
    cells = (cell for _, column in table.head(2_000).items() if _is_text(column) for cell in column.dropna())
    return {*table.columns, *cells}


def _has_names(source: Source) -> bool:
    return source.reading is None or source.reading.header


def _key(name: object) -> str:
    return str(name).lstrip("# ").casefold()


def _starts_with_names(table: pd.DataFrame, names: Sequence[str]) -> bool:
    return set(map(_key, names)) <= set(map(_key, table.iloc[0]))


def _match_names(found: list[str], layouts: Layouts, by_name: bool) -> list[str]:
    needed = layouts[-1]
    if by_name:
        spelling = {_key(name): name for name in needed if name not in found}
        names = [name if name in needed else spelling.pop(_key(name), name) for name in found]
        if lacking := [name for name in needed if name not in names]:
            raise InputError(f"The column {quoted(lacking)} is missing. Its columns are {quoted(found)}.")
        return names
    for layout in layouts:
        if len(layout) == len(found):
            return list(layout)
    widths = " or ".join(map(str, sorted({len(layout) for layout in layouts})))
    raise InputError(f"It has {count_of(len(found), 'column')}, but without names to go by it needs {widths}.")
