"""Chooses the separator of delimited text, and splits the text into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, tee
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from plaviz.data.reader.checks import check_rough_shape
from plaviz.data.reader.layout import COMMENT
from plaviz.data.reader.messages import Remarks
from plaviz.data.reader.numbers import is_number, matches
from plaviz.data.reader.options import ReadOptions, Separator
from plaviz.data.reader.rows import Batch, NumberedRows, Rows, batched, gather
from plaviz.errors import InputError

# The rarer a character is inside cells, the earlier it comes: the first wins a tie.
DELIMITERS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "spaces": " "}
EXCEL_HINT = re.compile(r'"?sep=([,;|\t ])"?[,;\t ]*\n', re.IGNORECASE)
BLOCK_CHARACTERS = 2**20
NO_QUOTE = "\x01"  # no text has it
STRAY_QUOTE = re.compile(r'^(?:[^\t\n]*+\t)*?"(?![^\t\n]*" *(?:\t|$)).*', re.MULTILINE)  # its cell doesn't close it
WRAPPED_CELL = re.compile(r'(?:\n[^\t\n]*)+?"$', re.MULTILINE)  # the last cell of a row goes on in the next lines
OPENING_QUOTE = r"{0}(?<![^,;|\s]{0})"


def lines_of(text: str) -> Iterator[str]:
    """The lines, split a block at a time so that they are never all in memory."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK_CHARACTERS) + 1 or len(text)
        if end - start > 5 * 2**20:
            line = text.count("\n", 0, end - 1) + 1
            raise InputError(f"Line {line} is too long for a row. Put each row on a line of its own.")
        yield from io.StringIO(text[start:end])
        start = end


def choose_quote(text: str) -> str:
    """Single quotes count if no cell opens a double one, and each that opens a cell also closes it."""
    if _has_stray_quotes(text):
        return NO_QUOTE
    single, double = OPENING_QUOTE.format("'"), OPENING_QUOTE.format('"')
    unclosed = single + r"(?![^\n]*?'(?:[,;|\s]|$))"
    return "'" if re.search(single, text) and not re.search(double, text) and not re.search(unclosed, text) else '"'


def _has_stray_quotes(text: str) -> bool:
    """Tabs are often written without any quoting. Then a line has all its cells, though one opens a quote."""
    if "\t" not in text or not (strays := list(islice(STRAY_QUOTE.finditer(text), 1000))):
        return False
    [(tabs, _)] = Counter(line.count("\t") for line in islice(lines_of(text), 1000) if line.strip()).most_common(1)
    is_wrapped = all(WRAPPED_CELL.match(text, each.end()) for each in strays)
    return tabs > 0 and not is_wrapped and all(each[0].count("\t") == tabs for each in strays)


def split(text: str, separator: Separator, quote: str, skip: int) -> Rows:
    lines, delimiter = islice(lines_of(text), min(skip, len(text)), None), DELIMITERS[separator]
    # Arrow splits several times as fast as csv, but knows no quotes. It will do if no quote matters.
    plain = rf"[^{quote}\s]+" if separator == "spaces" else rf"[^{quote}\n{delimiter}]*"
    cell, gap = f"(?:{plain}|{quote}{plain}{quote})?", r"\s" if separator == "spaces" else rf"[\n{delimiter}]"
    if quote in text and not matches(pa.array([text]), f"^{cell}(?:{gap}{cell})*$")[0]:
        return gather(batched(_split_quoted(lines, separator, quote, skip)))
    check_rough_shape(0, 0, cells=0 if separator == "spaces" else text.count(delimiter))
    return gather(_split_plain(lines, delimiter, quote, skip))


def _split_plain(lines: Iterator[str], delimiter: str, quote: str, done: int) -> Iterator[Batch]:
    while len(block := pc.replace_substring(pa.array(list(islice(lines, 2000)), pa.string()), quote, "")):
        if delimiter == " ":
            rows = pc.ascii_split_whitespace(pc.utf8_trim_whitespace(block))
        else:
            rows = pc.split_pattern(block, delimiter)
        yield rows, np.arange(len(block)) + done + 1
        done += len(block)


def _split_quoted(unread: Iterator[str], separator: Separator, quote: str, skip: int) -> NumberedRows:
    lines, copy = tee(chain(unread, "\n"))
    done = skip
    try:
        for row in (reader := _reader(lines, separator, quote)):
            first = next(copy)
            if more := skip + reader.line_num - done - 1:  # make sure that no stray quote has swallowed rows
                list(_reader([first, *islice(copy, more)], separator, quote, strict=True))
            yield done + 1, row
            done += more + 1
    except csv.Error as error:
        raise InputError(
            f"Line {done + 1} has a quote that is not closed, or a cell of more than "
            f"{csv.field_size_limit():,} characters. Correct that line."
        ) from error


def _reader(lines: Iterable[str], separator: Separator, quote: str, strict: bool = False) -> Any:
    if separator == "spaces":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=DELIMITERS[separator], quotechar=quote, skipinitialspace=True, strict=strict)


def choose_separator(text: str, quote: str, options: ReadOptions, remarks: Remarks) -> Separator:
    """The separator that gives rows of one length, with cells that need no further splitting."""
    if hint := EXCEL_HINT.match(text):
        return next(name for name, delimiter in DELIMITERS.items() if delimiter == hint[1])
    top = list(islice(filter(str.strip, islice(lines_of(text), options.skip_lines, None)), 3000))
    plain = [line for line in top if not re.match(COMMENT, line.lstrip())]
    sample = "".join((plain if len(plain) > 1 else plain + top[:2])[:300])[: csv.field_size_limit() - 1].split("\n")
    scores, tables = {}, {}
    for name in DELIMITERS:
        scores[name], tables[name] = _try(sample, name, quote)
    scores["comma"] *= 0.99 if options.decimal == "comma" else 1
    best = max(scores, key=lambda name: scores[name])
    width = len(tables[best][0])
    for rival, table in tables.items():
        in_cells = rival == "spaces" and best != "comma"
        if scores[rival] == scores[best] and len(table[0]) > 1 and table != tables[best] and not in_cells:
            remarks.warnings.append(f"The separator could be {best} or {rival}. If {best} is wrong, set the separator.")
    if options.decimal == "auto" and any(re.fullmatch(r"-?\d+,\d+", line) for line in sample):
        if width == 1:
            remarks.warnings.append("The file was read as one column. If it has two, set the separator to comma.")
        elif all(map(is_number, filter(None, sample))) and len({row[1] for row in tables[best]}) > 2:
            remarks.warnings.append("The file was read as two columns. If it has one, set the decimal mark to comma.")
    return "comma" if width == 1 and tables["comma"] == tables[best] else best


def _try(sample: list[str], separator: Separator, quote: str) -> tuple[float, list[list[str]]]:
    """A score from 0 to 1, and the first rows."""
    rows = gather(batched(enumerate(_reader(sample, separator, quote))))
    if not len(rows):
        return 1.0, [[""]]
    width = rows.common_width()
    table = rows.sample(width)[: 3000 // width + 1]
    cells = [cell for row in table for cell in row]
    if separator == "tab" and width > 1:  # between tabs, a comma and a space are part of a sentence
        cells = [re.sub(r"[,;] (?=\S)", " ", cell) for cell in cells]
    unsplit = sum(_is_unsplit(cell, min(width, 2)) for cell in cells) / len(cells)
    if width == 1:  # any file can be read as one column, so that must be the last choice
        quality = 0.01 if unsplit else 0.6 if any(" " in cell for cell in cells[1:]) else 0.999
    else:
        quality = 1 - 0.9 * unsplit
    return float(rows.fit(width).mean() * quality), table


def _is_unsplit(cell: str, numbers: int) -> bool:
    """Whether a cell still holds a separator, half a pair of quotes, or so many numbers among its words."""
    has_separator = re.search(r'[,;|\t]|^[^"]*"[^"]*$', cell) is not None
    return not is_number(cell) and (has_separator or sum(map(is_number, cell.split(maxsplit=20))) >= numbers)
