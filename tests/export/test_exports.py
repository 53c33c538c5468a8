import io
import subprocess
import sys

import pandas as pd
import pytest

import plaviz
from plaviz.experiment.trend import count_trend
from plaviz.export.script import python_script
from plaviz.export.tables import to_csv, updates_table
from tests.helpers import preset, run_preset


def test_the_updates_file_lists_every_update_with_both_models_errors():
    result = run_preset("iris-overlap")
    table = pd.read_csv(io.BytesIO(to_csv(updates_table(result, count_trend(result.prepared, result.training)))))
    assert table["update"].tolist() == list(range(1212))
    assert table.iloc[-1, 4:].tolist() == pytest.approx([11, 4, 712, 5, 3, 85, 69.5, -113.5])
    assert ((table["row"][1:] <= 100) == (table["class"][1:] == "versicolor")).all()


def test_a_spreadsheet_gets_formulas_as_text_and_numbers_as_numbers():
    table = pd.DataFrame({"=1+1": ["@sum(A1)", "-2+3", "+", "-1", " =A1"], "n": [-1.5] * 5})
    assert to_csv(table).decode("utf-8-sig").splitlines() == [
        "'=1+1,n", "'@sum(A1),-1.5", "'-2+3,-1.5", "+,-1.5", "-1,-1.5", "' =A1,-1.5"
    ]  # fmt: skip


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
