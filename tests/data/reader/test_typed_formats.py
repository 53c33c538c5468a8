"""MATLAB, NumPy, R, Parquet and JSON; two files as one table; and files that are something else."""

import gzip
import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
import rdata
from scipy.io import savemat
from scipy.sparse import csc_matrix

import plaviz
from plaviz.data import limits
from plaviz.data.reader import ReadOptions, first_lines_by_encoding, joined_files, read
from plaviz.errors import InputError
from tests.data.reader.test_formats import INPUTS, read_input, zipped

X = np.array([[0.1, 1 / 3], [2.5, -1e-19], [3.0, 7e22], [np.nan, 4.0]])
Y = np.array([0, 1, 1, 0])
ROWS = np.column_stack([X, Y])
TABLE = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "kind": ["ash", "é", "ash", "1,5"]})
RECORDS = [{name: None if pd.isna(cell) else cell for name, cell in row.items()} for row in TABLE.to_dict("records")]


def saved(save, *arguments, **named):
    save(file := io.BytesIO(), *arguments, **named)
    return file.getvalue()


def from_r(folder, write, data, **options):
    write(folder / "file", data, **options)
    return (folder / "file").read_bytes()


def check_is_the_table(content):
    table = read(content).table
    assert list(table) == ["a", "b", "kind"]
    np.testing.assert_array_equal(table[["a", "b"]], X)
    assert table["kind"].tolist() == TABLE["kind"].tolist()


@pytest.mark.parametrize(
    "content",
    [
        saved(savemat, {"X": X, "y": Y[:, np.newaxis]}),
        saved(savemat, {"y": Y, "X": X, "about": "words"}, do_compression=True),
        saved(savemat, {"X": X.T, "y": Y}),
        saved(savemat, {"data": csc_matrix(X), "labels": Y}),
        saved(np.savez, X=X, y=Y),
        saved(np.savez_compressed, Y, np.asfortranarray(X)),
        saved(np.savez, images=X.reshape(4, 1, 2), target=Y),
        saved(np.save, ROWS),
        gzip.compress(saved(np.save, ROWS.astype(">f8"))),
        zipped({"data.mat": saved(savemat, {"X": X, "y": Y})}),
    ],
    ids=len,
)
def test_arrays_are_paired_and_keep_every_digit(content):
    np.testing.assert_array_equal(read(content).table, ROWS)


@pytest.mark.parametrize(
    "content",
    [
        saved(TABLE.to_parquet),
        saved(TABLE.astype({"kind": "category"}).to_parquet),
        json.dumps(RECORDS).encode(),
        json.dumps(RECORDS, indent=2, ensure_ascii=False).encode("utf-8-sig"),
        json.dumps({"version": 2, "rows": RECORDS}).encode(),
        "\n".join(map(json.dumps, RECORDS)).encode(),
        json.dumps({name: [row[name] for row in RECORDS] for name in TABLE}).encode(),
        json.dumps({"columns": list(TABLE), "data": [list(row.values()) for row in RECORDS]}).encode(),
    ],
    ids=len,
)
def test_a_typed_table_keeps_its_names_digits_and_missing_cells(content):
    check_is_the_table(content)


@pytest.mark.parametrize("compression", ["gzip", "bzip2", "xz", None])
def test_r_saves_a_table_in_two_ways(tmp_path, compression):
    table = TABLE.astype({"kind": object})
    check_is_the_table(from_r(tmp_path, rdata.write_rds, table, compression=compression))
    check_is_the_table(from_r(tmp_path, rdata.write_rda, {"Trees": table, "n": 4}, compression=compression))


def test_one_of_several_tables_is_chosen_as_a_sheet_is():
    content = saved(savemat, {"Xval": X[:3] + 1, "yval": Y[:3], "X": X, "y": Y})
    reading = read(content)
    assert reading.parts.names == ("X", "Xval", "y", "yval")
    assert "Read “X” with the classes in “y”. Not used: “Xval” and “yval”." in reading.parts.note
    np.testing.assert_array_equal(read(content, ReadOptions(sheet="Xval with yval")).table["x1"], X[:3, 0] + 1)
    with pytest.raises(InputError, match=r"no sheet or part “Z”\. It has “X”, “Xval”, “y” and “yval”"):
        read(content, ReadOptions(sheet="Z"))


class Tells:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


@pytest.mark.parametrize("save", [np.save, np.savez, lambda file, array: pickle.dump(array, file)])
def test_nothing_is_unpickled(tmp_path, save):
    with pytest.raises(InputError, match=r"pickle.*could run code"):
        read(saved(save, np.array([Tells(tmp_path / "ran")] * 2)))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "loader"),
    [
        (saved(savemat, {"X": X, "y": Y}, do_compression=True), "scipy.io.loadmat"),
        (saved(np.savez_compressed, X=X, y=Y), "numpy.lib.format.read_array"),
        (saved(TABLE.to_parquet), "pyarrow.parquet.ParquetFile.iter_batches"),
    ],
    ids=["MATLAB", "NumPy", "Parquet"],
)
def test_the_limits_hold_before_anything_is_loaded(monkeypatch, content, loader):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    monkeypatch.setattr(loader, lambda *_, **__: pytest.fail("It was loaded."))
    with pytest.raises(InputError, match="rows"):
        read(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "is a Word document, not a table"),
        (b"MATLAB 7.3 MAT-file" + bytes(600), "format 7.3. Save it again with .*-v7"),
        (saved(savemat, {"X": X, "y": Y})[:200], "The MATLAB file is damaged"),
        (saved(savemat, {"about": "words"}), "no table and no array"),
        (saved(TABLE.to_parquet)[:-20], "The Parquet file is damaged"),
        (gzip.compress(b"RDX3\nX\n\0\0"), "The R file is damaged"),
        (saved(np.save, X * 1j), "complex numbers"),
        (b'[{"a": 1},\n{"a": }]', "fault in line 2"),
        (b'{"a": 1, "b": 2}', "holds no table"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_read_is_named(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("classes", "name"),
    [
        (b"a\nb\na\n", "class"),
        (b"kind\r\na\r\nb\r\na\r\n\r\n", "kind"),
        (b"a b a\n", "class"),
        (b"id,kind\n7,a\n8,b\n9,a\n", "kind"),
        (saved(np.save, np.array(["a", "b", "a"])), "class"),
    ],
    ids=len,
)
def test_the_classes_may_have_a_file_of_their_own(classes, name):
    reading = read(joined_files(b"id,x\n7,1.5\n8,2.5\n9,4\n", classes))
    assert reading.table.to_dict("list") == {"id": [7, 8, 9], "x": [1.5, 2.5, 4], name: ["a", "b", "a"]}
    assert reading.target == name


@pytest.mark.parametrize(
    ("classes", "cause"),
    [(b"a\nb\n", "3 rows, but the file of classes has 2"), (b"id,kind\n8,a\n7,b\n9,a\n", "“id” in different orders")],
)
def test_classes_that_do_not_fit_their_rows_are_refused(classes, cause):
    with pytest.raises(InputError, match=cause):
        read(joined_files(b"id,x\n7,1.5\n8,2.5\n9,4\n", classes))


def test_in_arff_a_hash_begins_a_value():
    table = read_input("hash_values.arff").table
    assert (len(table), table.iloc[:, 0].str.startswith("#").any()) == (6, True)


def test_in_arff_a_declared_na_is_a_class_and_weights_are_named():
    reading = read_input("declared_na.arff")
    assert (len(reading.table), reading.table.iloc[:, -1].nunique(), reading.table.isna().sum().sum()) == (6, 3, 0)
    assert "weights aren't used" in reading.warnings[0]


def test_between_tabs_a_cell_may_merely_begin_with_a_quote():
    lines = (INPUTS / "stray_quote.tsv").read_text().splitlines()
    assert read_input("stray_quote.tsv").table.iloc[:, 0].tolist() == [line.split("\t")[0] for line in lines[-6:]]


def test_between_tabs_a_quoted_cell_may_still_go_on_in_the_next_line():
    assert read(b'y\ttext\na\t"one\ntwo"\nb\tthree\n').table["text"].tolist() == ["one\ntwo", "three"]


def test_between_tabs_sentences_of_one_length_stay_whole():
    lines = [f"Smith, Ann {letter}\t{letter}" for letter in "ab" * 20]
    assert read("\n".join(["name\ty", *lines]).encode()).table["name"][0] == "Smith, Ann a"


def test_an_unsure_encoding_gets_the_detectors_own_guess():
    with pytest.warns(UserWarning, match="the likeliest is gb18030"):
        plaviz.read_table(INPUTS / "gbk.csv")
    assert set(read_input("gbk.csv", encoding="gb18030").table.iloc[:, -1]) == {"苹果", "梨子"}
    assert "苹果" in first_lines_by_encoding((INPUTS / "gbk.csv").read_bytes())["gb18030"]
