import datetime
import io
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font
from pandas.testing import assert_frame_equal

from plaviz.data import limits
from plaviz.data.reader import ReadOptions, read
from plaviz.errors import InputError

ROWS = [["x", "label"], [1.234, "a"], [2, "b"]]
CLEAN = read(b"x,label\n1.234,a\n2,b\n").table


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(sheet)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("decimal", ["auto", "point", "comma"])
def test_a_workbook_gives_the_same_table_as_text(decimal):
    reading = read(workbook(data=ROWS), ReadOptions(decimal=decimal))
    assert_frame_equal(reading.table, CLEAN)
    assert (reading.separator, reading.encoding, reading.parts, reading.warnings) == (None, None, None, ())


def test_margins_title_and_footer_are_left_out():
    rows = [[], [None, "Plants"], [], *([None, *row] for row in ROWS), [], [None, "Source: my garden"]]
    reading = read(workbook(data=rows))
    assert_frame_equal(reading.table, CLEAN)
    assert reading.skip_lines == 3
    assert_frame_equal(read(workbook(data=rows), ReadOptions(skip_lines=3)).table, CLEAN)


def test_dates_and_truth_values_become_text_and_numbers_in_text_become_numbers():
    rows = [["day", "ok", "x"], [datetime.date(2024, 1, 31), True, "1,5"], [datetime.datetime(2024, 2, 1, 9), False, 2]]
    assert read(workbook(data=rows)).table.to_numpy().tolist() == [
        ["2024-01-31", "True", 1.5],
        ["2024-02-01 09:00:00", "False", 2],
    ]


def test_a_stray_word_is_named_with_its_row_in_the_sheet():
    assert "“oops” in row 6" in read(workbook(data=[[], [], *ROWS, ["oops", "a"]])).warnings[0]


def test_the_first_sheet_with_a_table_is_read_unless_another_is_named():
    content = workbook(empty=[], cover=[["About"], ["See next"]], data=ROWS, more=[["y"], [7]])
    reading = read(content)
    assert (reading.parts.features, reading.parts.names) == ("data", ("empty", "cover", "data", "more"))
    assert read(content, ReadOptions(sheet="more")).table.to_dict("list") == {"y": [7]}
    with pytest.raises(InputError, match=r"no sheet or part “Data”\. It has “empty”, “cover”"):
        read(content, ReadOptions(sheet="Data"))


def test_a_far_away_value_is_refused_before_the_sheet_is_loaded():
    content = workbook(lambda sheet: sheet.cell(1_000_000, 1_000, "x"), good=ROWS, sparse=ROWS)
    assert_frame_equal(read(content).table, CLEAN)
    with pytest.raises(InputError, match=r"reaches row 1,000,000 and column 1,000, .* 60,000,000 cells"):
        read(content, ReadOptions(sheet="sparse"))


def test_a_far_away_value_within_the_limits_is_refused_too():
    with pytest.raises(InputError, match="reaches row 900,000 and column 50, is almost empty"):
        read(workbook(lambda sheet: sheet.cell(900_000, 50, "x"), data=ROWS))


def test_a_shared_text_counts_once_for_each_cell_that_holds_it(monkeypatch):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(data=ROWS))) as original, zipfile.ZipFile(file, "w") as copy:
        rows = "".join(f'<row r="{row}"><c r="A{row}" t="s"><v>0</v></c></row>' for row in range(1, 101))
        parts = {name: original.read(name) for name in original.namelist()} | {
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
            "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 10_000}</t></si></sst>",
        }
        for name, part in parts.items():
            copy.writestr(name, part)
    assert read(file.getvalue()).table.shape == (100, 1)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 500_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(file.getvalue())


def test_far_away_formatting_does_no_harm():
    content = workbook(lambda sheet: setattr(sheet["XFD1048576"], "font", Font(bold=True)), data=ROWS)
    assert_frame_equal(read(content).table, CLEAN)


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(workbook(data=ROWS))


def test_damaged_and_empty_workbooks_and_other_archives_are_refused():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("table.csv", "x\n1\n")
        file.writestr("other.csv", "x\n1\n")
    for content, message in [
        (workbook(data=ROWS)[:-200], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (workbook(data=[]), "empty"),
        (archive.getvalue(), "zip archive holds “table.csv”, “other.csv”"),
    ]:
        with pytest.raises(InputError, match=message):
            read(content)


def ods(*rows):
    """A spreadsheet in the OpenDocument format, from the XML of each row's cells."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    table = "".join(row if "table-row" in row else f"<table:table-row>{row}</table:table-row>" for row in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="data">'
            f"{table}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def cell(value, extra=""):
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return f"<table:table-cell office:value-type={kind} {extra}><text:p>{value}</text:p></table:table-cell>"


def repeated(times, cells):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def test_an_opendocument_sheet_gives_the_same_table():
    padding = repeated(1_048_000, '<table:table-cell table:number-columns-repeated="1024"/>')
    assert_frame_equal(read(ods(*("".join(map(cell, row)) for row in ROWS), padding)).table, CLEAN)


def test_merged_cells_take_their_label_in_an_opendocument_sheet():
    content = ods(
        cell("site") + cell("x"),
        cell("north", 'table:number-rows-spanned="2"') + cell(1),
        "<table:covered-table-cell/>" + cell(2),
    )
    assert read(content).table.to_dict("list") == {"site": ["north", "north"], "x": [1, 2]}


def test_an_opendocument_sheet_that_repeats_past_the_limit_is_refused():
    with pytest.raises(InputError, match="60,000,000 cells"):
        read(ods(repeated(900_000, cell(1, 'table:number-columns-repeated="100"'))))


def test_merged_cells_are_filled_in_the_table_but_a_merged_title_stays_a_title():
    def merge(sheet):
        for cells in ("B2:D2", "B4:B5", "C6:D6"):
            sheet.merge_cells(cells)

    rows = [["Wells"], ["site", "x", "y"], ["north", 1, 2], [None, 3, 4], [None, 5]]
    table = read(workbook(merge, data=[[], *([None, *row] for row in rows)])).table
    assert table.fillna({"site": ""}).to_dict("list") == {
        "site": ["north", "north", ""],
        "x": [1, 3, 5],
        "y": [2, 4, 5],
    }


@pytest.mark.parametrize("decimal", ["auto", "point", "comma"])
def test_a_stored_number_keeps_its_value_under_every_decimal_mark(decimal):
    rows = [["x", "y"], [1.234, "1.000,5"], [2.345, "2,5"], [1e-7, 12.125]]
    table = read(workbook(data=rows), ReadOptions(decimal=decimal, kinds=(("y", "number"),))).table
    assert (table["x"].tolist(), table["y"][2]) == ([1.234, 2.345, 1e-7], 12.125)


@pytest.mark.parametrize("units", [["cm", "kg", None], ["[cm]", None, None], ["%", "1/s", "-"], ["-", "-", None]])
def test_a_row_of_units_is_left_out_of_a_sheet(units):
    reading = read(workbook(data=[["x", "y", "label"], units, [1.5, 2, "a"], [2.5, 3, "b"], [3.5, 4, "a"]]))
    assert reading.table.to_dict("list") == {"x": [1.5, 2.5, 3.5], "y": [2, 3, 4], "label": ["a", "b", "a"]}
    assert "Skipped as units: row 2" in reading.warnings[0]


def test_a_marker_for_one_column_matches_a_stored_number():
    content = workbook(data=[["x", "y"], [0, 0], [1.5, 1]])
    table = read(content, ReadOptions(column_missing=(("x", ("0.0",)),))).table
    assert table.fillna(-1).to_dict("list") == {"x": [-1, 1.5], "y": [0, 1]}


def test_a_sheets_text_cells_settle_the_decimal_mark_for_each_other():
    table = read(workbook(data=[["x", "y"], ["1,25", 3.125], ["2,5", "1.500"]])).table
    assert table.to_dict("list") == {"x": [1.25, 2.5], "y": [3.125, 1500]}
