"""Numbers as people and spreadsheets write them."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from plaviz.data.reader.options import DecimalMark
from plaviz.data.reader.rows import Mask

Floats = NDArray[np.float64]

# These patterns serve both Python's re, for single cells, and Arrow's RE2, for whole columns.
CURRENCY = "(?:[$€£¥₹₽₩₺]|R\\$|US\\$|USD|EUR|GBP|CHF)"
SPACE = "[ \u00a0\u202f\u2009]"
GAP = "[ \u00a0\u202f\u2009'’]"
FULL_WIDTH = "[\uff01-\uff5e]"  # as East Asian keyboards type digits and signs
SIGN = "[-+−–]"


def _number_pattern(digits: str) -> str:
    plain = f"(?:{digits})(?:[eE]{SIGN}?[0-9]+|[dD][-+][0-9]+|{SPACE}*%)?"
    money = f"{CURRENCY}{SPACE}*(?:{digits})|(?:{digits}){SPACE}*{CURRENCY}"
    # Accountants write $-5, (5) and 5-.
    negative = rf"{CURRENCY}{SPACE}*{SIGN}(?:{digits})|\((?:{digits}|{money})\)|(?:{digits})-"
    return f"^(?:{SIGN}?(?:{plain}|{money}|(?i:inf|infinity)|∞)|{negative})$"


def _whole(thousands: str) -> str:
    return f"[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{thousands}|{GAP})[0-9]{{3}})+"


INDIAN_WHOLE = "[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
WITH_POINT = _number_pattern(rf"(?:{_whole(',')}|{INDIAN_WHOLE})(?:\.[0-9]*)?|\.[0-9]+")
WITH_COMMA = _number_pattern(rf"(?:{_whole('[.]')})(?:,[0-9]+)?|,[0-9]+")
ANY_NUMBER = re.compile(f"{WITH_POINT}|{WITH_COMMA}")

# What turns any of those into a form that float() reads.
REWRITES = (
    (f"{CURRENCY}|{GAP}|\\)", ""),
    ("[−–(]", "-"),
    ("^(.*)-$", r"-\1"),
    ("[dD]", "e"),
    ("%", "e-2"),
    ("∞", "inf"),
)


def is_number(cell: str) -> bool:
    return ANY_NUMBER.match(re.sub(FULL_WIDTH, lambda wide: chr(ord(wide[0]) - 0xFEE0), cell)) is not None


def matches(cells: pa.Array, pattern: str) -> Mask:
    return pc.match_substring_regex(cells, pattern).fill_null(False).to_numpy(zero_copy_only=False)


@dataclass(frozen=True)
class Numbers:
    """A column's cells under each decimal mark, with NaN where a cell is no number under it."""

    with_point: Floats
    with_comma: Floats
    proven: frozenset[DecimalMark]  # the marks that some cell can't be read without
    units: tuple[str, ...] = ()  # percent and currency signs; "" stands for numbers without one

    def values(self, preferred: DecimalMark) -> Floats:
        first, second = self.with_point, self.with_comma
        if preferred == "comma":
            first, second = second, first
        return np.where(np.isnan(first), second, first)

    def ambiguous(self) -> Mask:
        """Cells such as 1.234, which has another value under each mark."""
        return (self.with_point < self.with_comma) | (self.with_point > self.with_comma)


def parse(cells: pa.Array, decimal: DecimalMark) -> Numbers:
    """Read the cells that are not null under the given mark, or under both for "auto"."""
    for mark in ("point", "comma") if decimal == "auto" else (decimal,):
        if plain := _parse_plain(cells, mark):
            return plain

    if not pc.all(pc.string_is_ascii(cells)).as_py() and (wide := matches(cells, FULL_WIDTH)).any():
        cells = pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)
    point_fits = matches(cells, WITH_POINT) if decimal != "comma" else np.zeros(len(cells), bool)
    comma_fits = matches(cells, WITH_COMMA) if decimal != "point" else np.zeros(len(cells), bool)
    numbers = cells.filter(point_fits | comma_fits)
    if not len(numbers):
        nothing = np.broadcast_to(np.nan, len(cells))
        return Numbers(nothing, nothing, frozenset())
    dressed = bool(matches(numbers, "[^-+.,0-9eE]|-$").any())
    needs: dict[DecimalMark, Mask] = {"point": point_fits & ~comma_fits, "comma": comma_fits & ~point_fits}
    return Numbers(
        _convert(cells, point_fits, {",": ""}, dressed),
        _convert(cells, comma_fits, {".": "", ",": "."}, dressed),
        frozenset(mark for mark, needed in needs.items() if needed.any()),
        _units(numbers) if dressed else (),
    )


def _parse_plain(cells: pa.Array, mark: DecimalMark) -> Numbers | None:
    """The usual column, at full speed: whole numbers, or bare decimals whose first cells prove the mark."""
    own, other = (WITH_POINT, WITH_COMMA) if mark == "point" else (WITH_COMMA, WITH_POINT)
    top = cells[:30].drop_null().to_pylist()
    if not all(re.match(own, cell) for cell in top):
        return None
    proven = not all(re.match(other, cell) for cell in top)
    if mark == "comma" and not proven:
        return None
    if (mark == "comma" or not proven) and pc.any(pc.match_substring(cells, ".")).as_py():
        return None
    try:
        plain = pc.replace_substring(cells, ",", ".") if mark == "comma" else cells
        values = plain.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return Numbers(values, values, frozenset({mark} if proven else ()))


def _convert(cells: pa.Array, fits: Mask, marks: dict[str, str], dressed: bool) -> Floats:
    numbers = cells.filter(fits)
    for old, new in marks.items():
        numbers = pc.replace_substring(numbers, old, new)
    for pattern, new in REWRITES if dressed else ():
        numbers = pc.replace_substring_regex(numbers, pattern, new)
    values = np.full(len(cells), np.nan)
    values[fits] = numbers.cast(pa.float64()).to_numpy()  # correctly rounded, as float() is
    return values


def _units(numbers: pa.Array) -> tuple[str, ...]:
    found = pc.struct_field(pc.extract_regex(numbers, f"(?P<unit>%|{CURRENCY})"), "unit")
    return tuple(found.fill_null("").unique().to_pylist())
