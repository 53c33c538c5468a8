"""Bad input gets a message that names the cause and the place."""

import gzip

import numpy as np
import pytest

from plaviz.data import limits
from plaviz.data.reader import ReadOptions, read
from plaviz.errors import InputError


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b" \n\r\n", "empty"),
        (b",,\n,,\n", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b"x,y\n", "no rows below it"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00", "a picture"),
        (gzip.compress(b"x,y\n1,2\n", mtime=0)[:-9], "damaged"),
        (np.random.RandomState(0).bytes(4000), "binary"),
        (b"x,y\n1,a\x00b\n", "zero byte"),
        (b"x,y\n1,a\x00b\n" + b"2,c\n" * 50, "Line 2 has a zero byte"),
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"<!DOCTYPE html>\n<html>\n<p>x</p>\n", "web page"),
        (b"x,y,z\n1,2,3\n4,5\n6,7,8\n", "line 3 .* has 2 cells, but line 1 has 3"),
        (b"x,y\n1,2\n\n3,4,5\n6,7\n", "line 4 .* has 3 cells"),
        (b"x,y\n1,2,3\n", "line 2 .* has 3 cells"),
        (b"x,y,z\n1,2\n3,4\n", "line 1 .* has 3 cells"),
        (b"x,y\n1,5,2,5\n3,5,4,5\n", "line 1 .* has 2 cells"),
        (b"1,2\n3,4,5\n6,7,8\n", "line 1 .* has 2 cells"),
        (b"1.5\n3,4,5\n6,7,8\n", "line 1 .* has 1 cell"),
        (b"Ann Lee 3 a\nBo 4 b\nCy 5 b\n", "line 1 .* has 4 cells"),
        (b"1 2 3\n4 5 6\n7 8", "line 3 .* has 2 cells"),
        (b"name,x,y\nann,1,2\nbo,3,4\ncy,5", "line 4 .* has 2 cells"),
        (b'x,y\n1,"a\n2,b\n3,c\n', "Line 2 has a quote that is not closed"),
        (b'x,y\n1,"a\n2,"b"\n3,c\n', "Line 2 has a quote that is not closed"),
        (b'x,y\n1,a\n2,"b', "Line 3 has a quote that is not closed"),
        (b"x,y, x\n1,2,3\n", "Columns 1 and 3 are both named “x”"),
        (b"x,y\n1,2\n3,-inf\n", "“y” has “-inf” in line 3, which is infinite"),
        (b"x;y\n1,5;2\nInfinity;3\n", "“x” has “Infinity” in line 3"),
        (b"x,y\n1,2\n3,1e999\n", "“1e999” in line 3"),
        (b"x,y\n1,2e100\n", "“2e100” in line 2, which is too large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_files_are_refused_with_cause_and_place(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"separator": ";"}, "one of auto, comma"),
        ({"kinds": (("x", "text"),)}, "number, category"),
        ({"skip_lines": -1}, "0 or more"),
        ({"skip_lines": 9}, "Skip fewer"),
        ({"encoding": "klingon"}, "unknown"),
        ({"encoding": "ascii"}, "Line 2 is not ascii"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        read("x,y\n1,é\n".encode(), ReadOptions(**options))


@pytest.mark.parametrize(
    ("limit", "size", "message"),
    [
        ("MAX_ROWS", 4, "3 rows"),
        ("MAX_COLUMNS", 2, "1 columns"),
        ("MAX_CELLS", 8, "7 cells"),
        ("MAX_FILE_BYTES", 26, "MB"),
    ],
)
def test_a_table_at_a_limit_is_read_and_one_past_it_is_refused(monkeypatch, limit, size, message):
    content = b"Title\nx,y\n" + b"1,2\n" * 4
    monkeypatch.setattr(limits, limit, size)
    assert read(content).table.shape == (4, 2)
    monkeypatch.setattr(limits, limit, size - 1)
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.slow
@pytest.mark.parametrize("separator", [b",", b" ", b'","'])
def test_far_too_many_columns_are_refused(separator):
    with pytest.raises(InputError, match="20,000 columns"):
        read((b'"' if b'"' in separator else b"").join([b"", separator.join([b"1"] * 50_000), b"\n"]) * 3)


@pytest.mark.parametrize("line", [b"\n", b"\r", b"  \r\n"])
def test_an_archive_of_empty_lines_is_refused_before_they_are_split(line, monkeypatch):
    monkeypatch.delattr("plaviz.data.reader.delimited.lines_of")
    with pytest.raises(InputError, match="more than 3,000,000 lines, counting empty ones"):
        read(gzip.compress(b"x,y\n" + line * 3_000_001))


def test_a_short_row_is_found_far_down_a_file_of_many_blocks():
    rows = b"1.25,2.5,3.75\n\n" * 150_000
    with pytest.raises(InputError, match=r"line 300002 .* has 2 cells"):
        read(b"a,b,c\n" + rows + b"1.5,2\n" + rows[:1500])
