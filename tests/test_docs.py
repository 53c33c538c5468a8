import re
from pathlib import Path

import numpy as np
import pytest

from docs import make_settings
from plaviz.learn import task
from plaviz.learn.models import MODELS, Model
from plaviz.player.payload import make_payload
from tests.helpers import run_inside

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def targets(page):
    return re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8"))


def test_the_settings_reference_is_current():
    assert make_settings.PAGE.read_text(encoding="utf-8") == make_settings.reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for target in targets(page):
        if not target.startswith("http"):
            name, _, anchor = target.partition("#")
            path = page.parent / name if name else page
            assert path.exists()
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text(encoding="utf-8").lower()


def test_the_manuals_new_learner_needs_only_its_line_in_the_model_list(monkeypatch):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL)
    exec(example, names := vars(task) | {"np": np})
    monkeypatch.setitem(MODELS, "means", Model("Nearest mean", "the nearest mean", "#808080", names["LEARNER"]))
    run = run_inside("three-irises", models=["means", "pocket"])
    assert [model["title"] for model in make_payload(run)["models"]] == ["Nearest mean", "Pocket"]
    assert run_inside("iris-separable", models=["means"]).outcome("means").train_errors == 0


def test_the_readmes_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL)
    exec(example, names := {})
    assert names["model"].score([[1], [2], [3], [4]], ["no", "yes", "no", "yes"]) == 0.75
