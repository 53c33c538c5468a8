"""The manual's new learner, added to a copy of the package as one file and one line, gets all that the others have."""

import re
import shutil
from pathlib import Path

import pytest

from tests.helpers import copy_of_the_package, edit, printed_by

ROOT = Path(__file__).parent.parent.parent
REPORT = """
import json
import plaviz
from click.testing import CliRunner
from plaviz.api.result import run_of
from plaviz.cli.commands import plaviz as command
from plaviz.experiment.run import Runner
from plaviz.export.script import python_script
from plaviz.export.tables import updates_table
from plaviz.player.payload import make_payload
from plaviz.screens import steps
from tests.ui.visiting import controls, open_app, words

NAME, LINK = "margin-perceptron", "?preset=iris-overlap&scale=standard&eta=0.1&epochs=20&models=margin-perceptron"
result, wider = plaviz.run(LINK), plaviz.run(LINK + ",pocket&margin=3")
model, irises = result.models[NAME], plaviz.run("three-irises", models=[NAME], epochs=30, order="shuffle")
by_flag = json.loads(CliRunner().invoke(command, ["run", LINK, "--margin", "3", "--json"]).stdout)
alone = plaviz.run(irises.settings, multiclass="off", positive="virginica")
panels = make_payload(run_of(wider))["models"]
sheet = steps.screen(Runner(), result.settings).slides["score"]().picture[0].sheet
print(json.dumps({
    "case": [model.update, model.train_errors, model.test_errors],
    "weights": [model.bias, *model.weights],
    "trained": list(run_of(result).training.fits),
    "by link and by flag": [wider.models[NAME].weights.tolist(), by_flag["models"][NAME]["weights"]],
    "wider": wider.models[NAME].update,
    "panels": [[each["title"], each["shows"], bool(each["multiples"])] for each in panels],
    "steps": [sheet["models"][0]["name"], sheet["totalSteps"]],
    "virginica": [irises.models[NAME].weights[2].tolist(), alone.models[NAME].weights.tolist()],
    "evaluation": repr(plaviz.evaluate(LINK, baselines=["majority"])),
    "csv": len(updates_table(run_of(result))),
    "script": python_script(wider.settings),
    "page": [words(page := open_app("classes")), "ask" in controls(page)],
    "widgets": ["margin" in controls(open_app(models=models)) for models in (NAME, "pocket")],
}))
"""


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    package = copy_of_the_package(folder)
    shutil.copytree(ROOT / "pages", folder / "pages")
    shutil.copytree(ROOT / "tests", folder / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "app.py", folder)
    code, _, page = re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL)
    (package / "learn/learners/margin_perceptron.py").write_text(code, encoding="utf-8")
    edit(package / "learn/models.py", '    "majority",\n', '    "majority",\n    "margin_perceptron",\n')
    (folder / "pages/classes.py").write_text(page, encoding="utf-8")
    edit(package / "ui/session/places.py", '"lessons": "Lessons",', '"lessons": "Lessons", "classes": "Classes",')
    return printed_by(REPORT, folder)


def test_it_gives_the_known_answer_and_nothing_else_is_trained(found):
    assert found["case"] == [330, 3, 1]
    assert found["weights"] == pytest.approx([0, 1.282423, -5.202260], abs=1e-6)
    assert found["trained"] == ["margin-perceptron"]


def test_its_setting_has_a_widget_a_link_key_and_a_flag(found):
    by_link, by_flag = found["by link and by flag"]
    assert found["widgets"] == [True, False]
    assert by_link == by_flag
    assert found["wider"] > 330


def test_it_has_a_panel_and_is_worked_step_by_step(found):
    assert found["panels"] == [["Margin perceptron", ["causes"], True], ["Pocket", ["swaps"], False]]
    assert found["steps"] == ["margin-perceptron", 20 * 75]


def test_with_many_classes_each_gets_the_run_that_it_would_get_alone(found):
    together, alone = found["virginica"]
    assert together == alone


def test_it_is_evaluated_and_exported(found):
    assert "for the margin perceptron" in found["evaluation"]
    assert found["csv"] == 331
    assert "margin=3.0" in found["script"]


def test_the_manuals_new_page_shows_its_sentence_and_offers_nothing_that_needs_a_screen(found):
    sentence, asks = found["page"]
    assert "There are 100 examples of 2 classes." in sentence
    assert not asks
