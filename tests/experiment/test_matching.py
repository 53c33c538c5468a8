"""A test file and new rows are read with the table's decisions, unless their own cells contradict them."""

import io
from pathlib import Path

import pandas as pd
import pytest

import plaviz
from plaviz.api.result import run_of
from plaviz.experiment.prediction import predict_file
from plaviz.experiment.sources import UserTable
from tests.helpers import PLAIN, data_of, run_table, workbook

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


TRAIN, TEST = {"a": [1, 2, 3, 4], "y": ["no", "no", "yes", "yes"]}, {"a": [0, 5, 6], "y": ["yes", "yes", "yes"]}


def run_workbooks(table, test, **settings):
    files = {"table": io.BytesIO(table), "test_table": io.BytesIO(test)}
    return plaviz.run(plaviz.Settings(**(PLAIN | settings)), **files)


@pytest.mark.parametrize(
    "own", [workbook(train=TRAIN, test=TEST), b"a,y\n1,no\n2,no\n3,yes\n4,yes\n"], ids=["xlsx", "csv"]
)
def test_a_test_workbook_is_read_from_the_first_sheet_that_fits_and_is_not_the_table(own):
    result = run_workbooks(own, workbook(train=TRAIN, sources={"b": [1, 2], "c": [3, 4]}, test=TEST))
    assert (data_of(result).test.X[:, -1].tolist(), result.pocket.test_errors) == ([0, 5, 6], 1)
    assert "The test examples are those of the sheet “test”, one of 3 in their file." in result.notes


def test_a_test_workbooks_sheet_can_be_chosen_and_the_training_examples_get_a_warning():
    both = workbook(train=TRAIN, test=TEST)
    result = run_workbooks(both, both, test_sheet="train")
    assert len(data_of(result).test) == 4
    assert run_of(result).warnings[0].startswith("The test examples are the training examples")
    with pytest.raises(plaviz.InputError, match="In the test file: The file has no sheet or part “exam”"):
        run_workbooks(both, both, test_sheet="exam")


@pytest.mark.parametrize(
    ("train", "test", "warning"),
    [
        (range(20), range(2, 22), "18 of the 20 test examples are training examples too, which flatters the models."),
        (range(20), range(18, 38), None),
        ([0, 1] * 10, [0, 1] * 4, None),  # equal by chance
    ],
)
def test_a_test_file_that_mostly_repeats_the_table_gets_a_warning(train, test, warning):
    tables = [{"a": [n / 2 for n in each], "y": ["ab"[n % 2] for n in each]} for each in (train, test)]
    warnings = [each for each in run_of(run_table(*tables)).warnings if "training examples" in each]
    assert warnings == ([warning] if warning else [])


def test_new_rows_in_a_workbook_name_their_sheet_and_can_take_another():
    run, file = run_of(run_table(TRAIN)), UserTable("new", workbook(train=TRAIN, new={"a": [9, 0], "id": ["p", "q"]}))
    found = predict_file(run, file)
    assert (found.answers["pocket"], "the sheet “new”" in found.notes[0]) == (["yes", "no"], True)
    assert predict_file(run, file, "train").answers["pocket"] == TRAIN["y"]
