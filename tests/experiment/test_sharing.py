"""What visitors share, and what they never do."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pandas as pd
import pytest

from plaviz import InputError, Settings
from plaviz.api.source import user_table
from plaviz.experiment.cache import SharedCache
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.player.assets import to_json
from plaviz.player.payload import make_payload
from plaviz.player.pin import pin_run
from plaviz.presets import PRESETS
from plaviz.screens.narration import what_happened
from tests.helpers import PLAIN, preset

MEGABYTE = 10**6


@pytest.fixture
def shared():
    return SharedCache(100 * MEGABYTE)


def megabytes(count):
    return np.zeros(count * MEGABYTE, np.uint8)


def shown(runner, settings):
    run = runner.run(settings)
    return to_json(make_payload(run) | {"id": None}), what_happened(run), run.notes


def test_a_second_visitor_gets_the_first_ones_training_and_a_change_reuses_the_data(shared):
    first = Runner(shared=shared).run(preset("welcome"))
    assert Runner(shared=shared).run(preset("welcome")).training is first.training
    changed = Runner(shared=shared).run(preset("welcome", epochs=3))
    assert changed.data is first.data
    assert changed.training is not first.training


def test_no_result_depends_on_what_others_asked_for(shared):
    changes = [{}, {"eta": 0.5}, {"seed": 3}, {"models": ["pocket", "adaline"]}, {"degree": 2}, {"tie": "mistake"}]
    asked = [preset(name, **change) for name in ("welcome", "xor", "iris-overlap") for change in changes]
    with ThreadPoolExecutor(4) as visitors:
        together = list(visitors.map(lambda settings: shown(Runner(shared=shared), settings), asked * 2))
    assert together == [shown(Runner(), settings) for settings in asked] * 2


def test_nothing_of_an_upload_is_shared(shared):
    table = user_table(pd.DataFrame({"x": [1, 2, 3, 4], "y": list("aabb")}))
    runner, settings = Runner(table, shared=shared), Settings(**PLAIN)
    shown(runner, settings)
    shown(runner.with_test_file(table), settings)
    evaluate(runner, settings.change(folds=2))
    assert shared.size == 0


def test_a_pin_is_not_shared(shared):
    run = Runner(shared=shared).run(preset("welcome"))
    make_payload(run)
    pin, before = pin_run(Runner().run(preset("xor"))), shared.size
    make_payload(run, pin)
    assert shared.size == before > 0


@pytest.mark.parametrize("name", ["welcome", "four-classifiers"])
def test_what_is_shared_keeps_no_visitor_alive(shared, name):
    runner = Runner(shared=shared)
    shown(runner, PRESETS[name].settings)
    cache = weakref.ref(runner.cache)
    del runner
    gc.collect()
    assert cache() is None


def test_what_was_used_longest_ago_makes_room(shared):
    values = [shared.get(key, lambda: megabytes(24)) for key in range(4)]
    shared.touch(0)
    shared.get(4, lambda: megabytes(24))
    assert 96 * MEGABYTE < shared.size <= 100 * MEGABYTE
    assert shared.get(0, list) is values[0]
    assert shared.get(1, list) == []


def test_one_large_value_pushes_nothing_out(shared):
    small = shared.get("small", lambda: megabytes(1))
    assert len(shared.get("large", lambda: megabytes(100))) == 100 * MEGABYTE
    assert shared.get("small", list) is small
    assert shared.get("large", list) == []


def test_those_who_ask_at_once_wait_for_one_computation(shared):
    began, may_end = Event(), Event()

    def compute():
        began.set()
        assert may_end.wait(30)
        return ["first"]

    with ThreadPoolExecutor(2) as visitors:
        first = visitors.submit(shared.get, "key", compute)
        assert began.wait(30)
        second = visitors.submit(shared.get, "key", lambda: ["second"])
        may_end.set()
        assert second.result() is first.result()


def test_a_failure_is_not_remembered(shared):
    def fail():
        raise InputError("No.")

    with pytest.raises(InputError):
        shared.get("key", fail)
    assert shared.get("key", lambda: 1) == 1
