import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from plaviz.cli.commands import plaviz
from plaviz.links import write_settings_file
from tests.helpers import only_what_was_promised, preset

PLAIN = ["--scale", "none", "--test-size", "0"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "and.dat").write_text("0 0\t-1\n0 1\t-1\n1 0\t-1\n1 1\t1\n")
    return tmp_path


def command(*arguments):
    return CliRunner().invoke(plaviz, arguments, catch_exceptions=False)


def as_json(*arguments):
    return json.loads(command(*arguments, "--json").stdout)


def test_json_has_the_promised_keys_and_numbers():
    printed = as_json("run", "iris-overlap")
    promised = {
        "rows": {"train": 75, "test": 25}, "features": ["sepal length", "petal length"], "positive": "versicolor",
        "negative": "virginica", "epochs": 100, "updates": 1211, "converged": False,
        "perceptron": {"bias": 85, "weights": pytest.approx([69.5, -113.5]), "train_errors": 11, "test_errors": 4},
        "pocket": {
            "bias": 56, "weights": pytest.approx([60.2, -88.5]), "train_errors": 5, "test_errors": 3, "update": 712
        },
    }  # fmt: skip
    assert only_what_was_promised(printed, promised) == promised


def test_json_has_the_classes_and_each_chosen_model():
    printed = as_json("run", "iris-overlap", "--models", "least-squares,svm", "--svm-c", "1")
    assert (printed["classes"], printed["pocket"]["update"]) == (["virginica", "versicolor"], 712)
    assert list(printed["models"]) == ["least-squares", "svm"]
    promised = {
        "bias": pytest.approx(10.382, abs=0.01),
        "weights": pytest.approx([0.882, -3.235], abs=0.01),
        "train_errors": 2,
        "test_errors": 3,
    }
    assert only_what_was_promised(printed["models"]["svm"], promised) == promised


def test_with_many_classes_there_is_a_bias_and_a_row_of_weights_for_each():
    model = as_json("run", "three-irises")["models"]["perceptron"]
    assert (model["bias"], model["weights"][2]) == ([70, 52, -122], pytest.approx([11.6, 42.8]))
    assert "Pocket, virginica" in command("run", "three-irises").stdout


def test_the_feature_map_has_flags():
    printed = as_json("run", "xor", "--degree", "2", "--terms", "products")
    assert (printed["features"], printed["updates"]) == (["x₁", "x₂", "x₁·x₂"], 17)


def test_naming_one_class_of_two_implies_the_other():
    printed = as_json("run", "crx", "--negative", "+")
    assert (printed["positive"], printed["negative"]) == ("-", "+")


def test_the_readable_report_has_the_sentence_the_scores_and_the_check():
    printed = " ".join(command("run", "iris-overlap").stdout.split())
    for words in (
        "kept the weights from update 712",
        "Pocket 5 of 75 (6.7%) 3 of 25 (12.0%)",
        "checked after every update",
    ):
        assert words in printed


def test_a_dataset_with_flags_a_link_and_a_settings_file_give_the_same_run(folder):
    (folder / "saved.json").write_text(write_settings_file(preset("iris-overlap", eta=2)))
    flags = ["--positive", "versicolor", "--negative", "virginica", "--features", "sepal length,petal length"]
    flagged = as_json("run", "iris", *flags, "--scale", "none", "--no-stratify", "--seed", "1000", "--eta", "2")
    assert (
        flagged
        == as_json("run", "http://127.0.0.1:8501/data?preset=iris-overlap&eta=2")
        == as_json("run", "saved.json")
    )
    assert flagged["perceptron"]["bias"] == 170


def test_a_table_runs_with_its_own_tie_rule_and_test_file():
    printed = as_json("run", "and.dat", *PLAIN, "--tie", "negative", "--test-file", "and.dat")
    assert (printed["updates"], printed["rows"], printed["pocket"]["test_errors"]) == (10, {"train": 4, "test": 4}, 0)


def test_a_link_to_an_upload_takes_its_table_from_a_flag():
    link = "?preset=xor&dataset=file&test-size=0&scale=none"
    assert "--table" in command("run", link).stderr
    assert as_json("run", link, "--table", "and.dat")["updates"] == 11


def test_the_readers_decisions_can_be_overridden(folder):
    (folder / "regions.csv").write_text("region;size;y\nNA;1,5;ja\nNone;2,25;nein\n")
    assert as_json("run", "regions.csv", *PLAIN)["features"] == ["region = None", "size"]
    printed = as_json("run", "regions.csv", *PLAIN, "--missing", "?", "--kind", "size=category")
    assert printed["features"] == ["region = NA", "region = None", "size = 1,5", "size = 2,25"]


def test_evaluate_prints_every_folds_score():
    assert as_json("evaluate", "sonar-mines", "--folds", "5")["models"]["pocket"]["test_errors"] == [10, 6, 11, 9, 12]
    assert "Logistic regression" in command("evaluate", "welcome", "--repeats", "2").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "nothing.csv"], "is not a file"),
        (["run", "."], "folder"),
        (["run", "iris", "--eta", "-1"], "eta can't be"),
        (["run", "iris", "--tie", "draw"], "tie can't be “draw”"),
        (["run", "iris", "--positive", "rose"], "no class “rose”"),
        (["run", "iris", "--features", "stem"], "no column “stem”"),
        (["run", "iris", "--start-weights", "1,2"], "5 are needed"),
        (["run", "?preset=xor&eta=x"], "In the link"),
        (["evaluate", "iris", "--folds", "1"], "one fold"),
        (["run", "iris", "--models", "svm,tree"], "choose one to four"),
        (["run", "sonar", "--degree", "10"], "Lower the degree"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(arguments, message):
    outcome = command(*arguments)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert message in outcome.stderr


@pytest.mark.slow
def test_the_library_does_not_import_streamlit():
    code = "import sys; from plaviz import *; plot(run(Settings())); print('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"


@pytest.mark.parametrize(
    ("arguments", "idle"),
    [
        ("run and --batch-size 2 --eta 2", "--batch-size"),
        ("run and --models svm --start-weights 1,1 --json", "--start-weights"),
        ("run and --models adaline --batch-size 2 --seed 1", None),
        ("evaluate iris --reg-lambda 2", None),
    ],
)
def test_a_flag_that_no_chosen_model_uses_gets_a_note(arguments, idle):
    done = CliRunner().invoke(plaviz, arguments.split())
    assert done.exit_code == 0
    assert re.findall(r"no chosen model uses (.*)\.", done.stderr) == [idle] * bool(idle)


def test_the_summary_has_losses_and_support_vectors_and_only_the_largest_of_many_weights():
    found, printed = as_json("run", "svm-c")["models"]["kernel-svm"], command("run", "svm-c").stdout
    [line] = [each for each in printed.splitlines() if each.startswith("Kernel SVM (")]
    count = len(found["support_vectors"])
    assert line.split()[-3:] == [f"{found['train_loss']:.6g}", f"{found['test_loss']:.6g}", str(count)]
    assert (printed.count("K(example"), f"10 largest of {count} weights" in printed) == (10, True)


def test_it_prints_standard_errors():
    printed = command("run", "iris-overlap", "--models", "logistic", "--reg-lambda", "0").stdout
    assert re.search(r"petal length +-23.0271\d* +10.8186\d* +-2.128\d* +0.0332", printed)


def test_points_explain_their_form():
    assert "such as 0 1 A, 2 3.5 B" in command("run", "points", "--points", "1,2,A").stderr


def test_a_grid_and_formulas_are_given_as_flags():
    flags = ["--formulas", "max(x1, x2), abs(x1)", "--vary", "svm-c,gamma", "--values", "[[1, 10], [0.1]]"]
    found = as_json("tune", "svm-c", *flags)
    assert (found["vary"], [line["value"] for line in found["table"]]) == (["svm_c", "gamma"], [[1, 0.1], [10, 0.1]])


def test_a_name_of_both_a_preset_and_a_dataset_says_which_was_taken():
    result = command("run", "digit-shapes", "--json")
    assert (
        "This is the preset: that dataset with --positive 0 --negative 7 --test-size 0 --no-stratify" in result.stderr
    )
    assert json.loads(result.stdout)["rows"] == {"train": 357, "test": 0}
    assert as_json("run", "digit-shapes", "--negative", "")["rows"] == {"train": 1797, "test": 0}
    assert "preset" not in command("run", "xor").stderr
