"""Which work the server does itself."""

import pandas as pd
import pytest

from plaviz.api.source import user_table
from plaviz.experiment.run import Runner
from plaviz.learn.compiled import speed
from plaviz.screens.pages import ScreenRequest
from plaviz.ui.work import job
from plaviz.ui.work.estimate import is_small_screen
from tests.helpers import preset
from tests.ui.visiting import blocks, open_app, paste, press, send_events, visitor

LINE = {"dataset": "line", "test_size": 0, "epochs": 1}


@pytest.mark.parametrize("name", ["welcome", "credit-approval", "four-classifiers", "three-irises", "xor"])
def test_a_lectures_usual_screens_are_small(name):
    speed.load()
    assert is_small_screen(Runner(), ScreenRequest("compare", preset(name)))


@pytest.mark.parametrize(
    ("page", "changes"),
    [
        ("compare", LINE | {"size": 30_000, "dimensions": 100}),
        ("compare", LINE | {"size": 900, "dimensions": 100, "degree": 2}),
        ("compare", LINE | {"size": 20_000, "models": ["svm"]}),
        ("compare", LINE | {"size": 5_000, "models": ["kernel-perceptron"]}),
        ("compare", {"models": ["adaline"], "epochs": 100_000}),
        ("compare", {"epochs": 1_000_000}),
        ("compare", LINE | {"size": 480, "models": ["kernel-svm"], "svm_c": "inf"}),
        ("steps", {"models": ["logistic"], "worked_model": "adaline", "batch_size": 1, "epochs": 10_000}),
        ("evaluate", {}),
        ("limits", {}),
    ],
)
def test_these_are_not(page, changes):
    assert not is_small_screen(Runner(), ScreenRequest(page, preset("welcome", **changes)))


def test_long_texts_are_not_small_however_few():
    table = pd.DataFrame({"text": [f"word{k} " + "and so on " * 50_000 for k in range(8)], "y": list("abababab")})
    request = ScreenRequest("compare", preset("xor", dataset="file", encode="words", max_words=10))
    assert not is_small_screen(Runner(user_table(table)), request)


@pytest.fixture
def tasks(monkeypatch):
    """All that is sent to a worker."""
    sent, task = [], job.WorkerTask
    monkeypatch.setattr(job, "WorkerTask", lambda work: sent.append(work) or task(work))
    return sent


def test_the_first_screen_needs_no_worker(tasks):
    assert blocks(open_app(seed="31031"))
    assert tasks == []


def test_the_server_reads_no_upload_but_trains_on_a_small_one(tasks, monkeypatch):
    app = open_app(dataset="file")
    monkeypatch.setattr("plaviz.experiment.sources.read", pytest.fail)  # a worker has its own
    assert blocks(paste(app, "x,y\n" + "".join(f"{k * 7 % 13},{'ab'[k % 2]}\n" for k in range(12))))
    assert len(tasks) == 1


def test_a_large_table_is_generated_in_a_worker(monkeypatch):
    monkeypatch.setattr("plaviz.experiment.sources.generate", pytest.fail)
    assert blocks(open_app(dataset="line", size="30000", dimensions="100", epochs="1"))


@pytest.mark.parametrize("dimensions", [20, 50])
def test_after_a_stop_while_the_table_is_made_it_can_start_again(dimensions):
    app = open_app(dataset="line", epochs="1")
    visitor(app).change(size=100_000, dimensions=dimensions)
    app = send_events(app, ("stop", ""))
    assert [each.value for each in app.info] == ["The work was stopped."]
    assert blocks(press(app, "Start again"))
