"""The sheets of a workbook (xlsx, xls, ods), as rows."""

import datetime
import io
import re
from array import array
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from plaviz.data.reader.checks import check_rough_shape, check_unpacked
from plaviz.data.reader.messages import quoted
from plaviz.data.reader.parts import Part
from plaviz.data.reader.rows import NumberedRows, Rows, gather, in_blocks
from plaviz.errors import InputError

Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell, as row and column from 0

FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]+)([0-9]+)["'][^>]*(?<!/)>""")  # one that is only formatted ends in />
SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[ />]")
SHARED_TEXT_USE = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>([0-9]+)""")
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def in_workbook(content: bytes) -> list[Part]:
    archive = ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    sizes = {member.filename: member.file_size for member in archive.infolist()} if archive else {}
    check_unpacked(sum(sizes.values()))
    ods_merges = _scan_ods(archive) if archive and "content.xml" in sizes else None
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))

    def load(name: str) -> Rows:
        if archive and "xl/workbook.xml" in sizes:
            _scan_xlsx(archive, name)
        sheet, stored = book.get_sheet_by_name(name, load_merged_cells=ods_merges is None), array("d")
        merges = sheet.merged_cell_ranges if ods_merges is None else ods_merges.get(name, [])
        return replace(gather(in_blocks(_rows(sheet, merges, stored))), unit="row", stored=np.asarray(stored))

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return [
        Part(each.name, None, partial(load, each.name), each.visible != SheetVisibleEnum.Visible) for each in sheets
    ]


def _rows(sheet: CalamineSheet, merges: list[Merge], stored: "array[float]") -> NumberedRows:
    """Each row as text. The cells that are numbers also go to `stored`, so that they are never read from text."""
    if sheet.start is None:
        return
    margin, waiting, labels = sheet.start[1], sorted(merges, reverse=True), {}
    for index, row in enumerate(sheet.iter_rows()):
        while waiting and waiting[-1][0][0] == index:
            (_, left), (bottom, right) = waiting.pop()
            # A title or a heading must not fill its row, so only a row with numbers is filled sideways.
            right = right if any(type(value) is float for value in row) else left
            for column in range(left - margin, min(right - margin + 1, len(row))) if left >= margin else ():
                labels[column] = (bottom, row[left - margin])
        for column, (bottom, label) in labels.items():
            row[column] = label if index <= bottom else row[column]
        stored.extend([value if type(value) in (int, float) else np.nan for value in row])  # type: ignore[misc]
        yield index + 1, list(map(_as_text, row))


def _as_text(value: object) -> str:
    return str(value).removesuffix({float: ".0", datetime.datetime: " 00:00:00"}.get(type(value), ""))


def _check_extent(name: str, rows: int, columns: int, filled: int) -> None:
    """Calamine takes memory for every cell up to the farthest, so a sheet is measured before it is loaded."""
    subject = f"The sheet {quoted(name)}, which reaches row {rows:,} and column {columns:,},"
    check_rough_shape(rows, columns, subject)
    if rows * columns > max(5_000_000, 100 * filled):
        raise InputError(f"{subject} is almost empty. Delete the stray cells far from the table.")


def _scan_xlsx(archive: ZipFile, name: str) -> None:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    ids = {sheet.get("name"): value for sheet in sheets for key, value in sheet.items() if key.endswith("}id")}
    target = {link.get("Id"): link.attrib["Target"] for link in links}[ids[name]]
    # The file holds each text once, but calamine copies it into every cell that uses it.
    shared = [archive.read(path) for path in archive.namelist() if path.lower() == "xl/sharedstrings.xml"]
    sizes = [len(text) for xml in shared for text in SHARED_TEXT.split(xml)[1:]]
    rows, columns, filled, size, rest = 0, 0, 0, 0, b""
    with archive.open("xl/" + target.lstrip("/").removeprefix("xl/")) as file:
        while piece := file.read(2**20):
            xml, rest = rest + piece, piece[-200:]  # a cell may lie across two pieces
            size += sum(sizes[int(number)] for number in SHARED_TEXT_USE.findall(xml))
            check_unpacked(size)
            cells = FILLED_CELL.findall(xml)
            rows, filled = max([rows, *map(int, {row for _, row in cells})]), filled + len(cells)
            for letters in {letters.upper() for letters, _ in cells}:
                columns = max(columns, sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])))
            _check_extent(name, rows, columns, filled)


def _scan_ods(archive: ZipFile) -> dict[str, list[Merge]]:
    """Measure every sheet, since calamine loads them all, and find the merged cells, which it doesn't report."""
    merges: dict[str, list[Merge]] = {}
    name, row, columns, filled, size = "", 0, 0, 0, 0
    for event, element in ElementTree.iterparse(archive.open("content.xml"), ("start", "end")):
        if (event, element.tag) == ("start", ODS + "table"):
            name, row, columns, filled = element.attrib[ODS + "name"], 0, 0, 0
        elif (event, element.tag) == ("end", ODS + "table-row"):
            column, height = 0, _count(element, "rows-repeated")
            for cell in element:
                width = _count(cell, "columns-repeated")
                if any(key.endswith("}value-type") for key in cell.attrib):
                    columns, filled = max(columns, column + width), filled + width * height
                    size += len("".join(cell.itertext())) * width * height
                    check_unpacked(size)
                    _check_extent(name, row + height, columns, filled)
                    last = row + _count(cell, "rows-spanned") - 1, column + _count(cell, "columns-spanned") - 1
                    if last != (row, column):
                        merges.setdefault(name, []).append(((row, column), last))
                column += width
            row += height
            element.clear()
    return merges


def _count(element: ElementTree.Element, what: str) -> int:
    return max(int(element.get(f"{ODS}number-{what}", 1)), 1)
