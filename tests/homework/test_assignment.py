"""The assignment is built and marked with Otter itself, by the commands of docs/homework.md."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pandas as pd
import pytest

ASSIGNMENT = Path(__file__).parent.parent.parent / "examples" / "assignment"
QUESTIONS = ["perceptron", "pocket", "logistic_descent"]
SEED = "48213"


def follow_the_manual(folder, step, seconds="300"):
    commands = re.findall(
        "```sh(.*?)```", (ASSIGNMENT.parents[1] / "docs" / "homework.md").read_text("utf-8"), re.DOTALL
    )
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    script = commands[step].replace("timeout 300", f"timeout {seconds}")
    done = subprocess.run(["bash", "-c", script], cwd=folder, env=environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = shutil.copytree(ASSIGNMENT, tmp_path_factory.mktemp("course") / "assignment")
    follow_the_manual(folder, 0)
    return folder


def test_the_students_get_no_solution_no_hidden_test_and_no_seed(built):
    (handed_out,) = (built / "dist" / "student").iterdir()
    text = handed_out.read_text(encoding="utf-8")
    assert "def my_pocket" in text
    assert [secret for secret in ("label * x", "np.exp", "marking import", SEED) if secret in text] == []


def test_the_autograders_environment_has_plaviz(built):
    with ZipFile(*(built / "dist" / "autograder").glob("*.zip")) as autograder:
        assert "- plaviz @ git+" in autograder.read("environment.yml").decode()


def submission(built, answers):
    """The students' notebook, with each question's cell made from the model answer."""
    master, notebook = (nbformat.read(built / path / "assignment.ipynb", 4) for path in (".", "dist/student"))
    for name, answer in zip(QUESTIONS, answers, strict=True):
        model, cell = (next(c for c in each.cells if f"def my_{name}(" in c.source) for each in (master, notebook))
        cell.source = answer(model.source)
    return notebook


def body(text):
    return lambda model: f"{model.splitlines()[0]}\n    {text}"


SUBMISSIONS = {
    "right": [str, str, str],
    "partly right": [
        lambda model: model.replace("b + label", "b"),
        lambda model: model.replace("< fewest", "<= fewest"),
        lambda model: model.replace("+ 0.5", "- 0.5"),
    ],
    "raising and never ending": [body("return X[999]"), body("while True: pass"), str],
    "replaying": [
        lambda model: "my_perceptron = plaviz.Perceptron",
        body("model = plaviz.Pocket(epochs=max(epochs, 1)).fit(X, y); return model.coef_, model.intercept_"),
        body("..."),
    ],
}


def test_submissions_get_their_marks_and_their_diagnosis(built):
    (submissions := built / "submissions").mkdir()
    for name, answers in SUBMISSIONS.items():
        nbformat.write(submission(built, answers), submissions / f"{name}.ipynb")
    with ZipFile(submissions / "right.zip", "w") as zipped:  # as the notebook's last cell makes it
        zipped.write(submissions / "right.ipynb", "assignment.ipynb")
    (submissions / "right.ipynb").unlink()
    follow_the_manual(built, 1)
    marks = pd.read_csv(built / "marks.csv", index_col="student")
    assert marks[QUESTIONS].dropna().T.to_dict("list") == {
        "right": [10, 10, 10],
        "partly right": [8, 4, 7],
        "raising and never ending": [0, 0, 10],
        "replaying": [0, 0, 0],
    }
    assert marks["total"]["partly right"] == 19
    for name, causes in {
        "partly right": ["the bias is not updated", "write < and not <=", "the gradient's sign is reversed"],
        "raising and never ending": ["IndexError", "seems never to end"],
        "replaying": ["this one calls plaviz"],
    }.items():
        told = str(json.loads((built / "results" / name / "results.json").read_text(encoding="utf-8")))
        assert [cause for cause in causes if cause not in told.replace("\\'", "'")] == []
    follow_the_manual(built, 1, seconds="0.01")
    assert pd.read_csv(built / "marks.csv")["remark"].tolist() == ["not marked"] * len(SUBMISSIONS)
