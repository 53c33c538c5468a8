"""The formats that courses hand out, and the faults that their files have."""

import gzip
import io
import zipfile
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from plaviz.data import limits
from plaviz.data.reader import ReadOptions, read
from plaviz.errors import InputError

INPUTS = Path(__file__).parent / "inputs"
CSV = b"x,y\n1,a\n2,b\n"
ARFF = "@relation r\n@attribute x real\n@attribute y {b,a}\n@data\n"


def read_input(name, **options):
    return read((INPUTS / name).read_bytes(), ReadOptions(**options))


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_a_stored_number_is_not_read_again_as_text():
    assert read_input("typed_numbers.xlsx").table["mass"].tolist() == [1.234, 2.345, 1.5, 3.125]


def test_merged_cells_take_their_label():
    assert read_input("merged_cells.xlsx").table["site"].tolist() == ["north"] * 3 + ["south"] * 3


def test_error_cells_are_missing_and_counted():
    reading = read_input("error_cells.xlsx")
    assert reading.table.isna().sum().tolist() == [1, 1, 0]
    assert reading.notes == ("Read as missing: 2 cells, empty or with an error such as #N/A.",)


def test_a_failure_in_the_workbook_library_is_an_input_error():
    with pytest.raises(InputError, match="duration out of range"):
        read_input("huge_duration.xlsx")


def test_cyrillic_text_gets_a_warning_and_is_read_with_its_encoding():
    assert "set the encoding: the likeliest is cp1251" in read_input("cyrillic.csv").warnings[0]
    assert read_input("cyrillic.csv", encoding="cp1251").table["city"][:3].tolist() == ["Москва", "Казань", "Пермь"]


def test_grades_read_as_negative_numbers_get_a_warning_that_names_the_setting():
    (warning,) = read_input("grades.csv").warnings
    assert "“2-” in line 2" in warning
    assert "kind to category" in warning
    assert read_input("grades.csv", kinds=(("grade", "category"),)).table["grade"][0] == "2-"


def test_single_quotes_are_removed():
    table = read_input("single_quotes.csv").table
    assert table.shape == (12, 3)
    assert table[:2].to_numpy().tolist() == [[1.2, "blue", "no"], [0.7, "red", "no"]]
    assert set(table["column 3"]) == {"yes", "no"}


def test_a_comment_sign_is_no_part_of_a_name_but_a_setting_may_have_it():
    table = read_input("hash_header.txt", kinds=(("#Label", "category"),)).table
    assert table.columns.tolist() == ["Label", "leaf length", "leaf width"]
    assert set(table["Label"]) == {"0", "1"}


def test_a_marker_for_one_column_leaves_the_others_alone():
    table = read_input("zeros_missing.csv", column_missing=(("sugar", ("0",)),)).table
    assert table.isna().sum().to_dict() == {"visits": 0, "sugar": 2, "ill": 0}


@pytest.mark.parametrize(
    ("name", "second_row", "orders"),
    [
        ("names.arff", {"width": 0.7, "glaze": "matt", "class": "bad"}, [("matt", "gloss"), ("good", "bad")]),
        (
            "quoted_comma.arff",
            {"width": 0.7, "glaze": "red,matt", "class": "bad"},
            [("red,matt", "gloss"), ("good", "bad")],
        ),
        ("sparse.arff", {"a": 0, "b": 0.7, "class": "q"}, [("p", "q")]),
    ],
)
def test_arff_has_its_names_kinds_and_orders(name, second_row, orders):
    reading = read_input(name)
    assert (reading.table.shape, reading.table.iloc[1].to_dict()) == ((12, 3), second_row)
    assert (list(reading.orders.values()), reading.warnings) == (orders, ())


def test_arff_as_weka_and_keel_write_it():
    text = (
        "% It's a comment\n\n@RELATION 'a b'\n@ATTRIBUTE 'leaf size'\tINTEGER [0, 9]\n"
        "@attribute zip string\n@attribute day date 'yyyy-MM-dd'\n@attribute ok{ 1, 0 } % last\n@inputs a, b\n@DATA\n"
        "1, '007', 2024-01-31, 0 % first\n%\n?\t\"it\\'s\"\t?\t1\n2,New York,,0\n{1 'a b'}\n% end\n"
    )
    reading = read(text.replace("\n", "\r\n").encode())
    assert reading.table.astype(object).fillna("-").to_dict("list") == {
        "leaf size": [1, "-", 2, 0],
        "zip": ["007", "it's", "New York", "a b"],
        "day": ["2024-01-31", "-", "-", "0"],
        "ok": ["0", "1", "0", "1"],
    }
    assert reading.orders == {"ok": ("1", "0")}


def test_libsvm_has_its_label_last_and_zeros_for_absent_features():
    dense, sparse = read_input("libsvm_dense.txt").table, read_input("libsvm_sparse.txt").table
    assert (dense.shape, dense.iloc[0].to_dict()) == ((12, 3), {"feature 1": 1.2, "feature 2": 5.5, "label": -1})
    assert (sparse.shape, sparse.iloc[2].tolist()) == ((6, 4), [0, 2.5, 1, 1])


def test_libsvm_may_have_comments_and_count_from_zero():
    table = read(b"# made up\n-1\n1 0:1.234 1:1e-30 # one\n").table
    assert table.to_dict("list") == {"feature 0": [0, 1.234], "feature 1": [0, 1e-30], "label": [-1, 1]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARFF, "no rows"),
        (ARFF + "1,a\n2\n", "Line 6 .* each of 2 attributes"),
        (ARFF + "{2 1}\n", "Line 5 must pair"),
        ("1 1:2.5\n1 2:x\n", "LIBSVM"),
        ("1 1:2.5 900000000:1\n", "20,000 columns"),
    ],
)
def test_faulty_arff_and_libsvm_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text.encode())


@pytest.mark.parametrize("content", [CSV, (INPUTS / "typed_numbers.xlsx").read_bytes()], ids=["text", "workbook"])
def test_a_packed_table_reads_as_the_table(content):
    beside = {"data/": "", "__MACOSX/data/._t": "x", "README.txt": "x", "data/t.names": "x"}
    for packed in (gzip.compress(content), zipped({**beside, "data/t": content})):
        assert_frame_equal(read(packed).table, read(content).table)


def test_a_packed_table_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", len(CSV) - 1)
    for packed in (gzip.compress(CSV), zipped({"t.csv": CSV})):
        with pytest.raises(InputError, match="unpacks to more than"):
            read(packed)
