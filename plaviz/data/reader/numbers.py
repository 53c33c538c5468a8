"""Numbers as people and spreadsheets write them. The patterns serve both Python's re and Arrow's RE2."""

import re
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from plaviz.data.reader.options import DecimalMark
from plaviz.data.reader.rows import Floats, Mask

# Words that people and programs put where a number is lacking. They say nothing about a column's kind.
PLACEHOLDER = r"(?i)^(?:[-–—.?*]+|#[a-z/0]+[!?]?|<na>|n[./]?[ad]\.?|nan|null|none|nil|missing|unknown)$"
CURRENCY = "(?:[$€£¥₹₽₩₺]|R\\$|US\\$|USD|EUR|GBP|CHF)"
GAP = "[ \u00a0\u202f\u2009'’]"
FULL_WIDTH = "[\uff01-\uff5e]"  # as East Asian keyboards type digits and signs
SIGN = "[-+−–]"
# What turns any number into a form that float() reads.
REWRITES = {f"{CURRENCY}|{GAP}|\\)": "", "[−–(]": "-", "^(.*)-$": r"-\1", "[dD]": "e", "%": "e-2"}


def _pattern(digits: str) -> str:
    plain = f"(?:{digits})(?:[eE]{SIGN}?[0-9]+|[dD][-+][0-9]+|{GAP}*%)?"
    money = f"{CURRENCY}{GAP}*(?:{digits})|(?:{digits}){GAP}*{CURRENCY}"
    negative = rf"{CURRENCY}{GAP}*{SIGN}(?:{digits})|\((?:{digits}|{money})\)|(?:{digits})-"  # $-5, (5) and 5-
    return f"^(?:{SIGN}?(?:{plain}|{money}|(?i:inf|infinity))|{negative})$"


WITH_POINT = _pattern(rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:,[0-9]{{2}})*(?:(?:,|{GAP})[0-9]{{3}})+)(?:\.[0-9]*)?|\.[0-9]+")
WITH_COMMA = _pattern(rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:\.|{GAP})[0-9]{{3}})+)(?:,[0-9]+)?|,[0-9]+")
PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?$")  # as programs write them
ANY_NUMBER = re.compile(f"{PLAIN.pattern}|{WITH_POINT}|{WITH_COMMA}")  # the first is only there to be quick
_WITH_POINT, _WITH_COMMA = re.compile(WITH_POINT), re.compile(WITH_COMMA)


def is_number(cell: str) -> bool:
    if not cell.isascii():
        cell = re.sub(FULL_WIDTH, lambda wide: normalize("NFKC", wide[0]), cell)
    return ANY_NUMBER.match(cell) is not None


def matches(cells: pa.Array, pattern: str) -> Mask:
    return pc.match_substring_regex(cells, pattern).fill_null(False).to_numpy(zero_copy_only=False)


@dataclass(frozen=True)
class Numbers:
    """A column's cells under each decimal mark, with NaN where a cell is no number under it."""

    with_point: Floats
    with_comma: Floats
    proven: frozenset[DecimalMark] = frozenset()  # the marks that some cell can't be read without
    bare: bool = True  # whether the numbers have no brackets, units or trailing signs

    def values(self, preferred: DecimalMark) -> Floats:
        first, second = (self.with_point, self.with_comma)[:: -1 if preferred == "comma" else 1]
        return first.copy() if first is second else np.where(np.isnan(first), second, first)


def parse_bare(cells: pa.Array, decimal: DecimalMark) -> Numbers | None:
    """The usual column goes at full speed: whole numbers, or bare decimals whose first cells prove the mark."""
    top = cells[:30].drop_null().to_pylist()
    point, comma = (all(map(pattern.match, top)) for pattern in (_WITH_POINT, _WITH_COMMA))
    mark: DecimalMark = "point" if point else "comma"
    if not (point or comma) or decimal not in ("auto", mark):
        return None
    if comma and pc.any(pc.match_substring(cells, ".")).as_py():
        return None
    try:
        values = _to_floats(cells if point else pc.replace_substring(cells, ",", "."))
    except pa.ArrowInvalid:
        return None
    return Numbers(values, values, frozenset({mark} if point != comma else ()))


def parse(cells: pa.Array, decimal: DecimalMark) -> Numbers:
    """Read the cells that are not null under the given mark, or under both for "auto"."""
    if found := parse_bare(cells, decimal):
        return found
    if (wide := matches(cells, FULL_WIDTH)).any():
        cells = pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)
    point_fits = matches(cells, WITH_POINT) & (decimal != "comma")
    comma_fits = matches(cells, WITH_COMMA) & (decimal != "point")
    bare = not matches(cells.filter(point_fits | comma_fits), "[^-+.,0-9eE]|-$").any()
    needs: dict[DecimalMark, Mask] = {"point": point_fits & ~comma_fits, "comma": comma_fits & ~point_fits}
    rewrites = {} if bare else REWRITES
    return Numbers(
        _convert(cells, point_fits, {",": ""} | rewrites),
        _convert(cells, comma_fits, {r"\.": "", ",": "."} | rewrites),
        frozenset(mark for mark, needed in needs.items() if needed.any()),
        bare,
    )


def _convert(cells: pa.Array, fits: Mask, rewrites: dict[str, str]) -> Floats:
    if not fits.any():
        return np.broadcast_to(np.nan, len(cells))
    cells = pc.if_else(fits, cells, None)
    for pattern, new in rewrites.items():
        cells = pc.replace_substring_regex(cells, pattern, new)
    return _to_floats(cells)


def _to_floats(cells: pa.Array) -> Floats:
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)  # correctly rounded, as float() is
