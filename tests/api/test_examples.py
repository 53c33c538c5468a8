import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parent.parent.parent
# What each notebook must show, in this order.
SHOWN = {
    "tour": ["<iframe", "5 of 75", "versicolor", "Pocket, training", "<iframe", "KNeighborsClassifier"],
    "perceptron-and-pocket": ["bias is not updated", "<iframe", "without copying"],
    "preprocessing": ["57 of 517", "43 features", "Over 5 folds", "no scaling"],
}


def test_every_notebook_is_tested():
    assert {path.stem for path in (ROOT / "examples").glob("*.ipynb")} == set(SHOWN)


@pytest.mark.parametrize("name", SHOWN)
def test_a_notebook_is_stored_without_outputs_and_runs(name):
    notebook = nbformat.read(ROOT / "examples" / f"{name}.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    shown = str([cell.get("outputs") for cell in notebook.cells])
    for text in SHOWN[name]:
        assert text in shown
        shown = shown.partition(text)[2]


def test_the_manuals_examples_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL):
        exec(example, names)
    assert names["feedback"].passed
