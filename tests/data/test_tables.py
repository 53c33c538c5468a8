"""Made-up files of the kinds that courses hand out. The errors are scikit-learn's on the same split."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import plaviz
from plaviz import InputError
from plaviz.data.dates import are_dates, as_days

TABLES = Path(__file__).parent / "tables"
pytestmark = pytest.mark.filterwarnings("error")


def run(name, model="logistic", **changes):
    return plaviz.run(table=TABLES / name, models=[model], **changes)


def errors(result):
    [model] = result.models.values()
    return model.train_errors, model.test_errors


def notes(result):
    return " ".join(result.notes)


@pytest.mark.parametrize(
    ("name", "changes", "expected"),
    [
        ("halves.mat", {}, (3, 1)),
        ("two_frames.RData", {"test_table": TABLES / "two_frames.RData"}, (14, 4)),
        ("short_te.mat", {"test_table": TABLES / "short_te.mat"}, (11, 3)),
        ("cell_labels.mat", {}, (6, 3)),
        ("x_and_y.RData", {}, (4, 4)),
        ("vectors.parquet", {}, (4, 1)),
        ("flags.tab", {}, (5, 2)),
        ("date_last.csv", {}, (6, 2)),
        ("date_last_many.csv", {}, (4, 2)),
        ("timestamps.rds", {}, (6, 3)),
        ("date_feature.csv", {"features": ["planted", "length"]}, (3, 1)),
        ("chinese_unspaced.csv", {}, (0, 0)),
        ("chinese_split.csv", {}, (0, 0)),
        ("hindi.csv", {}, (0, 0)),
        ("line_breaks.arff", {}, (0, 0)),
        ("in_a_list.rda", {}, (9, 5)),
        ("one_hot_y.npz", {}, (8, 5)),
        ("in_columns.mat", {}, (147, 52)),
        ("scaled_column.rds", {}, (5, 4)),
        ("version4.mat", {}, (2, 1)),
        ("stata114.dta", {}, (4, 1)),
        ("single_quoted_de.csv", {}, (0, 0)),
        ("by_row_name.json", {}, (0, 0)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_right_thing_is_learned(name, changes, expected):
    assert errors(run(name, **changes)) == expected


def test_a_sparse_matrix_takes_its_classes_from_another_file():
    result = plaviz.run(table=(TABLES / "sparse_counts.npz", TABLES / "sparse_counts_y.npy"), models=["logistic"])
    assert (len(result.features), errors(result)) == (12, (0, 2))


@pytest.mark.parametrize(("name", "count"), [("vectors.parquet", 4), ("line_breaks.arff", 16), ("x_and_y.RData", 4)])
def test_the_features_are_those_that_were_meant(name, count):
    assert len(run(name).features) == count


@pytest.mark.parametrize(
    ("name", "said"),
    [
        (
            "halves.mat",
            "Read “train_data” with the classes in “train_labels”. Not used: “test_data” and “test_labels”.",
        ),
        ("sign_leak.csv", "“level change” alone decides the class of all 120 examples"),
        ("two_labels.tsv", "“reason” alone decides the class"),
        ("two_labels.tsv", "Left out “text”: free text"),
        ("timestamps.rds", "Left out “logged”: dates"),
        ("date_last.csv", "“measured”, holds dates, so “tree” is taken"),
        ("factor_first.rds", "“Bought” has just two values"),
        ("oversampled.csv", "Rows that repeat another stay on one side"),
        ("repeated_subjects.csv", "The rows of each “subject id” stay on one side"),
    ],
)
def test_a_note_says(name, said):
    assert said in notes(run(name))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("workspace_model.RData", r"In R, save the table alone: saveRDS"),
        ("hdf5_named_7_0.mat", r"format 7\.3\. Save it again"),
        ("about_first.xlsx", r"Read “About”\. Not used: “Data”"),
        ("fenced.json", "fault in line 1,"),
        ("unpacks_large.parquet", "unpacks to more than the limit of 500 MB"),
        ("unpacks_large.rds", "unpacks to more than the limit of 500 MB"),
    ],
)
def test_a_refusal_names_the_cause(name, said):
    with pytest.raises(InputError, match=said):
        run(name)


def test_copies_of_noise_are_not_learned():
    grouped, plain = (errors(run("oversampled.csv", "kernel-svm", groups=by))[1] for by in (None, "none"))
    assert plain == 3
    assert grouped > 20


def test_repeated_subjects_of_noise_are_not_learned():
    def accuracy(**changes):
        table = TABLES / "repeated_subjects.csv"
        return plaviz.evaluate(table=table, models=["kernel-svm"], baselines=[], **changes).scores["accuracy"].mean()

    assert accuracy() < 0.7 < 0.95 < accuracy(groups="none")


def test_a_winner_that_has_learned_nothing_says_so():
    table = TABLES / "rare_claims.csv"
    tuning = plaviz.tune(table=table, models=["logistic"], penalty="l1", vary="reg_lambda")
    assert "Logistic regression predicts one class only" in notes(tuning)


def with_dates(spelling, days=range(0, 600, 10)):
    dates = pd.Timestamp("2023-01-05") + pd.to_timedelta(list(days), "D")
    return pd.DataFrame({"day": dates.strftime(spelling), "late": np.arange(len(dates)) >= len(dates) / 2})


@pytest.mark.parametrize(
    "spelling", ["%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%B %d, %Y", "%Y/%m/%d", "%d-%m-%y"]
)
def test_a_date_is_the_same_number_of_days_in_any_spelling(spelling):
    result = plaviz.run(table=with_dates(spelling), models=["least-squares"], scale="none", test_size=0)
    clean = plaviz.run(table=with_dates("%Y-%m-%d"), models=["least-squares"], scale="none", test_size=0)
    [model], [expected] = result.models.values(), clean.models.values()
    assert (model.bias, *model.weights) == (expected.bias, *expected.weights)
    new = pd.DataFrame({"day": [pd.Timestamp("2023-02-03").strftime(spelling), "2023-02-03"]})
    assert model.decision_function(new) == pytest.approx([model.bias + model.weights[0] * 19_391] * 2)


def test_dates_that_could_have_the_day_or_the_month_first_are_refused():
    with pytest.raises(InputError, match="more than one order"):
        plaviz.run(table=with_dates("%d/%m/%Y", range(6)), test_size=0)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["Aug-21", "Jan-99"], ["2021-08-01", "1999-01-01"]),
        (["25/04/68", "12/03/05"], ["1968-04-25", "2005-03-12"]),
        (["08/2021", "11/2020"], ["2021-08-01", "2020-11-01"]),
        (["15Aug2021", "01jan1960"], ["2021-08-15", "1960-01-01"]),
        (["Aug 15", "Feb 29"], ["2000-08-15", "2000-02-29"]),
        (["6:00", "36:00"], ["1970-01-01 06:00", "1970-01-02 12:00"]),
    ],
)
def test_short_dates_mean_what_a_spreadsheet_takes_them_for(written, meant):
    assert are_dates(pd.Series(written))
    assert as_days(pd.Series(written)).tolist() == [pd.Timestamp(each).timestamp() / 86_400 for each in meant]


def test_dates_that_may_have_the_year_first_are_refused():
    with pytest.raises(InputError, match="more than one order"):
        as_days(pd.Series(["21-08-15", "21-09-02", "21-11-30"]))
