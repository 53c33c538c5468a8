"""Checks the size of an xlsx file, which is a zip archive of XML, before calamine loads it."""

import io
import re
from xml.etree import ElementTree
from zipfile import ZipFile

from plaviz.data import limits
from plaviz.data.reader.checks import check_rough_shape
from plaviz.data.reader.remarks import quoted
from plaviz.errors import InputError

# The address of a cell that has content: one that is only formatted ends in "/>".
FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]+)([0-9]+)["'][^>]*(?<!/)>""")
# A text is stored once, and the cells that hold it give its number.
SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[ />]")
SHARED_TEXT_USE = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>([0-9]+)""")
LARGE_AREA = 5_000_000


def open_archive(content: bytes) -> ZipFile:
    archive = ZipFile(io.BytesIO(content))
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError("The file is a zip archive, not xlsx. Unpack it, or save the table as xlsx or CSV.")
    _check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    return archive


def check_sheet(archive: ZipFile, name: str) -> None:
    """Calamine takes memory for every cell up to the farthest, and copies a shared text into each cell."""
    text_sizes = _sizes_of_shared_texts(archive)
    last_row, last_column, filled, text_size, rest = 0, b"A", 0, 0, b""
    with archive.open(_path_of_sheet(archive, name)) as file:
        while piece := file.read(2**20):
            xml, rest = rest + piece, piece[-200:]  # a cell may lie across two pieces
            text_size += sum(text_sizes[int(number)] for number in SHARED_TEXT_USE.findall(xml))
            _check_unpacked_size(text_size)
            addresses = FILLED_CELL.findall(xml)
            filled += len(addresses)
            last_row = max([last_row, *map(int, {row for _, row in addresses})])
            last_column = max({last_column, *(column for column, _ in addresses)}, key=_column_number)
            subject = f"The sheet {quoted(name)}, which reaches cell {last_column.decode()}{last_row},"
            check_rough_shape(last_row, _column_number(last_column), subject)
    if last_row * _column_number(last_column) > max(LARGE_AREA, 100 * filled):
        raise InputError(f"{subject} is almost empty. Delete the stray cells far from the table.")


def _check_unpacked_size(size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than the limit of {limits.MAX_UNPACKED_BYTES / 2**20:g} MB. "
            "Save the sheet as CSV, or keep fewer rows."
        )


def _sizes_of_shared_texts(archive: ZipFile) -> list[int]:
    paths = [path for path in archive.namelist() if path.lower() == "xl/sharedstrings.xml"]
    return [len(text) for path in paths for text in SHARED_TEXT.split(archive.read(path))[1:]]


def _path_of_sheet(archive: ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    ids = {sheet.get("name"): value for sheet in sheets for key, value in sheet.items() if key.endswith("}id")}
    target = {link.get("Id"): link.attrib["Target"] for link in links}[ids[name]]
    return "xl/" + target.lstrip("/").removeprefix("xl/")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
