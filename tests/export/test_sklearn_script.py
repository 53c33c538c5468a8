"""Each script is run, and must print the errors that the screen shows."""

import re

import pytest

from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.export.sklearn_script import sklearn_script
from plaviz.learn.models import MODELS
from plaviz.presets import PRESETS
from plaviz.settings import Settings
from tests.helpers import AWKWARD_NAMES, preset


def checked_script(settings, capsys, *files):
    run = Runner(*files).run(settings)
    exec(script := sklearn_script(run, *files), {})
    printed = re.findall(r"(\S+) (\w+) errors: (\d+)", capsys.readouterr().out)
    outcomes = {name: run.outcome(name) for name in run.models}
    assert {(name, part): int(errors) for name, part, errors in printed} == {
        (name, "training"): each.train_errors for name, each in outcomes.items()
    } | {(name, "test"): each.test_errors for name, each in outcomes.items() if run.data.test}
    return script


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_script_gives_the_screens_errors(name, capsys):
    checked_script(PRESETS[name].settings, capsys)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"class_weight": "balanced", "positive": "virginica", "negative": None},
        {"dataset": "wine", "multiclass": "one-vs-rest"},
    ],
    ids=["plain", "balanced", "many"],
)
def test_every_model_gives_the_screens_errors(model, changes, capsys):
    checked_script(preset("iris-overlap", models=[model], scale="standard", epochs=10, **changes), capsys)


@pytest.mark.parametrize(
    "changes",
    [
        {"encode": "dummy", "fill": "median", "fill_categories": "constant"},
        {"encode": "ordinal", "fill": "drop", "scale": "minmax", "low": -1, "shuffle_rows": False},
        {"degree": 2, "terms": "powers", "formulas": ["abs(A2 - 2 * A3) ^ 0.5"], "stratify": False, "test_size": 100},
        {
            "degree": 2,
            "recipe": [{"column": "A11", "kind": "category"}, {"column": "A14", "missing": ["0"], "scale": "none"}],
        },
        {"target": "A8", "threshold": 1},
    ],
)
def test_each_columns_choices_are_in_it_and_plaviz_is_not(changes, capsys):
    script = checked_script(preset("credit-approval", models=["least-squares"], reg_lambda=1, **changes), capsys)
    assert "import plaviz" not in script


@pytest.mark.parametrize(
    ("title", "space", "reader"), [("", "", "pd.read_csv"), ("A title\n\n", " ", "plaviz.read_table")]
)
def test_pandas_reads_your_files_if_it_can_and_names_stay_text(title, space, reader, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    header, files = f"{AWKWARD_NAMES[0]};a'+str(exit())+'a;y\n", []
    for name, rows in [("it's.csv", range(30)), ("test.csv", range(30, 40))]:
        lines = [f"{k * 7 % 11},5;{'pq?'[k % 3]};{'ja' if k * 7 % 11 + k % 4 > 6 else 'nein'}{space}\n" for k in rows]
        (tmp_path / name).write_text(title + header + "".join(lines), encoding="utf-8")
        files.append(UserTable(name, (tmp_path / name).read_bytes()))
    script = checked_script(Settings(dataset="file", models=["logistic"], groups="none"), capsys, *files)
    assert (script.count(f"table = {reader}("), "exit()" in script) == (2, True)


def test_what_has_no_equivalent_is_said():
    script = sklearn_script(
        Runner().run(preset("credit-approval", fill="predict", models=["naive-bayes", "averaged"], epochs=1))
    )
    comments = " ".join(re.findall(r"# (.*)", script))
    assert all(
        each in comments
        for each in ("trees has no equivalent", "no naive Bayes for", "perceptron, with these settings, has no")
    )
