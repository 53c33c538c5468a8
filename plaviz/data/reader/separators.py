"""Chooses the separator: the one that gives rows of one length, with cells that need no further splitting."""

import re
from dataclasses import dataclass
from itertools import chain, islice

from plaviz.data.reader.delimited import DELIMITERS, blocks_of_lines, split
from plaviz.data.reader.margins import COMMENT
from plaviz.data.reader.numbers import is_number
from plaviz.data.reader.options import ReadOptions, Separator
from plaviz.data.reader.remarks import Remarks
from plaviz.errors import InputError

SAMPLE_LINES = 300
SAMPLE_CELLS = 3_000
EXCEL_HINT = re.compile(r'"?sep=([,;|\t ])"?[,;\t ]*\n', re.IGNORECASE)


@dataclass(frozen=True)
class Trial:
    separator: Separator
    score: float = 0.0
    cells: tuple[str, ...] = ()
    width: int = 0


def choose_separator(text: str, options: ReadOptions, remarks: Remarks) -> Separator:
    if options.separator != "auto":
        return options.separator
    if hint := EXCEL_HINT.match(text):
        return next(name for name, delimiter in DELIMITERS.items() if delimiter == hint[1])

    lines = chain.from_iterable(islice(blocks_of_lines(text, options.skip_lines or 0), 2))
    top = list(islice(filter(str.strip, lines), 10 * SAMPLE_LINES))
    uncommented = [line for line in top if not re.match(COMMENT, line.lstrip())]
    sample = (uncommented if len(uncommented) > 1 else uncommented + top[-2:])[:SAMPLE_LINES]
    trials = [_try(sample, separator, options) for separator in DELIMITERS]
    best = max(trials, key=lambda trial: trial.score)
    if best.width == 1:  # comma is the natural thing to report, unless it would split the column
        best = next((t for t in trials if t.separator == "comma" and t.cells == best.cells), best)

    for rival in trials:
        spaces_inside_cells = rival.separator == "spaces" and best.separator != "comma"
        if rival.score == best.score and rival.width > 1 and rival.cells != best.cells and not spaces_inside_cells:
            remarks.warnings.append(
                f"The separator could be {best.separator} or {rival.separator}; {best.separator} was used. "
                "If the columns look wrong, set the separator."
            )
    if options.decimal == "auto" and any(re.fullmatch(r"-?\d+,\d+", line) for line in sample):
        if best.width == 1:
            remarks.warnings.append(
                "The file was read as one column, with the commas inside its numbers. If they separate "
                "columns, set the separator to comma."
            )
        elif all(map(is_number, sample)) and len(set(best.cells[1::2])) > 2:
            remarks.warnings.append(
                "The file was read as two columns of whole numbers. If it is one column with decimal "
                "commas, set the decimal mark to comma."
            )
    return best.separator


def _try(sample: list[str], separator: Separator, options: ReadOptions) -> Trial:
    # The sample may end inside a quoted cell. The added quote closes that, or else opens one and fails.
    for ending in ("", '"'):
        try:
            rows = split("\n".join(sample) + ending, separator)
            break
        except InputError:
            continue
    else:
        # Reading with the most frequent character will name the fault and its line.
        return Trial(separator, 0.02 * (separator == _most_frequent(sample)))
    if not len(rows):
        return Trial(separator, 1.0)

    width = rows.common_width()
    fitting = rows[rows.fit(width)]
    shown = range(min(len(fitting), SAMPLE_CELLS // width + 1))
    cells = tuple(cell for index in shown for cell in fitting.row(index) if cell)
    unsplit = sum(_is_unsplit(cell, numbers=2 if width > 1 else 1) for cell in cells) / (len(shown) * width)
    score = len(fitting) / len(rows)
    if width > 1:
        score *= 1 - 0.9 * unsplit
    else:  # any file can be read as one column, so that must be the last choice
        score *= 0.01 if unsplit else 0.6 if any(" " in cell for cell in cells[1:]) else 0.999
    if separator == "comma" == options.decimal:
        score *= 0.99
    return Trial(separator, score, cells, width)


def _most_frequent(sample: list[str]) -> Separator:
    text = "".join(sample)
    return max(DELIMITERS, key=lambda name: text.count(DELIMITERS[name]) if name != "spaces" else 0.5)


def _is_unsplit(cell: str, numbers: int) -> bool:
    """Whether a cell still holds a separator, half a pair of quotes, or so many numbers among its words."""
    if is_number(cell):
        return False
    words = cell.split(maxsplit=20)
    return bool(re.search(r'[,;|\t]|^[^"]*"[^"]*$', cell)) or sum(map(is_number, words)) >= numbers
