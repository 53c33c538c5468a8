"""The files that courses hand out give the right run as they come."""

import io

import numpy as np
import pandas as pd
import pytest

import plaviz
from plaviz import Settings
from plaviz.api.result import run_of
from plaviz.experiment.prediction import predict_file
from plaviz.experiment.sources import UserTable
from plaviz.screens.run_notes import worth_bringing_back
from tests.data.reader.test_typed_formats import saved
from tests.data.test_meant_problem import INPUTS, run_input, target_of
from tests.helpers import data_of, run_table
from tests.test_cli import as_json

PLAIN = {"test_size": 0, "models": ["logistic"]}
PAIR = (INPUTS / "split_x.txt", INPUTS / "split_y.txt")


def rows_and_errors(result):
    return result.to_dict()["rows"]["train"], result.models["logistic"].train_errors


def labelled(labels):
    return "x,y\n" + "".join(f"{n * 7 % 11}.5,{label}\n" for n, label in enumerate(labels))


@pytest.mark.parametrize("name", ["counter_chinese.csv", "counter_rownames.csv"])
def test_a_counter_of_sorted_rows_is_left_out_and_one_click_brings_it_back(name):
    result = run_input(name, **PLAIN)
    assert (len(result.features), rows_and_errors(result)[1]) == (2, 12)
    back = run_input(name, **PLAIN, **worth_bringing_back(run_of(result)).offers[0].changes)
    assert (len(back.features), rows_and_errors(back)[1], worth_bringing_back(run_of(back))) == (3, 0, None)


def test_a_counter_of_mixed_rows_stays_with_a_note():
    result = run_table("lfd,x,y\n" + "".join(f"{n},{n * 7 % 11},{'ab'[n % 3 == 0]}\n" for n in range(1, 21)))
    assert list(result.features) == ["lfd", "x"]
    assert "“lfd” may only count the rows. If so, leave it out." in result.notes


def test_a_counter_that_is_the_only_feature_stays():
    assert list(run_table("hours,y\n" + "".join(f"{n},{n > 5}\n" for n in range(12))).features) == ["hours"]


def test_a_flag_of_the_split_is_not_learned_without_a_word():
    assert "“y” looks like the target" in run_input("split_flag_last.csv", **PLAIN).notes[0]


def test_oranges_roles_choose_the_target_and_the_features():
    result = run_input("orange.tab", **PLAIN)
    assert (rows_and_errors(result), sorted(result.classes)) == ((12, 1), ["ash", "birch"])
    lines = ["kind\tname\tx", "d\ts\tc", "class\tmeta\t", *(f"{'ab'[n % 2]}\t{'uv'[n % 2]}\t{n}.5" for n in range(8))]
    result = run_table("\n".join(lines))
    assert (target_of(result), list(result.features)) == ("kind", ["x"])


@pytest.mark.parametrize("table", [*(INPUTS / f"course.{kind}" for kind in ("mat", "npz", "npy")), PAIR], ids=str)
def test_arrays_and_two_files_are_a_table_and_a_test_file(table):
    assert rows_and_errors(plaviz.run(dataset="file", table=table, **PLAIN)) == (20, 1)
    assert plaviz.run(dataset="file", table=table, test_table=table, **PLAIN).models["logistic"].test_errors == 1


def test_the_command_takes_two_files():
    features, classes = map(str, PAIR)
    arguments = ["run", features, "--labels", classes, "--test-file", features, "--test-labels", classes]
    found = as_json(*arguments)
    assert (found["rows"]["train"], found["rows"]["test"]) == (20, 20)


@pytest.mark.parametrize("kind", ["npy", "parquet", "json"])
def test_new_rows_come_in_any_format(kind):
    run, rows = run_of(plaviz.run(dataset="iris", features=["petal length", "petal width"])), [[1.4, 0.2], [4.5, 1.5]]
    table = pd.DataFrame(rows, columns=["petal length", "petal width"])
    files = {"npy": saved(np.save, rows), "parquet": saved(table.to_parquet), "json": table.to_json().encode()}
    expected = predict_file(run, UserTable("rows", table.to_csv(index=False).encode()))
    np.testing.assert_array_equal(predict_file(run, UserTable("rows", files[kind])).X, expected.X)


@pytest.mark.parametrize("typed", ["ASH", "ash.", "Ash"])
def test_another_spelling_makes_no_third_class(typed):
    text = labelled(["ash", "birch"] * 6 + [typed])
    result = run_table(text)
    assert result.to_dict() | {"notes": []} == run_table(labelled(["ash", "birch"] * 6 + ["ash"])).to_dict() | {
        "notes": []
    }
    assert any("taken as one class" in note for note in result.notes)
    assert len(run_table(text, keep_spellings=True, multiclass="joint").classes) == 3


def test_a_link_may_name_a_class_by_a_spelling_that_is_joined():
    assert run_table(labelled(["ash", "birch"] * 6 + ["ASH"]), positive="ASH").positive == "ash"


def test_labels_of_one_letter_stay_apart():
    assert sorted(run_table(labelled("aAb" * 4), multiclass="joint").classes) == ["A", "a", "b"]


def test_a_zero_based_libsvm_test_file_may_leave_out_the_last_feature():
    table, test = b"1 0:1 1:2 2:3\n-1 0:-1 2:1\n1 0:2 1:1\n-1 1:-2 2:5\n", b"1 0:1 1:2\n-1 0:-3\n"
    result = plaviz.run(Settings(dataset="file", scale="none"), table=io.BytesIO(table), test_table=io.BytesIO(test))
    assert data_of(result).test.X.tolist() == [[1, 2, 0], [-3, 0, 0]]


def test_a_test_file_without_an_unused_column_has_no_missing_cells_for_it():
    table, test = b"x,z,y\n1,5,a\n2,,b\n4,7,a\n3,9,b\n", b"x,y\n1,a\n2,b\n"
    result = plaviz.run(dataset="file", features=["x"], table=io.BytesIO(table), test_table=io.BytesIO(test))
    assert data_of(result).problem.source.count_missing("z") == 1
