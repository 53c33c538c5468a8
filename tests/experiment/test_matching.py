"""A test file and new rows are read with the table's decisions, unless their own cells contradict them."""

import io
from pathlib import Path

import pandas as pd
import pytest

import plaviz
from plaviz.api.result import run_of
from plaviz.experiment.prediction import predict_file
from plaviz.experiment.sources import UserTable
from tests.helpers import PLAIN, data_of, run_table

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
COMMAS, POINTS = "w;n;y\n1,5;1;no\n2,25;2;yes\n", "w;n;y\n1.5;1;no\n2.25;2;yes\n"


def new_rows(result, content):
    return predict_file(run_of(result), UserTable("new", content))


def test_new_rows_take_the_tables_decimal_comma():
    result = plaviz.run(plaviz.Settings(dataset="file"), table=INPUTS / "comma_table.tsv")
    found = new_rows(result, (INPUTS / "comma_new_rows.tsv").read_bytes())
    assert (found.rows["weight"].tolist(), found.answers["pocket"], found.notes) == ([1.25, 1.1], ["light"] * 2, ())


@pytest.mark.parametrize(
    ("table", "settings", "test", "values"),
    [
        (COMMAS, {}, "w\tn\ty\n1,250\t1\tno\n1.100\t2\tyes\n", [1.25, 1100]),
        (POINTS, {}, "w;n;y\n1,250;1;no\n1.100;2;yes\n", [1250, 1.1]),
        (COMMAS, {}, "w;n;y\n1.250;1;no\n1.1;2;yes\n", [1.25, 1.1]),
        (COMMAS, {}, "w,n,y\n1.250,1,no\n1.100,2,yes\n", [1.25, 1.1]),
        (POINTS, {}, "w;n;y\n1,250;1;no\n1,1;2;yes\n", [1.25, 1.1]),
        (COMMAS, {"decimal": "comma", "separator": "semicolon"}, "w,n,y\n1.25,1,no\n1.1,2,yes\n", [1.25, 1.1]),
    ],
)
def test_the_tables_decimal_mark_holds_unless_the_test_file_contradicts_it(table, settings, test, values):
    assert data_of(run_table(table, test, **settings)).test.X[:, 0].tolist() == values


def test_new_rows_of_one_column_take_the_tables_decimal_comma():
    assert new_rows(run_table(COMMAS, features=["w"]), b"w\n1,250\n1,100\n").X.tolist() == [[1.25], [1.1]]


@pytest.mark.parametrize(
    ("own", "city", "encoding"),
    [
        ("cp1251", "Пермь", "utf-8"),
        ("cp1251", "Пермь", "utf-16"),
        ("cp1251", "Пермь", "cp1251"),
        ("cp1250", "Łódź", "cp1250"),
    ],
)
def test_each_file_has_its_own_encoding(own, city, encoding):
    table = io.BytesIO(f"city,size,y\n{city},1,yes\nOslo,2,no\n".encode(own))
    result = plaviz.run(plaviz.Settings(**PLAIN, encoding=own), table=table)
    assert new_rows(result, f"city,size\n{city},3\n".encode(encoding)).X.tolist() == [[0, 1, 3]]


@pytest.mark.parametrize(
    "test",
    [
        "a,y\n5,no\n6,yes\n",
        "5,no\n6,yes\n",
        "id,a,y\nT1,5,no\nT2,6,yes\n",
        {"y": ["no", "yes"], "a": [5, 6], "id": "T"},
    ],
)
def test_a_test_file_needs_no_column_that_isnt_in_use(test):
    result = run_table("id,a,y\n1,3,no\n2,7,yes\n3,4,no\n", test)
    assert data_of(result).test.X.tolist() == [[5], [6]]
    assert not any("Test file" in note for note in result.notes)


def test_a_dataframe_of_new_rows_needs_no_id():
    result = run_table("id,a,y\n1,3,no\n2,7,yes\n3,4,no\n", scale="standard")
    assert new_rows(result, pd.DataFrame({"a": [2.0, 9.0]})).answers["pocket"] == ["no", "yes"]


@pytest.mark.parametrize("test", ["1 1:5\n-1 1:6\n", "1 1:5 4:1\n-1 1:6\n"])
def test_a_libsvm_test_file_may_end_on_another_feature(test):
    assert data_of(run_table("1 1:2 3:1\n-1 2:4\n", test)).test.X.tolist() == [[5, 0, 0], [6, 0, 0]]
