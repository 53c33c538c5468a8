"""Tells titles, comments and footers from the rows of the table."""

import re

import numpy as np

from plaviz.data.reader.checks import SPARE_ROWS
from plaviz.data.reader.columns import PLACEHOLDER
from plaviz.data.reader.header import Verdict, judge_header, lacks_name_of_row_labels
from plaviz.data.reader.numbers import is_number, matches, parse
from plaviz.data.reader.options import ReadOptions, Separator
from plaviz.data.reader.remarks import Remarks, quoted, some
from plaviz.data.reader.rows import Rows

SAMPLE_ROWS = 200
SAMPLE_CELLS = 10_000
CLEAR_HEADER = Verdict(is_header=True, sure=True)
DECLARATION = r"^@(?i:relation|attribute|inputs?|outputs?|data)\b"  # above the rows of Weka's and KEEL's files
COMMENT = f"^(#|%|//)|{DECLARATION}"
RULE = re.compile(r"([-=+:]*[-=]{2}[-=+:]*|(?i:sep=).?|```\w*)?")
TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)


def sample(rows: Rows, width: int) -> list[list[str]]:
    """The first rows of that width."""
    rows = rows[: 2 * SPARE_ROWS]
    rows = rows[rows.fit(width)][: min(SAMPLE_ROWS, SAMPLE_CELLS // width + 2)]
    return [rows.row(index)[:width] for index in range(len(rows))]


def listed(rows: Rows) -> str:
    """The places of some rows, each with the beginning of its text."""
    texts = [quoted(" ".join(rows.row(index)[:50])) for index in range(len(rows[:3]))]
    return some([f"{rows.place(index)} ({text})" for index, text in enumerate(texts)], len(rows))


def drop_comments(rows: Rows, separator: Separator | None, remarks: Remarks) -> Rows:
    """Leave out comments, Excel's "sep=" line, and ruled lines such as the one below a Markdown header."""
    firsts = rows.column(0)
    marked = matches(firsts, COMMENT)
    dropped = np.zeros(len(rows), bool)
    if marked.any() and not marked.all():
        # With the right width, "#ff0000", "% fat" and "# of rooms" begin rows of the table.
        others = rows[~marked]
        width = others.common_width()
        certain = matches(firsts, "^#+( |$)" if separator == "spaces" else "^#+ ") & ~matches(firsts, "^# of ")
        if separator != "spaces" and not _is_numeric(sample(others[1:], width), 0):
            certain &= rows.lines < others.lines[0]
        dropped = certain | matches(firsts, DECLARATION) | (marked & ~rows.fit(width))
    for index in {*range(len(rows[:5])), len(rows) - 1} - {-1}:
        dropped[index] |= all(RULE.fullmatch(cell[:200]) for cell in rows.row(index))
    if dropped.any():
        remarks.notes.append(f"Skipped as comments: {listed(rows[dropped])}.")
    return rows[~dropped]


def count_title_rows(rows: Rows, width: int, separator: Separator | None, options: ReadOptions) -> int:
    fits = rows.fit(width)
    full = fits & (2 * rows.filled > np.median(rows.filled[fits]))
    full &= rows.filled >= min(2, rows.filled[fits].max())
    top = int(full.argmax())
    if top > SPARE_ROWS:
        return 0

    # A title can be as wide as the table. Then an empty line or a comment sign gives it away.
    for index in range(top + 1, min(top + 5, len(rows) - 1)):
        above = rows.row(index - 1)
        if _is_data(above):
            break
        if fits[index] and (rows.is_set_off(index) or re.match(COMMENT, above[0])):
            below = sample(rows[index + 1 :], width)
            has_numbers = any(is_number(cell) for row in below[:3] for cell in row)
            if has_numbers and judge_header(rows.row(index)[:width], below, options.missing) == CLEAR_HEADER:
                return index
    if top == 0:
        return 0

    first, *below = sample(rows[top:], width)
    verdict = judge_header(first, below, options.missing)
    if below and verdict == CLEAR_HEADER:
        return top
    margin = min(map(_indent, [first, *below]))
    begins_with_numbers = _is_numeric([first, *below], margin)
    apart = rows.is_set_off(top)
    for index in range(top):
        row, alone = rows.row(index), rows.filled[index] == 1
        if fits[index]:  # a padded title, or a row with missing cells
            out_of_place = apart or verdict.is_header or begins_with_numbers
            is_title = alone and _indent(row) <= margin and out_of_place and not _is_data(row)
        elif apart or index + 1 < top:
            is_title = alone or not _is_data(row)
        else:  # directly above the table, it may be a header or a row that lacks a cell
            is_prose = alone or separator == "spaces" or any(" " in cell for cell in row)
            is_row = _is_data(row) or (any(map(is_number, row)) and not (verdict.is_header or begins_with_numbers))
            is_title = is_prose and not is_row and not lacks_name_of_row_labels(row, rows[top:], width)
        if not is_title:
            return index
    return top


def count_footer_rows(rows: Rows, width: int, options: ReadOptions, remarks: Remarks) -> int:
    body = sample(rows[1:], width)
    if width == 1 or not body:
        return 0
    margin = min(map(_indent, body))
    begins_with_numbers = _is_numeric(body, margin)
    fits = rows.fit(width)
    start = len(rows)
    for index in range(len(rows) - 1, max(1, len(rows) - 20), -1):
        row, alone = rows.row(index), rows.filled[index] == 1
        first = row[_indent(row)]
        if _is_data(row) or first in options.missing or (fits[index] and (not alone or _indent(row) > margin)):
            break
        if fits[index]:  # a padded footer, or a row with missing cells
            out_of_place = begins_with_numbers and " " in first
        else:
            out_of_place = begins_with_numbers or (alone and " " in first)
        if out_of_place or rows.is_set_off(index):
            start = index
    if start < len(rows):
        skipped = f"Skipped below the table: {listed(rows[start:])}."
        if rows.is_set_off(start):
            remarks.notes.append(skipped)
        else:
            remarks.warnings.append(f"{skipped} If that is a row of the table, fill in its other cells.")
    return len(rows) - start


def drop_units(body: Rows, width: int, options: ReadOptions, remarks: Remarks) -> Rows:
    """Leave out a second line of the header, which has words above the number columns."""
    if len(body) < 3:
        return body
    first, *below = sample(body, width)
    words = [
        cell
        for position, cell in enumerate(first)
        if cell and cell not in options.missing and _is_numeric(below, position)
    ]
    if len(words) < 2 or any(map(is_number, first)) or all(re.match(PLACEHOLDER, word) for word in words):
        return body
    remarks.warnings.append(
        f"Skipped as units: {listed(body[:1])}. If that is the header, set the lines to skip to {body.lines[0] - 1}."
    )
    return body[1:]


def drop_total(body: Rows, remarks: Remarks) -> Rows:
    """Leave out a last row that is called a total and does add up a column."""
    if len(body) < 3:
        return body
    last = body.row(-1)
    label = last[_indent(last)]
    if not TOTAL.fullmatch(label) or label in body[:-1].column(_indent(last))[:SPARE_ROWS].to_pylist():
        return body
    for position in [position for position, cell in enumerate(last) if is_number(cell)][:5]:
        numbers = parse(body.column(position), "auto")
        values = numbers.values("comma" if "comma" in numbers.proven else "point").clip(-1e200, 1e200)
        if np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-3):
            remarks.notes.append(f"Skipped as a total: {listed(body[-1:])}.")
            return body[:-1]
    remarks.warnings.append(
        f"The last row, {listed(body[-1:])}, looks like a total, but was read as data. If it is one, delete "
        "it from the file."
    )
    return body


def _is_numeric(rows: list[list[str]], position: int) -> bool:
    return 2 * sum(is_number(row[position]) for row in rows) > len(rows)


def _is_data(row: list[str]) -> bool:
    cells = [cell for cell in row[:100] if cell]
    return 2 * sum(map(is_number, cells)) > len(cells) or (bool(cells) and is_number(cells[0]) and len(cells) < 3)


def _indent(row: list[str]) -> int:
    return next(position for position, cell in enumerate(row) if cell)
