"""Reads a sheet of an Excel workbook as rows of text."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from plaviz.data.reader.archive import check_sheet, open_archive
from plaviz.data.reader.options import ReadOptions
from plaviz.data.reader.remarks import Remarks, quoted
from plaviz.data.reader.rows import ROW_OF_CELLS, Batch, Rows, gather
from plaviz.errors import InputError

XLSX_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError)


@dataclass(frozen=True)
class Sheet:
    rows: Rows
    name: str
    all_names: tuple[str, ...]


def is_workbook(content: bytes) -> bool:
    return content.startswith((XLSX_SIGNATURE, XLS_SIGNATURE))


def read_sheet(content: bytes, options: ReadOptions, remarks: Remarks) -> Sheet:
    try:
        sheet = _choose_sheet(content, options)
    except InputError:
        raise
    except (*DAMAGE, LookupError, ValueError, OSError, RuntimeError) as error:
        raise InputError(
            "The workbook is damaged or has a password. Open it in a spreadsheet program, and save it again "
            "as xlsx or CSV."
        ) from error
    if options.sheet is None and len(sheet.all_names) > 1:
        remarks.notes.append(
            f"Read the sheet {quoted(sheet.name)}, one of {len(sheet.all_names)}. For another, set the sheet."
        )
    return sheet


def _choose_sheet(content: bytes, options: ReadOptions) -> Sheet:
    archive = open_archive(content) if content.startswith(XLSX_SIGNATURE) else None
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    if options.sheet is not None and options.sheet not in names:
        listed = ", ".join(map(quoted, names))
        raise InputError(f"The workbook has no sheet {quoted(options.sheet)}. Its sheets are {listed}.")

    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    best = None
    for name in visible if options.sheet is None else [options.sheet]:
        if archive:
            check_sheet(archive, name)
        sheet = Sheet(gather(_batches(book.get_sheet_by_name(name), options), "row"), name, names)
        if np.count_nonzero(sheet.rows.filled > 1) > 1:  # a cover sheet has lines of text, not a table
            return sheet
        if best is None or len(sheet.rows) > len(best.rows):
            best = sheet
    if best is None:
        raise InputError("The workbook is empty: it has no sheet with a table.")
    return best


def _batches(sheet: CalamineSheet, options: ReadOptions) -> Iterator[Batch]:
    if sheet.start is None:
        return
    mark = "," if options.decimal == "comma" else "."
    numbered = islice(enumerate(sheet.iter_rows(), start=1), min(options.skip_lines or 0, 2**31), None)
    while batch := list(islice(numbered, 1000)):
        texts = [[_as_text(value, mark) for value in row] for _, row in batch]
        yield pa.array(texts, ROW_OF_CELLS), np.array([number for number, _ in batch])


def _as_text(value: object, decimal_mark: str) -> str:
    if isinstance(value, float):  # repr loses no digit
        return repr(value).removesuffix(".0").replace(".", decimal_mark)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
