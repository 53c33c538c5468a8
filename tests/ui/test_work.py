"""Jobs in the real pool of workers, and what visitors share."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from plaviz import InputError
from plaviz.experiment.cache import Cache
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.learn.models import MODELS
from plaviz.ui.widgets.screens import ReadyScreen, ScreenRequest, make
from plaviz.ui.work import limits, pool, sharing
from plaviz.ui.work.job import Job, Stopped
from plaviz.ui.work.worker import configure_libraries, report
from tests.helpers import preset
from tests.ui.visiting import blocks, open_app, paste, press, send_events, visitor


def result(job, cache=None):
    assert job.ends_within(120)
    return job.attempt(cache).result()


def endless():
    """A job inside a call that Python can't interrupt, and its worker."""
    return begun(Job(lambda: (time.sleep(0.2), report(str(os.getpid()), 0.5), sum(range(10**13)))))


def begun(job):
    for _ in range(1200):
        if (status := job.progress()) and status[0]:
            return job, psutil.Process(int(status[0]))
        time.sleep(0.1)
    raise AssertionError("It never began.")


def test_small_work_is_done_on_the_spot_and_the_rest_in_a_worker():
    assert result(Job(os.getpid, is_small=True)) == os.getpid()
    assert result(Job(os.getpid)) != os.getpid()


def test_an_idle_core_takes_small_work_while_the_server_does_other_work(monkeypatch):
    def place():
        return result(Job.on_any_free_core(os.getpid, Cache()))

    def place_during_other_work():
        return result(Job.on_any_free_core(place, Cache()))

    monkeypatch.setattr(pool, "_CORES", 99)
    assert place() == os.getpid() != place_during_other_work()
    monkeypatch.setattr(pool, "_CORES", 1)
    assert place_during_other_work() == os.getpid()


def test_stages_come_back_attached_to_what_was_sent():
    runner, settings = Runner(UserTable("t.csv", b"x,y\n1,a\n2,a\n3,b\n4,b")), preset("xor", dataset="file")
    data = result(Job(partial(runner.prepared, settings), runner.cache), runner.cache)
    run = result(Job(partial(runner.run, settings), runner.cache), runner.cache)

    assert run.data is data is runner.prepared(settings)
    assert runner.run(settings).training is run.training
    assert run.models["pocket"] is MODELS["pocket"]


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("compare", "four-classifiers"),
        ("compare", "kernel-gamma"),
        ("compare", "digits"),
        ("steps", "xor"),
        ("evaluate", "iris-overlap"),
        ("limits", "iris-separable"),
        ("data", "credit-approval"),
    ],
)
def test_a_worker_makes_the_same_screen_as_the_server(page, name):
    configure_libraries()  # as in the server
    request, runner = ScreenRequest(page, preset(name), "map"), Runner()
    assert result(Job(partial(make, runner, request), runner.cache), runner.cache) == make(Runner(), request)
    assert make(runner, request) == make(Runner(), request)


def test_a_fault_in_the_input_comes_back_as_its_message():
    with pytest.raises(InputError, match="The file is empty"):
        result(Job(partial(Runner(UserTable("t.csv", b"")).run, preset("xor", dataset="file"))))


def test_work_ends_with_its_last_visitor():
    job, worker = endless()
    assert job.join()
    job.leave()
    assert not job.ends_within(1.5)
    job.leave()
    assert not psutil.wait_procs([worker], 60)[1]
    assert not job.join()
    with pytest.raises(Stopped, match="was stopped"):  # a script that still waits isn't told of a death
        result(job)


def test_a_worker_that_dies_gives_a_message_and_the_pool_goes_on():
    job, worker = endless()
    worker.send_signal(signal.SIGKILL)
    with pytest.raises(Stopped, match="broke off"):
        result(job)
    assert result(Job(lambda: "again")) == "again"


def test_the_pool_recovers_from_the_death_of_an_idle_worker():
    idle = psutil.Process(result(Job(os.getpid)))
    time.sleep(0.5)
    idle.kill()
    psutil.wait_procs([idle], 60)
    time.sleep(0.5)
    assert result(Job(lambda: "again")) == "again"


def test_an_error_of_our_own_is_not_passed_off_as_a_death():
    with pytest.raises(ZeroDivisionError):
        result(Job(lambda: 1 / 0))


def test_work_that_reports_ends_by_itself_and_keeps_its_worker():
    def reporting():
        while True:
            report(str(os.getpid()), 0.5)

    job, worker = begun(Job(reporting))
    job.leave()
    time.sleep(1.5)
    assert worker.cpu_percent(0.3) < 10


def test_a_worker_keeps_nothing_of_a_large_task():
    def resident():
        return psutil.Process().memory_info().rss

    content = bytes(range(256)) * 2**20
    pid, during, _ = result(Job(lambda: (os.getpid(), resident(), content[1:])))
    time.sleep(1)
    assert psutil.Process(pid).memory_info().rss < during - 0.8 * len(content)


def test_those_who_ask_at_once_wait_for_one_job_and_later_ones_get_its_screen():
    key, screen = object(), ReadyScreen(b"{}")

    def begin():
        time.sleep(0.2)
        return Job(lambda: screen)

    with ThreadPoolExecutor(5) as visitors:
        [job] = set(visitors.map(lambda _: sharing.job_for(key, begin), range(5)))
    sharing.keep(key, result(job))
    del job
    assert result(sharing.job_for(key, pytest.fail)) == screen


def test_one_large_screen_is_not_kept():
    sharing.keep(key := object(), ReadyScreen(bytes(sharing.MAX_SHARED_BYTES // 2)))
    assert result(sharing.job_for(key, lambda: Job(lambda: "made anew"))) == "made anew"


def test_a_second_visitor_gets_the_first_ones_screen_without_training():
    first = open_app(preset="iris-overlap", epochs="17")
    assert "training" in visitor(first).runner.cache.stages
    second = open_app(preset="iris-overlap", epochs="17")
    assert "training" not in visitor(second).runner.cache.stages
    assert blocks(second) == blocks(first)


def test_nothing_of_an_upload_or_a_pin_is_shared(monkeypatch):
    pinned, app = open_app(), open_app(dataset="file")
    monkeypatch.setattr(sharing, "job_for", pytest.fail)
    monkeypatch.setattr(sharing, "keep", pytest.fail)
    paste(app, "x,y\n" + "".join(f"{k * 7 % 13},{'ab'[k % 2]}\n" for k in range(12)))
    assert [bool(blocks(each)) for each in (press(pinned, "pin"), app)] == [True, True]


def test_the_map_gets_its_optimum_only_once_it_is_opened():
    def map_of(app):
        return next(block for block in blocks(app) if block["kind"] == "player")["replay"]["explainers"]["map"]

    app = open_app()
    assert map_of(app)["isPending"]
    assert map_of(send_events(app, ("view", {"view": "map"})))["optimum"]["errors"] == 3


def test_another_plot_and_a_slide_need_no_new_evaluation_even_of_a_shared_screen(monkeypatch):
    link = {"preset": "iris-overlap", "baselines": "", "seed": "4242"}
    open_app("evaluate", **link)
    monkeypatch.delattr("plaviz.screens.evaluate.evaluate")
    app = send_events(open_app("evaluate", **link), ("plot", "balanced-accuracy"))
    assert "balanced accuracy" in blocks(app)[1]["figure"]["layout"]["xaxis"]["title"]["text"]
    assert not press(app, "present").error


def test_work_is_ended_at_the_limit_of_time_and_the_message_names_it(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 1)
    job, worker = endless()
    with pytest.raises(Stopped, match=r"limit of 1 seconds of processor time.*PLAVIZ_TASK_SECONDS"):
        result(job)
    worker.wait(30)
    assert result(Job(lambda: time.sleep(1.5) or "Waiting doesn't count")) == "Waiting doesn't count"


def test_work_is_ended_at_the_limit_of_memory_and_the_message_names_it(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEGABYTES", 900)
    with pytest.raises(Stopped, match=r"limit of 900 MB of memory.*PLAVIZ_TASK_MEGABYTES"):
        result(Job(lambda: (b"x" * 2**30, time.sleep(60))))
    assert result(Job(lambda: 1 + 1)) == 2
