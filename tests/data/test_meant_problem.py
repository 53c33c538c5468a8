"""Is this the problem that the user meant? The target, the classes, the columns in use and their missing markers."""

from pathlib import Path

import pandas as pd
import pytest

import plaviz
from plaviz import InputError, Settings
from plaviz.api.result import run_of
from plaviz.data.reader import normalise
from plaviz.data.uninformative import GIVES_AWAY, uninformative_columns
from plaviz.experiment.prediction import predict
from plaviz.experiment.run import Runner
from plaviz.experiment.table_notes import table_notes
from plaviz.links import read_settings_file, write_settings_file
from plaviz.presets import PRESETS
from tests.helpers import data_of, run_table, without_one_class

INPUTS = Path(__file__).parent / "inputs"
SIZES = [1.5 + n * 7 % 12 for n in range(12)]
ZERO_IS_MISSING = [{"column": "sugar", "missing": [0]}]


def run_input(name, **settings):
    return plaviz.run(Settings(dataset="file", **settings), table=INPUTS / name)


def target_of(result):
    return data_of(result).problem.target


def without_names(*columns):
    return "".join(",".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


def test_the_last_column_stays_the_target_and_a_likelier_one_is_named():
    result = run_input("label_first.csv")
    assert target_of(result) == "site"
    assert result.notes[0].startswith("“label” looks like the target, but the last column, “site”, is used.")
    assert not any("looks like" in note for note in run_input("label_first.csv", target="site").notes)


def test_a_refusal_of_the_last_column_names_the_likelier_one():
    with pytest.raises(InputError, match=r"only 1 example.*Label” looks like the target"):
        run_input("hash_header.txt")


@pytest.mark.parametrize(
    "columns",
    [
        (["left", "right"] * 6, ["y", "n", "n"] * 4, ["y", "y", "n"] * 4, ["n", "y", "n"] * 4),
        (["a", "b", "c"] * 4, SIZES, SIZES, [1, 2, 3, 3] * 3),
    ],
)
def test_a_table_without_names_may_have_its_classes_first(columns):
    assert run_table(without_names(*columns), header="no").notes[0].startswith("“column 1” looks like the target")


@pytest.mark.parametrize(
    "table",
    [
        {"x": [0, 1, 2] * 4, "y": [0, 0, 1, 1] * 3, "colour": ["red", "blue"] * 6},
        {"size": SIZES, "class": ["A", "B", "C"] * 4, "promoted": ["no", "yes"] * 6},
        {"species": ["cat", "dog", "ox"] * 4, "size": SIZES, "label": [0, 1] * 6},
        without_names(["red", "blue", "green"] * 4, SIZES, SIZES, [0, 1] * 6),
    ],
)
def test_an_ordinary_table_gets_no_note(table):
    assert without_one_class(run_table(table).notes) == ()


def test_no_preset_gets_a_note_about_its_table():
    runner = Runner()
    notes = {name: table_notes(runner, each.settings, runner.split(each.settings)) for name, each in PRESETS.items()}
    assert notes == dict.fromkeys(PRESETS, ())


def test_a_mostly_empty_last_column_gives_way_to_the_likeliest():
    result = run_input("sparse_last_column.csv")
    assert result.classes == ["elm", "oak"]
    assert result.notes[0] == "The last column, “remark”, is mostly empty, so “kind” is taken as the target."


@pytest.mark.parametrize("last", [[7] * 12, [None] * 12, [f"seen by {n}" for n in range(12)]])
def test_a_last_column_that_cant_work_gives_way_to_one_that_is_named_as_the_target(last):
    table = {"sex": ["f", "m", "m"] * 4, "Diagnosis": ["b", "m"] * 6, "size": SIZES, "last": last}
    assert target_of(run_table(table)) == "Diagnosis"


def test_a_target_that_is_named_so_may_be_mostly_empty():
    assert target_of(run_table({"sex": ["f", "m"] * 6, "label": ["a", "b"] * 2 + [None] * 8})) == "label"


def test_a_class_that_the_test_set_lacks_gets_a_warning_with_a_threshold():
    assert run_of(run_input("rare_top_grade.csv")).warnings[:1] == [
        "The test set has no example of class “9”, so the test error can mislead. Class “9” has only 2 of the 40 "
        "examples, so a model can ignore it and still have a low error. “grade” has 4 values, and only the highest "
        "is class +1. Cut it at a threshold, such as 5, or learn all classes."
    ]
    assert run_input("rare_top_grade.csv", threshold=5).notes == ()


def test_a_numeric_target_with_many_values_is_offered_a_threshold():
    assert "threshold, such as 2, or learn all" in run_table({"x": SIZES, "y": [1, 2, 3, 4] * 3}).notes[0]
    with pytest.raises(InputError, match="threshold, such as 14,"):
        run_table({"x": range(30), "y": range(30)})


def test_a_category_column_that_alone_decides_the_class_gets_a_warning():
    assert run_of(run_input("leak.csv")).warnings == [
        "“raft” alone decides the class of all 12 examples. If it is known only once the class is, leave it out."
    ]


def test_a_column_gives_the_class_away_by_its_missing_cells_too_and_despite_an_exception():
    table = {"size": SIZES * 4, "boat": ["A", None, "B", None] * 11 + ["A", None, None, None], "y": [1, 0] * 24}
    assert run_table(table).notes[0].startswith("“boat” alone decides the class of all but 1 of the 48 examples.")


@pytest.mark.parametrize("read", [Path, pd.read_csv])
def test_a_missing_marker_can_be_set_for_one_column(read):
    settings = Settings(dataset="file", recipe=ZERO_IS_MISSING)
    table = data_of(plaviz.run(settings, table=read(INPUTS / "zeros_missing.csv"))).problem.source.table
    assert table.isna().sum().to_dict() == {"visits": 0, "sugar": 2, "ill": 0}
    assert read_settings_file(write_settings_file(settings).encode()) == settings


def test_a_columns_marker_works_in_a_bundled_table_and_leaves_it_whole():
    marked = Settings(dataset="penguins", recipe=[{"column": "island", "missing": ["Dream"]}])
    tables = [Runner().source(each).table for each in (marked, Settings(dataset="penguins"))]
    assert [table["island"].isna().sum() for table in tables] == [124, 0]


def test_a_columns_marker_holds_for_a_test_file_and_a_typed_row():
    result = run_table("sugar,y\n2,no\n0,no\n4,yes\n", "0 no\n5 yes\n", recipe=ZERO_IS_MISSING)
    assert data_of(result).test.X.tolist() == [[3], [5]]
    assert predict(run_of(result), pd.DataFrame({"sugar": ["0.0"]})).X.tolist() == [[3]]


def test_a_marker_for_all_columns_that_removes_a_class_is_blamed():
    with pytest.raises(InputError, match=r"“ill” has only one class left, since “0” .* for single columns"):
        run_input("zeros_missing.csv", missing=["0"])


@pytest.mark.parametrize(
    ("name", "features", "left_out"),
    [
        ("hours.csv", ["air quality index", "sleep"], [f"“hours studied”: {GIVES_AWAY}"]),
        ("student_number.csv", ["hours"], ["“Student number” and “Day”: ids"]),
        ("restart_counter.csv", ["width"], ["“Sample Number”: row numbers"]),
    ],
)
def test_a_counter_is_left_out_by_its_name_or_by_sorted_classes(name, features, left_out):
    result = run_input(name)
    assert result.features == features
    assert list(without_one_class(result.notes)) == [
        f"Left out {each}. To use a column, add it to the features." for each in left_out
    ]


@pytest.mark.parametrize(
    ("name", "values", "is_left_out"),
    [
        ("age", range(1, 31), False),
        ("number of rooms", range(1, 31), False),
        ("Reynolds number", range(900, 9000, 270), False),
        ("zip code", [10115, 80331] * 15, False),
        ("patient_number", range(900, 9000, 270), True),
        ("Sample code number", range(1_000_025, 1_003_025, 100), True),
        ("Obs", range(101, 131), True),
        ("S.No.", [*range(1, 16)] * 2, True),
        ("", [*range(15)] * 2, True),
        ("", [*range(5)] * 6, False),
    ],
)
def test_an_id_is_told_from_a_measurement(name, values, is_left_out):
    table = normalise(pd.DataFrame({name: values, "size": 1.5, "y": 0}))
    assert bool(uninformative_columns(table, "y")) == is_left_out


@pytest.mark.parametrize("name", ["#Label", "Label"])
def test_settings_find_a_column_with_or_without_the_hash_of_its_header(name):
    result = run_input("hash_header.txt", target=name, recipe=[{"column": name, "kind": "category"}])
    assert (result.classes, result.features) == (["0", "1"], ["leaf length", "leaf width"])


def test_settings_made_with_a_test_file_say_so_without_one():
    table = "a,y\n1,no\n2,yes\n"
    assert "made with a test file" in run_table(table, needs_test_file=True).notes[0]
    assert run_table(table, "a,y\n0,no\n3,yes\n", needs_test_file=True).notes == ()


@pytest.mark.parametrize(("order", "codes"), [(None, [3, 0, 1]), (["mid"], [3, 1, 0])])
def test_an_arff_files_declared_order_is_the_default_ordinal_order(order, codes):
    arff = "@relation r\n@attribute heat {low,mid,warm,high}\n@attribute y {a,b}\n@data\nhigh,a\nlow,b\nmid,b\n"
    result = run_table(arff, recipe=[{"column": "heat", "encode": "ordinal", "order": order}])
    assert data_of(result).train.X[:, 0].tolist() == codes
