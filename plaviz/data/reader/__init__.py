"""Reads the tables that users bring: bytes → rows of text, or named parts → the table among them → typed columns."""

from plaviz.data.reader.columns import TEXT
from plaviz.data.reader.files import first_lines_by_encoding, load_bytes
from plaviz.data.reader.frames import normalise
from plaviz.data.reader.options import MISSING_MARKERS, DecimalMark, Header, Kind, ReadOptions, Separator
from plaviz.data.reader.pairs import files_in, is_joined, joined_files
from plaviz.data.reader.parts import ALONE, WITH
from plaviz.data.reader.reading import read, read_row, read_table
from plaviz.data.reader.result import Choice, Reading, UnusableParts

__all__ = [
    "ALONE",
    "MISSING_MARKERS",
    "TEXT",
    "WITH",
    "Choice",
    "DecimalMark",
    "Header",
    "Kind",
    "ReadOptions",
    "Reading",
    "Separator",
    "UnusableParts",
    "files_in",
    "first_lines_by_encoding",
    "is_joined",
    "joined_files",
    "load_bytes",
    "normalise",
    "read",
    "read_row",
    "read_table",
]
