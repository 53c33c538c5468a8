"""What a runner remembers."""

import pytest

from plaviz import InputError
from plaviz.experiment.cache import Cache
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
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
