"""Finds the table among a file's rows: below the title, above the footer, between the comments."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from plaviz.data.reader.checks import check_rough_shape, check_shape, column_names
from plaviz.data.reader.header import judge_header, lacks_name_of_row_labels
from plaviz.data.reader.margins import (
    count_footer_rows,
    count_title_rows,
    drop_comments,
    drop_total,
    drop_units,
    listed,
    sample,
)
from plaviz.data.reader.numbers import is_number
from plaviz.data.reader.options import ReadOptions, Separator
from plaviz.data.reader.remarks import Remarks
from plaviz.data.reader.rows import Rows
from plaviz.errors import InputError
from plaviz.words import count_of


@dataclass(frozen=True)
class Layout:
    body: Rows
    positions: dict[str, int]  # of each column, by name
    header: bool
    skip_lines: int


def find_table(all_rows: Rows, separator: Separator | None, options: ReadOptions, remarks: Remarks) -> Layout:
    rows = drop_comments(all_rows, separator, remarks)
    if not len(rows):
        raise InputError(
            "Nothing is left below the skipped lines. Skip fewer."
            if options.skip_lines
            else "The file is empty: it has no rows of a table."
        )
    width = rows.common_width()
    check_rough_shape(len(rows), width)
    top = 0 if options.skip_lines is not None else count_title_rows(rows, width, separator, options)
    titles, rows = rows[:top], rows[top:]
    rows = rows[: len(rows) - count_footer_rows(rows, width, options, remarks)]

    comments = all_rows[(all_rows.lines < rows.lines[0]) & ~np.isin(all_rows.lines, titles.lines)]
    names, body, first_line = _split_header(rows, comments, width, options, remarks)
    if len(titles):
        _remark_on_titles(titles, names is None and titles.lines[-1] + 1 == first_line, remarks)
    if not len(body):
        raise InputError(
            f"The file has a header, {listed(rows)}, but no rows below it. If that is a row of data, set "
            "the header to no."
        )
    body = drop_total(drop_units(body, width, options, remarks) if names else body, remarks)
    positions = _name_columns(names or [""] * width, body, remarks)
    check_shape(len(body), len(positions))
    skipped = first_line - 1 if options.skip_lines is None else options.skip_lines
    return Layout(body, positions, names is not None, skipped)


def _split_header(
    rows: Rows, comments: Rows, width: int, options: ReadOptions, remarks: Remarks
) -> tuple[list[str] | None, Rows, int]:
    """The names if there are any, the rows of data, and the line on which the table begins."""
    first, below, line = rows.row(0), rows[1:], int(rows.lines[0])
    if options.header != "no" and lacks_name_of_row_labels(first, below, width):
        _check_widths(below, width)
        remarks.warnings.append(
            f"The header in {rows.place(0)} is one name short, so the first column was taken for row names, "
            "as R writes them. If another name is lacking, add it to the file."
        )
        return ["", *first], below, line

    _check_widths(rows, width)
    if options.header == "no":
        return None, rows, line
    verdict = judge_header(first[:width], sample(below, width), options.missing)
    if not verdict.is_header and len(comments) and (names := _names_in_comment(comments.row(-1), width)):
        remarks.notes.append(f"The column names were taken from the comment in {comments.place(-1)}.")
        return names, rows, int(comments.lines[-1])
    if options.header == "auto" and not verdict.sure:
        taken, other = ("column names", "no") if verdict.is_header else ("data", "yes")
        remarks.warnings.append(
            f"The first row, {listed(rows[:1])}, could be column names or data, and was read as {taken}. "
            f"If that is wrong, set the header to {other}."
        )
    if verdict.is_header or options.header == "yes":
        return first[:width], below, line
    return None, rows, line


def _check_widths(rows: Rows, width: int) -> None:
    fits = rows.fit(width)
    if fits.all():
        return
    wrong, right = int(fits.argmin()), int(fits.argmax())
    if wrong == 0 and len(rows) == 2:  # no majority, so trust the first
        wrong, right, width = 1, 0, int(rows.lengths[0])
    advice = "Correct it, or set the separator" + (" or the lines to skip" if wrong == 0 else "")
    raise InputError(
        f"The rows differ in length: {listed(rows[wrong : wrong + 1])} has "
        f"{count_of(rows.lengths[wrong], 'cell')}, but {rows.place(right)} has {width}. {advice}."
    )


def _names_in_comment(comment: list[str], width: int) -> list[str] | None:
    """NumPy and gnuplot write the header as a comment."""
    first = re.sub(r"^(#+|%+|//)\s*", "", comment[0])
    names = [first, *comment[1:]] if first else comment[1:]
    is_prose = any(is_number(name) or re.search(r"[,;:]|\.$", name) for name in names)
    is_header = first != comment[0] and len(set(names)) == len(names) == width > 1
    return names if is_header and not is_prose else None


def _remark_on_titles(titles: Rows, may_be_header: bool, remarks: Remarks) -> None:
    skipped = f"Skipped above the table: {listed(titles)}."
    if may_be_header:
        remarks.warnings.append(
            f"{skipped} If that was meant as a header, give it one name for each column, with quotes around "
            "names that hold the separator. Otherwise set the lines to skip."
        )
    else:
        remarks.notes.append(skipped)


def _name_columns(names: list[str], body: Rows, remarks: Remarks) -> dict[str, int]:
    """Columns with neither a name nor a value are left out. In a lone row they are missing values."""
    lone_row = len(body) == 1 and not any(names)
    kept = [
        position
        for position, name in enumerate(names)
        if name or lone_row or pc.max(pc.binary_length(body.column(position))).as_py()
    ]
    if len(kept) < len(names):
        remarks.notes.append(f"Left out {count_of(len(names) - len(kept), 'empty column')}.")
    unique = column_names([names[position] for position in kept], [position - kept[0] for position in kept])
    return dict(zip(unique, kept, strict=True))
