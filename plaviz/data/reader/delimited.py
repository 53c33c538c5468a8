"""Chooses the separator of delimited text, and splits the text into rows of cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from plaviz.data import limits
from plaviz.data.reader.checks import check_rough_shape
from plaviz.data.reader.layout import COMMENT
from plaviz.data.reader.messages import Remarks
from plaviz.data.reader.numbers import is_number
from plaviz.data.reader.options import ReadOptions, Separator
from plaviz.data.reader.rows import RowBlock, Rows, gather
from plaviz.errors import InputError

# The rarer a character is inside cells, the earlier it comes: the first wins a tie.
DELIMITERS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "spaces": " "}
EXCEL_HINT = re.compile(r'"?sep=([,;|\t ])"?[,;\t ]*\n', re.IGNORECASE)
NO_DELIMITER = "\x02"
LONGEST_LINE, MAX_CELLS_IN_A_LINE, SAMPLE_CHARACTERS = 5 * 2**20, 100_000, 2**17
BLOCK_BYTES = 2**20
NO_QUOTE = "\x01"  # no text has these two
STRAY_QUOTE = re.compile(r'^(?:[^\t\n]*+\t)*?"(?![^\t\n]*" *(?:\t|$)).*', re.MULTILINE)  # its cell doesn't close it
WRAPPED_CELL = re.compile(r'(?:\n[^\t\n]*)+?"$', re.MULTILINE)  # the last cell of a row goes on in the next lines
SEPARATOR = re.compile(r"[,;|\t]")
OPENING_QUOTE = r"{0}(?<![^,;|\s]{0})"
UNCLOSED = r"(?![^\n]*?'(?:[,;|\s]|$))"


def lines_of(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def choose_quote(text: str) -> str:
    """Single quotes count if each that opens a cell also closes it, and no other cell opens a double one."""
    if '"' in text and _has_stray_quotes(text):
        return NO_QUOTE
    single = OPENING_QUOTE.format("'")
    if "'" not in text or not (first := re.search(single, text)) or re.search(single + UNCLOSED, text):
        return '"'
    outside = re.sub(rf"{single}.*?'(?=[,;|\s]|$)", "", text[first.start() :])
    return '"' if re.search(OPENING_QUOTE.format('"'), text[: first.start()] + outside) else "'"


def _has_stray_quotes(text: str) -> bool:
    """Tabs are often written without any quoting. Then a line has all its cells, though one opens a quote."""
    if "\t" not in text or not (strays := list(islice(STRAY_QUOTE.finditer(text), 1000))):
        return False
    [(tabs, _)] = Counter(line.count("\t") for line in islice(lines_of(text), 1000) if line.strip()).most_common(1)
    is_wrapped = all(WRAPPED_CELL.match(text, each.end()) for each in strays)
    return tabs > 0 and not is_wrapped and all(each[0].count("\t") == tabs for each in strays)


def split(text: str, delimiter: str, quote: str, skip: int = 0) -> Rows:
    text = "\n" * min(skip, text.count("\n")) + "".join(text.split("\n", skip)[skip:]) if skip else text
    text = _without_padding(text, delimiter, quote)
    if line := unclosed_quote(text, delimiter, quote):
        raise InputError(f"Line {line} has a quote that is not closed. Correct that line.")
    if len(text) > limits.MAX_CELLS:  # a shorter text can't have too many
        check_rough_shape(0, 0, cells=text.count(delimiter))
    return _tokenise(text, delimiter, quote)


def _without_padding(text: str, delimiter: str, quote: str) -> str:
    """Arrow takes each space for a separator, and sees a quote only at the very beginning of a cell."""
    if delimiter == " ":
        text = text.replace("\t", " ")
        if quote in text:
            text = re.sub(rf"((?<!\S){quote}[^{quote}]*{quote})|( ) +", r"\1\2", text)
        while quote not in text and "  " in text:  # many times as fast
            text = text.replace("  ", " ")
        return text.replace("\n ", "\n").replace(" \n", "\n").strip(" ")
    if quote not in text or f" {quote}" not in text:  # one character is found many times as fast as two
        return text
    return re.sub(rf"(?<![^{delimiter}\n]) *({quote}(?:[^{quote}]|{quote}{quote})*+{quote})", r"\1", text)


def unclosed_quote(text: str, delimiter: str, quote: str) -> int | None:
    """The line of a stray quote that would swallow the next rows."""
    if quote not in text:
        return None
    inside_a_cell, in_one_line = rf'(?<=[^{delimiter}\n])"', r'"(?:[^"\n]++|"")*+"'
    whole_cell = rf'"(?:[^"]++|"")*+"(?![^{delimiter}\n])'
    sound = re.match(rf'(?:[^"]++|{inside_a_cell}|{in_one_line}|{whole_cell})*+'.replace('"', quote), text)
    return text.count("\n", 0, sound.end()) + 1 if sound and sound.end() < len(text) else None


def _tokenise(text: str, delimiter: str, quote: str) -> Rows:
    """Arrow takes rows of one length at a time, and hands back the others. It doesn't count empty lines."""
    content = (text if text.endswith("\n") else text + "\n").encode()
    sizes = np.diff(np.flatnonzero(np.frombuffer(content, np.uint8) == ord("\n")), prepend=-1) - 1
    lines, others = np.flatnonzero(sizes) + 1, defaultdict[int, dict[int, str]](dict)
    if sizes.max() > LONGEST_LINE:
        raise InputError(f"Line {sizes.argmax() + 1} is too long for a row. Put each row on a line of its own.")
    if not len(lines):
        return gather([])
    may_wrap = text.find(quote, sizes[0]) >= 0

    def set_aside(row: csv.InvalidRow) -> str:
        others[row.actual_columns][row.number - 1] = row.text
        return "skip"

    def cells_of(rows: bytes, width: int) -> pa.Array:
        if width > MAX_CELLS_IN_A_LINE:  # a shorter one may be a title, or mostly empty
            check_rough_shape(0, width)
        names = list(map(str, range(width)))
        # Arrow is fastest on blocks that fit in the processor's cache, but a block must hold many whole rows.
        block_size = len(rows) + 1 if may_wrap else min(max(BLOCK_BYTES, 2000 * int(sizes.max())), len(rows) + 1)
        table = csv.read_csv(
            pa.BufferReader(rows),
            csv.ReadOptions(use_threads=False, block_size=block_size, column_names=names),
            csv.ParseOptions(
                delimiter=delimiter, quote_char=quote, newlines_in_values=quote in text, invalid_row_handler=set_aside
            ),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
        return pa.chunked_array(
            [chunk for column in table.columns for chunk in column.chunks], pa.string()
        ).combine_chunks()

    top = re.sub(f"{quote}[^{quote}]*{quote}", "", text[: max(SAMPLE_CHARACTERS, 4 * sizes.max())].strip())
    counts = Counter(line.count(delimiter) + 1 for line in top.split("\n") if line)
    width = max(counts, key=counts.__getitem__, default=1)
    usual, aside = cells_of(content, width), [number for rows in others.values() for number in rows]
    total = len(usual) // width + len(aside)
    blocks = [(usual, np.delete(np.arange(total), aside))] if len(usual) else []
    for length, rows in list(others.items()):
        blocks.append((cells_of("\n".join([*rows.values(), ""]).encode(), length), np.array(list(rows))))
    further_lines = np.zeros(total, np.int64)
    for cells, numbers in blocks if total < len(lines) else ():
        further_lines[numbers] = pc.count_substring_regex(cells, "\n+").to_numpy().reshape(-1, len(numbers)).sum(axis=0)
    lines = lines[np.arange(total) + np.cumsum(further_lines) - further_lines]
    return gather(RowBlock(cells, lines[numbers], is_by_column=True) for cells, numbers in blocks)


def choose_separator(text: str, quote: str, options: ReadOptions, remarks: Remarks) -> Separator:
    """The separator that gives rows of one length, with cells that need no further splitting."""
    if hint := EXCEL_HINT.match(text):
        return next(name for name, delimiter in DELIMITERS.items() if delimiter == hint[1])
    top = list(islice(filter(str.strip, islice(lines_of(text), options.skip_lines, None)), 3000))
    plain = [line for line in top if not re.match(COMMENT, line.lstrip())]
    sample = "".join((plain if len(plain) > 1 else plain + top[:2])[:300])[:SAMPLE_CHARACTERS]
    scores, tables = {}, {}
    spaced = sample.replace("\t", " ")  # tabs count as spaces too
    absent = [name for name, mark in DELIMITERS.items() if mark not in (spaced if name == "spaces" else sample)]
    unsplit = _try(sample, absent[0], quote) if absent else None  # they all give that
    for name in DELIMITERS:
        scores[name], tables[name] = unsplit if unsplit and name in absent else _try(sample, name, quote)
    scores["comma"] *= 0.99 if options.decimal == "comma" else 1
    best = max(scores, key=lambda name: scores[name])
    width = len(tables[best][0])
    for rival, table in tables.items():
        in_cells = rival == "spaces" and best != "comma"
        if scores[rival] == scores[best] and len(table[0]) > 1 and table != tables[best] and not in_cells:
            remarks.warnings.append(f"The separator could be {best} or {rival}. If {best} is wrong, set the separator.")
    if options.decimal == "auto" and any(re.fullmatch(r"-?\d+,\d+", line) for line in sample.split("\n")):
        if width == 1:
            remarks.warnings.append("The file was read as one column. If it has two, set the separator to comma.")
        elif all(map(is_number, filter(None, sample.split("\n")))) and len({row[1] for row in tables[best]}) > 2:
            remarks.warnings.append("The file was read as two columns. If it has one, set the decimal mark to comma.")
    return "comma" if width == 1 and tables["comma"] == tables[best] else best


def _try(sample: str, separator: Separator, quote: str) -> tuple[float, list[list[str]]]:
    """A score from 0 to 1, and the first rows."""
    rows = _tokenise(_without_padding(sample, DELIMITERS[separator], quote), DELIMITERS[separator], quote)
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
    if is_number(cell):
        return False
    has_separator = SEPARATOR.search(cell) is not None or cell.count('"') == 1
    return has_separator or sum(map(is_number, cell.split(maxsplit=20))) >= numbers
