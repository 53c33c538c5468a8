import pandas as pd
import pytest

from plaviz import InputError
from plaviz.api.result import run_of
from plaviz.experiment.prediction import predict, predict_file, predict_typed
from plaviz.experiment.sources import UserTable
from plaviz.export.tables import to_csv
from tests.helpers import run_table


def answers(result, text):
    return predict_file(run_of(result), UserTable("new", text.encode())).answers["pocket"]


@pytest.mark.parametrize("text", ["b,a\n1,1\n0,1\n", "1 1\n1 0\n", "a,b,y\n1,1,\n1,0,\n"])
def test_new_rows_are_answered_in_the_users_own_labels(text):
    result = run_table("a,b,y\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n", scale="standard")
    assert answers(result, text) == ["yes", "no"]


def test_rows_without_names_skip_a_target_that_came_first():
    result = run_table("no,0,5\nno,1,5\nyes,2,7\nyes,3,6\n", target="column 1", features=["column 2"])
    assert answers(result, "3,0\n0,9\n") == ["yes", "no"]


def test_one_row_of_words_is_a_row_and_not_a_header():
    result = run_table("colour,size,y\nred,big,yes\nblue,big,no\nred,small,yes\nblue,small,no\n")
    assert answers(result, "red,small\n") == ["yes"]


def test_a_row_that_preprocessing_drops_gets_no_answer():
    result = run_table("a,b,y\n0,0,no\n1,1,yes\n", fill="drop")
    assert answers(result, "a,b\n1,1\n?,1\n") == ["yes", None]


def test_the_predictions_keep_ids_as_written_and_can_be_supplied_again():
    def written(content):
        return to_csv(predict_file(run_of(result), UserTable("new", content)).table())

    result = run_table("a,y\n0,no\n2,yes\n")
    once = written(b"id,a\n00007,0\n12345678901234567891,2\n")
    assert [line.split(b",")[:3] for line in once.splitlines()[1:]] == [
        [b"00007", b"0", b"no"],
        [b"12345678901234567891", b"2", b"yes"],
    ]
    assert written(once) == once


def test_commas_that_may_be_decimal_marks_are_pointed_out():
    result = run_table("w;h;y\n1,5;2;no\n3,5;2,5;yes\n", features=["w"])
    assert "decimal commas" in predict_file(run_of(result), UserTable("new", b"1,5\n3,5\n")).notes[0]


def test_merging_similar_labels_holds_for_new_rows_too():
    result = run_table("colour,y\nred,yes\nblue,no\nRed,yes\n", merge_labels=True)
    assert answers(result, "colour\nRED\nBlue\n") == ["yes", "no"]


def test_each_chosen_model_answers_through_the_feature_map_among_many_classes():
    table = {"x": [-3, -2, -0.5, 0.5, 2, 3], "y": ["far", "mid", "near", "near", "mid", "far"]}
    result = run_table(table, degree=2, multiclass="joint", models=["pocket", "perceptron"], epochs=1000)
    found = predict_file(run_of(result), UserTable("new", b"x\n0\n-2\n9\n")).answers
    assert found == {"pocket": ["near", "mid", "far"], "perceptron": ["near", "mid", "far"]}


def test_a_typed_number_that_cannot_be_read_is_told_how_to_be_written():
    run = run_of(run_table("a,y\n0,no\n2,yes\n"))
    with pytest.raises(InputError, match=r"“1,5”\. Write a number with a decimal point"):
        predict(run, pd.DataFrame({"a": ["1,5"]}))


@pytest.mark.parametrize(
    ("cell", "score"), [("-999", 0.5), ("−999.0", 0.5), ("?", 0.5), ("", 0.5), ("2,5", 1), ("3", 1.5)]
)
def test_a_typed_row_is_read_as_a_files_row_is(cell, score):
    table = "a,y\n0,no\n1,no\n3,yes\n4,yes\n-999,yes\n"
    run = run_of(run_table(table, missing=["-999", "?"], start_weights=[-1.5, 1], models=["perceptron"]))
    from_a_file = predict_file(run, UserTable("new", f"a;id\n{cell};x\n".encode()))
    assert predict_typed(run, {"a": cell}).scores["perceptron"] == from_a_file.scores["perceptron"] == [score]


def test_a_models_predict_and_a_test_frame_know_the_files_markers():
    table, test = "a,y\n0,no\n1,no\n3,yes\n4,yes\n-999,yes\n", {"a": [-999.0], "y": ["yes"]}
    result = run_table(table, test, missing=["-999"], start_weights=[-1.5, 1])
    assert (result.perceptron.predict([-999]).tolist(), result.perceptron.test_errors) == (["yes"], 0)
