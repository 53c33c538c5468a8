"""Finds the table among a file's rows: below the title, above the footer, between the comments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from plaviz.data.reader.checks import check_rough_shape, column_names
from plaviz.data.reader.header import role_of
from plaviz.data.reader.messages import Remarks
from plaviz.data.reader.numbers import PLACEHOLDER, is_number, matches, parse
from plaviz.data.reader.options import Kind, ReadOptions
from plaviz.data.reader.rows import RawColumn, Rows
from plaviz.errors import InputError
from plaviz.words import count_of

COMMENT = "^(#+|%+|//)"
RULED_LINE = re.compile(r"([-=+:]*[-=]{2}[-=+:]*|(?i:sep=).?|```\w*)?")
TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """A table whose cells are yet to be read."""

    columns: dict[str, RawColumn]
    header: bool = True
    skip_lines: int = 0
    kinds: dict[str, Kind] = field(default_factory=dict)  # these four as the file declares them
    orders: dict[str, tuple[str, ...]] = field(default_factory=dict)
    target: str | None = None
    unused: tuple[str, ...] = ()
    other_lines: Sequence[int] = ()  # of the header, titles and comments

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).cells)


def find_table(all_rows: Rows, options: ReadOptions, remarks: Remarks) -> Layout:
    rows = _drop_comments(all_rows, remarks)
    if not len(rows):
        raise InputError("No rows are left. Skip fewer lines." if options.skip_lines else "The file is empty.")
    width = rows.common_width()
    check_rough_shape(len(rows), width)
    top = _count_titles(rows, width, options) if options.skip_lines is None else 0
    titles, rows = rows[:top], _drop_footers(rows[top:], width, options, remarks)
    above = all_rows[: np.searchsorted(all_rows.lines, rows.lines[0])]
    comments = above[~np.isin(above.lines, titles.lines)]
    names, body, first_line = _split_header(rows, comments, width, options, remarks)
    if top and not names and titles.lines[-1] + 1 == first_line:
        remarks.warnings.append(
            f"Skipped above the table: {titles}. If that was meant as a header, give it one name for each "
            "column, with quotes around names that hold the separator. Otherwise set the lines to skip."
        )
    elif top:
        remarks.notes.append(f"Skipped above the table: {titles}.")
    if not len(body):
        raise InputError(f"The file has a header, {rows}, but no rows below it. If it is data, set the header to no.")
    if len(body) > 2:
        body = _drop_total(_drop_units(body, width, options, remarks) if names else body, remarks)

    columns = list(map(body.column, range(width)))
    written = dict(enumerate(name.replace("\u00a0", " ") for name in names or [""] * width))
    if names or len(body) > 1:  # in a lone row, an empty cell is a missing value
        written = {at: name for at, name in written.items() if name or pc.max(columns[at].cells).as_py()}
    if len(written) < width:
        remarks.notes.append(f"Left out {count_of(width - len(written), 'empty column')}.")
    margin = min(written)
    unique = column_names({position - margin: name for position, name in written.items()})
    skipped = first_line - 1 if options.skip_lines is None else options.skip_lines
    return Layout(
        {name: columns[at] for name, at in zip(unique, written, strict=True)},
        bool(names),
        skipped,
        other_lines=np.setdiff1d(all_rows.lines, body.lines, assume_unique=True).tolist(),
    )


def _drop_comments(rows: Rows, remarks: Remarks) -> Rows:
    """Leave out comments, Excel's "sep=" line, and ruled lines such as the one below a Markdown header."""
    firsts = rows.column(0).cells
    marked, dropped = matches(firsts, COMMENT), np.zeros(len(rows), bool)
    if marked.any() and not marked.all():
        others = rows[~marked]
        width = others.common_width()
        # With the right width, "#ff0000", "#N/A", "% fat" and "# of rooms" can begin rows of the table.
        numeric = _is_numeric(others[1:].sample(width), 0)
        hash_alone = matches(firsts, "^#+( |$)" if rows.spaces else "^#+ ") & ~matches(firsts, "^# of ")
        dropped = (marked & ~rows.fit(width)) | (hash_alone & (rows.spaces | numeric | (rows.lines < others.lines[0])))
        dropped |= (rows.lines > others.lines[-1]) & matches(firsts, COMMENT + (r"\pL*" if numeric else "") + "( |$)")
    for index in {*range(len(rows[:5])), len(rows) - 1} - {-1}:
        dropped[index] |= all(RULED_LINE.fullmatch(cell[:200]) for cell in rows.row(index))
    if not dropped.any():
        return rows
    remarks.notes.append(f"Skipped as comments: {rows[dropped]}.")
    return rows[~dropped]


def _count_titles(rows: Rows, width: int, options: ReadOptions) -> int:
    fits = rows.fit(width)
    usual = rows.filled[fits]
    full = fits & (2 * rows.filled > np.median(usual)) & (rows.filled >= min(2, usual.max()))
    top = int(full[:1000].argmax())

    # A title can be as wide as the table. Then an empty line or a comment sign gives it away.
    for index in range(top + 1, min(top + 5, len(rows) - 1)):
        if _is_data(above := rows.row(index - 1)):
            break
        begins = fits[index] and (_is_set_off(rows, index) or re.match(COMMENT, above[0]))
        has_numbers = any(is_number(cell) for row in rows[index : index + 4].sample(width) for cell in row)
        if begins and has_numbers and role_of(rows[index:], width, options) == "names":
            return index
    if top == 0 or (top + 1 < len(rows) and role_of(rows[top:], width, options) == "names"):
        return top
    apart = _is_set_off(rows, top) or role_of(rows[top:], width, options).endswith("names")
    if not apart and _is_r_header(rows[top - 1 :], width):
        return top - 1
    table = rows[top:].sample(width)
    for index in range(top):
        may_be_year = rows.lengths[index] == 1 and (apart or index + 1 < top)
        if not may_be_year and not _is_prose(rows, index, table, apart):
            return index
    return top


def _drop_footers(rows: Rows, width: int, options: ReadOptions, remarks: Remarks) -> Rows:
    if width == 1 or not (table := rows[1:].sample(width)):
        return rows
    end = len(rows)
    for index in range(len(rows) - 1, max(1, len(rows) - 200), -1):
        if rows.row(index)[0] in options.missing or not _is_prose(rows, index, table, apart=True):
            break
        if _is_prose(rows, index, table, _is_set_off(rows, index)):
            end = index
    if end < len(rows) and _is_set_off(rows, end):
        remarks.notes.append(f"Skipped below the table: {rows[end:]}.")
    elif end < len(rows):
        remarks.warnings.append(f"Skipped below the table: {rows[end:]}. If that is data, fill in its other cells.")
    return rows[:end]


def _is_prose(rows: Rows, index: int, table: list[list[str]], apart: bool) -> bool:
    """Whether a row above or below the table is a title or a footer, rather than a row that lacks cells."""
    row, alone, margin = rows.row(index), rows.filled[index] == 1, min(map(_indent, table))
    gaps, numeric = "".join(row).count(" ") + rows.spaces * (len(row) - 1), _is_numeric(table, margin)
    if _is_data(row):
        return False
    if rows.used[index] <= len(table[0]) <= len(row):  # padded with empty cells, as spreadsheets save it
        wordy = gaps > 1 + np.median([each[margin].count(" ") for each in table])
        return alone and _indent(row) <= margin and (apart or numeric or wordy)
    return apart or alone or (gaps > 0 and (numeric or not any(map(is_number, row))))


def _split_header(
    rows: Rows, comments: Rows, width: int, options: ReadOptions, remarks: Remarks
) -> tuple[list[str], Rows, int]:
    """The names if there are any, the rows of data, and the line on which the table begins."""
    first, line = rows.row(0)[:width], int(rows.lines[0])
    if options.header != "no" and _is_r_header(rows, width):
        check_widths(rows[1:], width)
        remarks.warnings.append(
            f"The header in {rows.place(0)} is one name short, so the first column was taken for row names, "
            "as R writes them. If another name is lacking, add it to the file."
        )
        return ["", *first], rows[1:], line
    check_widths(rows, width)
    role = "data" if options.header == "no" else role_of(rows, width, options)
    if role.endswith("data") and options.header != "no" and len(comments):  # NumPy writes the header as a comment
        start, *names = comments.row(-1)
        names = [*filter(None, [re.sub(COMMENT, "", start).strip()]), *names]
        is_prose = any(is_number(name) or re.search(r"[,;:]|\.$", name) for name in names)
        if re.match(COMMENT, start) and len(set(names)) == len(names) == width > 1 and not is_prose:
            remarks.notes.append(f"The column names were taken from the comment in {comments.place(-1)}.")
            return names, rows, int(comments.lines[-1])
    if options.header == "auto" and role.startswith("probably"):
        remarks.warnings.append(
            f"The first row, {rows[:1]}, could be column names or data, and was read as {role.split()[1]}. "
            f"If that is wrong, set the header to {'no' if role.endswith('names') else 'yes'}."
        )
    if role.endswith("data") and options.header != "yes":
        return [], rows, line
    if re.match(r"#[^\W\d]", first[0]) and not any(name.startswith("#") or name == first[0][1:] for name in first[1:]):
        first[0] = first[0][1:]  # a comment sign, as in "#Label"
    return first, rows[1:], line


def _is_r_header(rows: Rows, width: int) -> bool:
    """Whether the first row is a header as R writes it, with no name above the row names."""
    if width < 3 or rows.lengths[0] != width - 1 or len(rows) < 3 or any(map(is_number, rows.row(0))):
        return False
    labels = rows[1:1000].column(0).cells.to_pylist()
    are_labels = len(set(labels)) == len(labels) and all(label.isdigit() or not is_number(label) for label in labels)
    return are_labels and bool(np.median(rows.used[1:]) == width)


def check_widths(rows: Rows, width: int) -> None:
    if not (fits := rows.fit(width)).all():
        wrong, right = int(fits.argmin()), int(fits.argmax())
        if wrong == 0 and len(rows) == 2:  # no majority, so trust the first
            wrong, right, width = 1, 0, int(rows.lengths[0])
        raise InputError(
            f"The rows differ in length: {rows[wrong : wrong + 1]} has {count_of(rows.lengths[wrong], 'cell')}, "
            f"but {rows.place(right)} has {width}. Correct it, or set the separator or the lines to skip."
        )


def _drop_units(body: Rows, width: int, options: ReadOptions, remarks: Remarks) -> Rows:
    """Leave out a second line of the header, which has words above the number columns."""
    if any(map(is_number, body.row(0))):
        return body
    first, *below = body.sample(width)
    words = [cell for at, cell in enumerate(first) if cell and cell not in options.missing and _is_numeric(below, at)]
    may_be_strays = len(words) == 1 or all(re.match(PLACEHOLDER, word) for word in words)
    if not words or (may_be_strays and body.filled[0] > len(words)):
        return body
    skip = body.lines[0] - 1
    remarks.warnings.append(f"Skipped as units: {body[:1]}. If that is the header, set the lines to skip to {skip}.")
    return body[1:]


def _drop_total(body: Rows, remarks: Remarks) -> Rows:
    """Leave out a last row that is called a total and does add up a column."""
    last = body.row(-1)
    label = last[_indent(last)]
    if not TOTAL.fullmatch(label) or label in body[:-1][:1000].column(_indent(last)).cells.to_pylist():
        return body
    for position in [position for position, cell in enumerate(last) if is_number(cell)][:5]:
        numbers = parse(body.column(position).cells, "auto")
        values = numbers.values("comma" if "comma" in numbers.proven else "point").clip(-1e200, 1e200)
        if np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-3):
            remarks.notes.append(f"Skipped as a total: {body[-1:]}.")
            return body[:-1]
    remarks.warnings.append(f"The last row, {body[-1:]}, looks like a total, but was kept. If it is one, delete it.")
    return body


def _is_set_off(rows: Rows, index: int) -> bool:
    """Whether an empty line comes before this row, in a file that doesn't have one before every row."""
    step = rows.lines[index] - rows.lines[index - 1] - "".join(rows.row(index - 1)).count("\n")
    return bool(step > np.diff(rows.lines[max(index - 20, 0) : index + 20]).min())


def _is_numeric(rows: list[list[str]], position: int) -> bool:
    return 2 * sum(is_number(row[position]) for row in rows) > len(rows)


def _is_data(row: list[str]) -> bool:
    cells = [cell for cell in row[:100] if cell]
    return 2 * sum(map(is_number, cells)) > len(cells) or (0 < len(cells) < 3 and is_number(cells[0]))


def _indent(row: list[str]) -> int:
    return next(position for position, cell in enumerate(row) if cell)
