"""Exercises, as courses set them."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import plaviz
from plaviz import InputError, Settings
from plaviz.cli.commands import plaviz as command
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from tests.helpers import data_of

TEN_EXAMPLES = Settings(dataset="line", size=1010, test_size=1000, extent=1, flip=0, scale="none", stratify=False)


def test_ten_examples_in_the_unit_square_and_a_thousand_to_test():
    data = data_of(plaviz.run(TEN_EXAMPLES))
    assert (len(data.train), len(data.test)) == (10, 1000)
    assert 0.99 < np.abs(data.test.X).max() <= 1


@pytest.mark.parametrize(("size", "message"), [(1010, "1,010"), (2.5, "or a whole number of examples")])
def test_an_impossible_count_is_refused(size, message):
    with pytest.raises(InputError, match=message):
        plaviz.run(TEN_EXAMPLES, test_size=size)


def test_a_repeat_whose_split_lacks_a_class_is_counted_and_left_out():
    evaluation = plaviz.evaluate(TEN_EXAMPLES, size=104, test_size=100, folds=0, repeats=40, baselines=[])
    left_out = 40 - evaluation.scores["repeat"].nunique()
    assert 0 < left_out < 20
    assert any(note.startswith(f"Left out {left_out} of 40 runs.") for note in evaluation.notes)


@pytest.mark.slow
def test_a_thousand_runs_on_ten_examples_take_about_ten_updates_each():
    """Abu-Mostafa's first homework."""
    exercise = Settings(dataset="line", extent=1, flip=0, scale="none", size=1010, test_size=1000, stratify=False)
    exercise = exercise.change(folds=0, repeats=1000, order="random-mistake", models=["perceptron"], baselines=[])
    evaluation = evaluate(Runner(), exercise)
    assert np.mean(evaluation.updates_to_converge()) == pytest.approx(10, abs=1)
    assert 1 - np.mean(evaluation.values("perceptron")) == pytest.approx(0.11, abs=0.01)


def test_as_is_gives_the_run_on_the_files_own_numbers_and_otherwise_the_output_says_what_was_done(tmp_path):
    X = np.random.RandomState(0).uniform(size=(60, 3)).round(4)
    y = np.where(X @ [3, -2, 1] > 1, 1, -1)
    pd.DataFrame(X).assign(y=y).to_csv(path := tmp_path / "homework.dat", sep=" ", header=False, index=False)
    usual, as_is = (
        CliRunner().invoke(command, ["run", str(path), *flags]).stdout for flags in ([], ["--as-is", "--json"])
    )
    assert json.loads(as_is)["perceptron"]["weights"] == plaviz.Perceptron().fit(X, y).coef_[0].tolist()
    told = "3 columns were standardised, a random 15 of 60 examples were kept for testing"
    assert told in " ".join(usual.split())
