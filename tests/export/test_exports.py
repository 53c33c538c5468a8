import io
import subprocess
import sys

import pandas as pd
import pytest

import plaviz
from plaviz.export.script import python_script
from plaviz.export.tables import to_csv, updates_table
from tests.helpers import preset, run_inside


def updates_file(name, **changes):
    return pd.read_csv(io.BytesIO(to_csv(updates_table(run_inside(name, **changes)))))


def test_the_updates_file_lists_every_update_with_both_models_errors():
    table = updates_file("iris-overlap")
    assert table["update"].tolist() == list(range(1212))
    assert table.iloc[-1, 4:].tolist() == pytest.approx([11, 4, 712, 5, 3, 85, 69.5, -113.5])
    assert ((table["row"][1:] <= 100) == (table["class"][1:] == "versicolor")).all()


def test_a_spreadsheet_gets_formulas_as_text_and_numbers_as_numbers():
    table = pd.DataFrame({"=1+1": ["@sum(A1)", "-2+3", "+", "-1", " =A1"], "n": [-1.5] * 5})
    assert to_csv(table).decode("utf-8-sig").splitlines() == [
        "'=1+1,n", "'@sum(A1),-1.5", "'-2+3,-1.5", "+,-1.5", "-1,-1.5", "' =A1,-1.5"
    ]  # fmt: skip


@pytest.mark.slow
def test_the_script_reproduces_the_numbers(tmp_path):
    settings = preset("credit-approval", recipe=[{"column": "A2", "fill": "median"}], order="shuffle")
    (tmp_path / "repeat.py").write_text(python_script(settings), encoding="utf-8")
    printed = subprocess.run([sys.executable, "repeat.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    result = plaviz.run(settings)
    assert f"updates: {result.updates} " in printed.stdout
    assert f"bias: {result.pocket.bias} weights: {result.pocket.weights.tolist()}" in printed.stdout


def test_awkward_names_stay_text_in_the_script(tmp_path, monkeypatch):
    name, file = "a'\"); raise SystemExit #{0}", "it's {x}.csv"
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({name: [0, 1], "y": [0, 1]}).to_csv(file, index=False)
    variables = {}
    exec(python_script(plaviz.Settings(dataset="file", features=[name], test_size=0), file), variables)
    assert variables["result"].features == [name]


def test_the_updates_file_has_each_chosen_models_errors_loss_and_weights():
    table = updates_file("iris-overlap", models=["adaline", "least-squares"], scale="standard", eta=0.1)
    last = table.iloc[-1]
    assert table["epoch"].tolist() == list(range(101))
    assert last[["train_errors", "test_errors", "loss", "bias"]].tolist() == pytest.approx(
        [3, 2, 0.140797, 0.039999], abs=1e-6
    )
    assert table["least-squares_weight of petal length"].tolist() == pytest.approx([-1.250835] * 101, abs=1e-6)


def test_the_updates_file_names_the_causes_wherever_the_perceptron_stands():
    usual, turned = updates_file("iris-overlap"), updates_file("iris-overlap", models=["pocket", "perceptron"])
    assert turned[["row", "class"]].equals(usual[["row", "class"]])


def test_the_updates_file_has_a_solvers_one_line():
    assert updates_file("iris-overlap", models=["svm"])[["train_errors", "test_errors"]].to_numpy().tolist() == [[2, 3]]


def test_the_updates_file_has_weights_for_each_of_many_classes():
    table = updates_file("three-irises")
    last = table.iloc[-1][["update", "pocket_update", "bias for setosa", "weight of petal width for virginica"]]
    assert last.tolist() == pytest.approx([1570, 407, 70, 42.8])
    assert set(table["class"][1:]) == {"setosa", "versicolor", "virginica"}


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("three-irises", {"models": ["pocket", "svm"], "svm_c": 3, "degree": 2, "terms": "powers", "epochs": 5}),
        ("sonar-mines", {"models": ["sklearn"], "sklearn_tol": None}),
        ("far-point", {}),
        ("random-orders", {"size": 50}),
    ],
)
def test_the_script_repeats_any_models_and_prints_each(name, changes, capsys):
    settings, variables = preset(name, **changes), {}
    exec(python_script(settings), variables)
    assert variables["result"].to_dict() == plaviz.run(settings).to_dict()
    assert capsys.readouterr().out.count("training errors:") == len(settings.models)
