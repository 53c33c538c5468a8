"""Tells titles, comments and footers from the rows of the table."""

import re

import numpy as np

from plaviz.data.reader.checks import SPARE_ROWS
from plaviz.data.reader.header import judge_header, lacks_name_of_row_labels
from plaviz.data.reader.numbers import is_number, matches
from plaviz.data.reader.options import ReadOptions, Separator
from plaviz.data.reader.remarks import Remarks, counted, quoted, some
from plaviz.data.reader.rows import Rows

SAMPLE_ROWS = 200
SAMPLE_CELLS = 10_000
TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)


def sample(rows: Rows, width: int) -> list[list[str]]:
    """The first rows of that width."""
    rows = rows[: 2 * SPARE_ROWS]
    rows = rows[rows.fit(width)][: min(SAMPLE_ROWS, SAMPLE_CELLS // width + 2)]
    return [rows.row(index)[:width] for index in range(len(rows))]


def shown(rows: Rows, index: int) -> str:
    return f"{rows.place(index)} ({quoted(' '.join(rows.row(index)[:50]))})"


def drop_comments(rows: Rows, separator: Separator | None, options: ReadOptions, remarks: Remarks) -> Rows:
    """Leave out comments, and ruled lines such as the one below a Markdown table's header."""
    firsts = rows.column(0)
    marked = matches(firsts, "^(#|%|//)")
    dropped = matches(firsts, "^(?i:sep=)") & (rows.lines == 1)
    if not marked.all() and marked.any():
        # "#1", "#ff0000", "# of rooms" and "% fat" can begin a row of the table, if it has the right width.
        certain = matches(firsts, "^#+ " + ("|^#+$" if separator == "spaces" else ""))
        certain &= ~matches(firsts, "^# (of|[0-9]+$)")
        if options.header == "yes" and options.skip_lines is not None and separator != "spaces":
            certain[0] = False
        dropped |= certain | (marked & ~rows.fit(rows[~marked].common_width()))
    for index in {*range(len(rows[:5])), len(rows) - 1} - {-1}:
        dropped[index] |= all(
            re.fullmatch(r"([-=+:]*[-=]{2}[-=+:]*)?", cell[:200]) for cell in rows.row(index)
        )
    if dropped.any():
        comments = rows[dropped]
        places = some([shown(comments, index) for index in range(len(comments[:3]))], len(comments))
        remarks.notes.append(f"Skipped as comments: {places}.")
    return rows[~dropped]


def count_title_rows(rows: Rows, width: int, separator: Separator | None, options: ReadOptions) -> int:
    fits = rows.fit(width)
    full = fits & (2 * rows.filled > np.median(rows.filled[fits]))
    full &= rows.filled >= min(2, rows.filled[fits].max())
    first_full = int(full.argmax())
    if first_full > SPARE_ROWS:
        return 0

    # Whatever stands above a clear header is a title, if it is short or set off by an empty line.
    after_gap = [i for i in range(first_full + 1, min(first_full + 5, len(rows) - 1)) if _is_set_off(rows, i)]
    for index in [*after_gap[:1], first_full]:
        if index and fits[index] and not any(_is_data(rows.row(above)) for above in range(first_full, index)):
            below = sample(rows[index + 1 :], width)
            verdict = judge_header(rows.row(index)[:width], below, options.missing)
            over_numbers = any(is_number(cell) for row in below[:3] for cell in row)
            if below and verdict.is_header and verdict.sure and (over_numbers or index == first_full):
                return index

    margin = min(_indent(row) for row in sample(rows[first_full:], width))
    for index in range(first_full):
        row = rows.row(index)
        if fits[index]:
            is_title = rows.filled[index] == 1 and _indent(row) <= margin and not _is_data(row)
        elif index + 1 < first_full or _is_set_off(rows, index + 1):
            is_title = not _is_data(row) or rows.filled[index] == 1
        else:  # directly above the table, a short row may be a header or a row that lacks a cell
            is_prose = rows.filled[index] == 1 or separator == "spaces" or any(" " in cell for cell in row)
            is_title = (
                is_prose and not _is_data(row) and not lacks_name_of_row_labels(row, rows[index + 1 :], width)
            )
        if not is_title:
            return index
    return first_full


def count_footer_rows(rows: Rows, width: int, options: ReadOptions, remarks: Remarks) -> int:
    body = sample(rows[1:], width)
    if width == 1 or not body:
        return 0
    margin = min(map(_indent, body))
    begins_with_numbers = 2 * sum(is_number(row[margin]) for row in body) > len(body)
    fits = rows.fit(width)
    start = len(rows)
    for index in range(len(rows) - 1, max(1, len(rows) - 20), -1):
        row = rows.row(index)
        first, alone = row[_indent(row)], rows.filled[index] == 1
        if (
            _is_data(row)
            or first in options.missing
            or (fits[index] and not (alone and _indent(row) <= margin))
        ):
            break
        is_prose = " " in first or not (fits[index] or any(map(is_number, row[-1:])) or rows.unit == "row")
        if (
            _is_set_off(rows, index)
            or (begins_with_numbers and is_prose)
            or (alone and " " in first and not fits[index])
        ):
            start = index
    if start < len(rows):
        more = f" and {counted(len(rows) - start - 1, rows.unit)} after it" if start + 1 < len(rows) else ""
        remark = f"Skipped below the table: {shown(rows, start)}{more}."
        if _is_set_off(rows, start):
            remarks.notes.append(remark)
        else:
            remarks.warnings.append(f"{remark} If that is a row of the table, fill in its other cells.")

    last = rows.row(start - 1)
    if TOTAL.fullmatch(last[_indent(last)]) and sum(row[margin] == last[_indent(last)] for row in body) <= 1:
        remarks.warnings.append(
            f"The last row, {shown(rows, start - 1)}, looks like a total, but was read as data. If it is one, "
            "delete it from the file."
        )
    return len(rows) - start


def _is_set_off(rows: Rows, index: int) -> bool:
    """Whether an empty line comes before this row, in a file that doesn't have one before every row."""
    gaps = np.diff(rows.lines[max(index - 20, 0) : index + 20])
    return bool(rows.lines[index] - rows.lines[index - 1] > gaps.min())


def _is_data(row: list[str]) -> bool:
    cells = [cell for cell in row[:100] if cell]
    return 2 * sum(map(is_number, cells)) > len(cells) or (
        bool(cells) and is_number(cells[0]) and len(cells) < 3
    )


def _indent(row: list[str]) -> int:
    return next(position for position, cell in enumerate(row) if cell)
