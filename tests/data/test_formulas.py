import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plaviz
from plaviz import InputError, Settings
from plaviz.api.result import run_of
from plaviz.data.formulas import read_formula
from plaviz.errors import fault_in
from plaviz.experiment.run import Runner
from plaviz.figures.projection import projection_of
from plaviz.links import read_link, write_link
from plaviz.ui.session.fitting import fit_to_table
from tests.helpers import data_of, run_table

CELLS = {"x1": np.array([3.0]), "x2": np.array([-2.0]), "petal width": np.array([4.0]), "in": np.array([5.0])}
TABLE = {"a": [1, 2, 3, 4], "b": [4, 0, 1, 9], "c": list("uvuv"), "y": [0, 0, 1, 1]}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("abs(x2 - x1)", 5), ("x1 - x2 - 1", 4), ("12 / x1 / 2", 2), ("-x1^2", -9), ("2^x1^2", 512), ("2**-x2", 4),
        ("x1^2 + x2^2", 13), ("x₁² − x₂³", 17), ("x1 × 1e1 · .5", 15), ("sqrt(`petal width`)", 2), ("in + 1", 6),
        ("MAX(x1, min(x2, 0)) * sign(x2)", -3), ("cos(pi * x1)", -1), ("log(exp(x1))", 3),
    ],
)  # fmt: skip
def test_a_formula_has_its_value(text, value):
    assert read_formula(text, CELLS).compute(CELLS).item() == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("abs(x1", "at its end: a closing bracket is missing"),
        ("x1 +* x2", "at character 5, “*”: a number, a column or a bracket is missing"),
        ("2 x1", "at character 3, “x1”: an operator is missing"),
        ("x1)", "no bracket to close"),
        ("x1 + x3", "at character 6, “x3”: there is no such column"),
        ("petal width * 2", "in backticks, as `petal width`"),
        ("max(x1)", "max takes two values"),
        ("x1 > 0", "“>”: only + - * / ^"),
        ("__import__('os')", "there is no such function"),
        ("x1.real", "there is no such column"),
        ("1 + 2", "uses no column"),
        ("(" * 90 + "x1" + ")" * 90, "nested too deeply"),
        ("x1+" * 100 + "1", "up to 200 characters"),
    ],
)
def test_a_bad_formula_points_at_its_fault(text, message):
    with pytest.raises(InputError) as refusal:
        read_formula(text, CELLS)
    assert message in str(refusal.value)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"()+-*/^,`² .9", "x1", "abs", "max", "1e999", "é"]), max_size=12).map("".join))
def test_any_text_is_a_column_or_a_refusal(text):
    fault = fault_in(read_formula, text, CELLS)
    assert "formula" in fault if fault else read_formula(text, CELLS).compute(CELLS).shape == (1,)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("a / b", "no value in row 2, where “a” is 2 and “b” is 0"),
        ("9^9^9^9 * a", "no value in row 1"),
        ("a * y", "uses the target"),
        ("a * c", "“c”, which holds categories"),
        ("a", "is a column already"),
    ],
)
def test_a_formula_that_does_not_fit_the_table_is_refused(formula, message):
    with pytest.raises(InputError, match=message):
        run_table(TABLE, formulas=[formula])


def test_the_degree_leaves_formulas_alone_and_they_read_the_columns_own_units():
    result = run_table(TABLE, features=["a", "b"], formulas="abs(a - b), max(a, b)", degree=2, scale="minmax")
    assert result.features == ["a", "b", "a²", "a·b", "b²", "abs(a - b)", "max(a, b)"]
    assert data_of(result).train.X[:, -2].tolist() == pytest.approx([1 / 3, 0, 0, 1])


def test_a_formula_may_be_the_only_feature_also_for_test_rows_and_new_rows():
    result = run_table(TABLE, {"a": [5], "b": [1], "y": [1]}, features=[], formulas=["a * b"])
    assert (result.features, data_of(result).test.X.tolist()) == (["a * b"], [[5]])
    model = result.perceptron
    assert model.decision_function(pd.DataFrame({"b": [2], "a": [3]})) == model.bias + 6 * model.weights


def test_a_missing_cell_makes_the_formula_missing_and_leaves_the_plane():
    result = run_table(TABLE | {"b": [4, None, 1, 9]}, features=["a", "b"], formulas=["a * b"])
    assert data_of(result).train.X[:, -1].tolist() == pytest.approx([4, 43 / 3, 3, 36])
    assert projection_of(run_of(result)).kind == "distance"


@pytest.mark.parametrize("own_units", [True, False])
def test_in_the_plane_of_two_columns_the_drawn_score_is_the_models(own_units):
    run = run_of(plaviz.run("moons", formulas=["abs(x1 - x2)", "sin(2 * x1)"], degree=2, models=["logistic"]))
    projection, fit = projection_of(run, own_units), run.training.fits["logistic"]
    drawn = projection.scores_at(*projection.place(run.data.train), fit.trace.final)
    assert (projection.kind, drawn) == ("plane", pytest.approx(fit.scores(run.data.train)))


def test_formulas_come_through_a_link_and_those_that_do_not_fit_are_dropped():
    chosen = Settings(dataset="moons", formulas=["max(x1, x2) + 1", "x1 * x9"])
    assert read_link(write_link("welcome", chosen)).settings == chosen
    fitted, [misfit] = fit_to_table(Runner(), chosen)
    assert (fitted.formulas, misfit.title) == (("max(x1, x2) + 1",), "the formula “x1 * x9”")


def test_without_a_header_x1_is_the_first_column():
    assert data_of(run_table("1 4 -1\n5 3 1\n", formulas="abs(x₁ − x2)")).train.X[:, -1].tolist() == [3, 2]
