"""What a runner remembers, and what work may be done where only short work is allowed."""

import pandas as pd
import pytest

from plaviz import InputError
from plaviz.api.source import user_table
from plaviz.effort import LongWork, expect, only_short_work
from plaviz.experiment.cache import Cache
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.screens.pages import ScreenRequest, make_screen
from tests.helpers import preset


def test_a_change_of_the_training_reuses_the_data():
    runner = Runner()
    first, changed = runner.run(preset("welcome")), runner.run(preset("welcome", epochs=3))
    assert changed.data is first.data
    assert changed.training is not first.training


def test_a_run_has_the_same_id_whoever_computes_it_and_another_run_has_another():
    assert Runner().run(preset("welcome")).id == Runner().run(preset("welcome", folds=3)).id
    assert Runner().run(preset("welcome")).id != Runner().run(preset("welcome", epochs=3)).id
    settings = preset("xor", dataset="file")
    ids = {Runner(UserTable("t.csv", b"x,y\n1,a\n2,a\n3,b\n" + last)).run(settings).id for last in (b"4,b", b"5,b")}
    assert len(ids) == 2


def test_long_texts_are_long_work_however_few():
    table = pd.DataFrame({"text": [f"word{k} " + "and so on " * 50_000 for k in range(8)], "y": list("abababab")})
    runner, settings = Runner(user_table(table)), preset("xor", dataset="file", encode="words")
    runner.problem(settings)
    with only_short_work(0.2), pytest.raises(LongWork) as broken_off:
        runner.prepared(settings)
    assert broken_off.traceback[-2].name == "_texts"


def test_a_fault_is_found_once_for_the_same_inputs():
    cache, attempts = Cache(), []

    def fail():
        attempts.append(1)
        raise InputError("No.")

    for _ in range(2):
        with pytest.raises(InputError, match="No"):
            cache.get("stage", 1, fail)
    assert attempts == [1]
    assert cache.get("stage", 2, lambda: "yes") == "yes"


LINE = {"dataset": "line", "test_size": 0, "epochs": 1}


@pytest.mark.parametrize(
    ("page", "changes", "stages_before"),
    [
        ("compare", {"dataset": "file"}, "load"),
        ("compare", LINE | {"size": 100_000, "dimensions": 100}, "load"),
        ("compare", LINE | {"size": 900, "dimensions": 100, "degree": 2}, "prepare"),
        ("compare", LINE | {"size": 5_000, "flip": 0.5, "models": ["svm"]}, "training"),
        ("compare", LINE | {"size": 5_000, "models": ["kernel-perceptron"]}, "training"),
        ("compare", {"models": ["adaline"], "epochs": 1_000_000}, "training"),
        ("evaluate", {"repeats": 100}, "evaluation"),
    ],
)
def test_long_work_is_broken_off_before_its_long_stage(page, changes, stages_before):
    runner = Runner(UserTable("t.csv", b"x,y\n1,a\n2,b"))
    with only_short_work(0.2), pytest.raises(LongWork):
        make_screen(runner, ScreenRequest(page, preset("welcome", **changes)), lambda *_: expect(0))
    assert stages_before not in runner.cache.stages
