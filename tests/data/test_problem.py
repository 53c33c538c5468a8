import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

import plaviz
from plaviz import InputError, Settings
from plaviz.data.reader import normalise
from plaviz.data.uninformative import uninformative_columns
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from tests.helpers import data_of, run_table, weights_of


def gate(*labels):
    return "a,b,y\n" + "".join(
        f"{row},{label}\n" for row, label in zip(["0,0", "0,1", "1,0", "1,1"], labels, strict=True)
    )


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        (["0", "0", "0", "1"], "1"),
        (["2", "2", "2", "10"], "10"),
        (["False", "False", "False", "True"], "True"),
        (["no", "no", "no", "yes"], "yes"),
        (["-1", "-1.0", "-1.0000000e+00", "1.0"], "1"),
    ],
)
def test_the_later_label_is_positive_and_the_run_is_the_same(labels, positive):
    result = run_table(gate(*labels))
    assert (result.positive, weights_of(result.perceptron)) == (positive, [-3, 2, 1])


@pytest.mark.parametrize("typed", ["1", "1.0", "+1", 1])
def test_a_numeric_class_can_be_typed_in_any_spelling(typed):
    assert run_table(gate(1, 1, 1, 2), positive=typed).positive == "1"


def test_one_class_against_the_rest_keeps_every_row():
    result = plaviz.run(Settings(positive="setosa", test_size=0))
    assert (result.negative, len(data_of(result).train), result.converged) == ("the rest", 150, True)


def test_a_numeric_target_is_cut_at_a_threshold():
    table = {"x": range(30), "y": [0.5 * n for n in range(30)]}
    with pytest.raises(InputError, match=r"30 different values.*threshold"):
        run_table(table)
    result = run_table(table, threshold=10)
    assert (result.positive, result.negative, (data_of(result).train.y > 0).sum()) == ("> 10", "≤ 10", 9)


def test_rows_without_a_label_are_left_out_and_counted():
    result = run_table(gate("no", "?", "", "yes"))
    assert (len(data_of(result).train), result.notes) == (2, ("Left out 2 rows without a label.",))


def test_labels_that_differ_in_case_are_pointed_out_and_can_be_merged():
    table = gate("no", "No", "no", "yes")
    assert "“No” and “no” differ only in case" in run_table(table).notes[0]
    assert run_table(table, merge_labels=True).negative == "no"


@pytest.mark.parametrize("spelling", ["RED", "red.", "r ed", "\uff52\uff45\uff44"])
def test_a_category_in_another_spelling_is_pointed_out_and_can_be_merged(spelling):
    clean = "colour,y\nred,1\nblue,0\nred,1\n?,0\n{},1\n"
    assert any("In “colour”" in note and spelling in note for note in run_table(clean.format(spelling)).notes)
    merged, expected = run_table(clean.format(spelling), merge_labels=True), run_table(clean.format("red"))
    assert (merged.features, merged.notes) == (expected.features, expected.notes)
    assert weights_of(merged.pocket) == weights_of(expected.pocket)


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (gate(1, 1, 1, 1), {}, "“y” has only one class, “1”"),
        (gate(0, 0, 0, 1), {"test_size": 0.5, "stratify": True}, "Class “1” has only 1 example.*Stratified"),
        (gate(0, 0, 1, 1), {"test_size": 0.9}, "Lower the test share"),
        (gate(0, 0, 1, 1), {"features": ["y"]}, "“y” is the target"),
        (gate(0, 0, 1, 1), {"features": []}, "at least one feature"),
        (gate(0, 0, 1, 1), {"target": "z"}, "no column “z”"),
        ("a,b,y\n1,?,0\n2,?,1\n", {"fill": "drop"}, "missing cell in “b” leaves no example"),
    ],
)
def test_an_impossible_problem_says_what_to_change(table, settings, message):
    with pytest.raises(InputError, match=message):
        run_table(table, **settings)


def test_row_numbers_ids_dates_and_free_text_are_left_out_but_measurements_are_not():
    rows = range(30)
    table = {
        "column 1": [n + 1 for n in rows],
        "customerId": [7 * n + 100 for n in rows],
        "code": [f"K{n}" for n in rows],
        "day": [f"2024-03-{n % 3 + 1:02}" for n in rows],
        "born": [f"{n + 1} Jan 1990" for n in rows],
        "remark": [f"said so {n} times" for n in rows],
        "income": [31_000 + 977 * n for n in rows],
        "paid": [3 * n for n in rows],
        "month": ["may", "jun", "oct"] * 10,
        "y": [0, 1] * 15,
    }
    assert uninformative_columns(normalise(pd.DataFrame(table)), "y") == {
        "column 1": "row numbers", "customerId": "ids", "code": "ids", "day": "dates", "born": "dates",
        "remark": "free text",
    }  # fmt: skip
    assert "Left out “day” and “born”: dates" in " ".join(run_table(table).notes)
    assert run_table(table, features=["column 1"]).features == ["column 1"]


@pytest.mark.parametrize("stratify", [True, False])
@pytest.mark.parametrize("sizes", [(5, 5), (7, 7, 7), (50, 13), (3, 9, 9, 30, 3), (10,) * 10])
def test_a_split_is_scikit_learns(sizes, stratify):
    y = np.random.RandomState(0).permutation(np.repeat(np.arange(len(sizes)), sizes))
    runner = Runner(UserTable("table", pd.DataFrame({"x": np.sqrt(np.arange(len(y))), "y": y * 1.0})))
    for seed, share in enumerate([0.2, 0.25, 0.3, 0.35] * 3):
        chosen = Settings(dataset="file", multiclass="joint", seed=seed, test_size=share, stratify=stratify)
        train, test = train_test_split(
            range(len(y)), test_size=share, random_state=seed, stratify=y if stratify else None
        )
        if len(set(y[train])) == len(sizes):
            split = runner.split(chosen)
            assert (split.train.tolist(), split.test.tolist()) == (train, test)
