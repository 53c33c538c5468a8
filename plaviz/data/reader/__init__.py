"""Reads the tables that users bring: bytes → rows of text → the table among them → typed columns."""

from plaviz.data.reader.files import first_lines_by_encoding, load_bytes
from plaviz.data.reader.frames import TEXT, normalise
from plaviz.data.reader.options import MISSING_MARKERS, DecimalMark, Header, Kind, ReadOptions, Separator
from plaviz.data.reader.pairs import files_in, is_joined, joined_files
from plaviz.data.reader.reading import read, read_row, read_table
from plaviz.data.reader.result import Reading

__all__ = [
    "MISSING_MARKERS",
    "TEXT",
    "DecimalMark",
    "Header",
    "Kind",
    "ReadOptions",
    "Reading",
    "Separator",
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
