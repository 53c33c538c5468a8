"""Reads the tables that users bring: bytes → rows of text → the table among them → typed columns."""

from plaviz.data.reader.files import load_bytes
from plaviz.data.reader.frames import normalise
from plaviz.data.reader.options import MISSING_MARKERS, DecimalMark, Header, Kind, ReadOptions, Separator
from plaviz.data.reader.reading import Reading, read, read_row, read_table

__all__ = [
    "MISSING_MARKERS",
    "DecimalMark",
    "Header",
    "Kind",
    "ReadOptions",
    "Reading",
    "Separator",
    "load_bytes",
    "normalise",
    "read",
    "read_row",
    "read_table",
]
