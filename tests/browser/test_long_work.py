"""A solver that is left is ended, whatever it is doing. How soon is measured by `python -m benchmarks leaving`."""

import time
from itertools import count

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import SLOW_SOLVER, busiest_worker, busy_seconds, serving, settle, type_into

SEEDS = count()  # a run that another test let finish would be shared, and not solved again


@pytest.fixture(scope="module")
def server(browser):
    with serving() as (address, process):
        yield address, psutil.Process(process.pid)


def start_solving(page, address, server):
    page.goto(f"{address}/?{SLOW_SOLVER}&seed={next(SEEDS)}")
    expect(page.get_by_text("Solving…")).to_be_visible(timeout=90_000)
    return busiest_worker(server)


LEAVINGS = {
    "Stop": lambda page: page.get_by_role("button", name="Stop").click(),
    "a new setting": lambda page: type_into(page, "Examples", "50"),
    "a closed tab": lambda page: page.goto("about:blank"),
}


@pytest.mark.parametrize("leave", LEAVINGS)
def test_its_worker_ends(page, server, leave):
    worker = start_solving(page, *server)
    LEAVINGS[leave](page)
    for _ in range(300):
        if worker.is_running():
            page.wait_for_timeout(200)
    assert not worker.is_running()  # had it been left to finish its task, it would live on


@pytest.mark.parametrize(
    "link", ["/evaluate?dataset=blobs&gap=-2&size=40000&epochs=300&repeats=5", "/?dataset=crx&epochs=900000"]
)
def test_work_that_reports_its_progress_ends_when_its_visitor_leaves(page, server, link):
    address, process = server

    def is_busy():
        before = busy_seconds(process)
        time.sleep(1)
        return busy_seconds(process) - before > 0.1

    page.goto(address + link)
    expect(page.get_by_text("Change a setting to abandon it")).to_be_visible(timeout=90_000)
    assert is_busy()
    page.goto("about:blank")
    assert not all(is_busy() for _ in range(4))


def test_presenting_keeps_the_work_that_is_under_way(page, server):
    worker = start_solving(page, *server)
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.wait_for_timeout(2_000)
    assert worker.is_running()


def test_a_worker_that_dies_gives_a_plain_message_and_a_second_try(page, server):
    start_solving(page, *server).kill()
    expect(page.get_by_text("The work broke off")).to_be_visible()
    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_text("Solving…")).to_be_visible()
    type_into(page, "Examples", "50")
    settle(page)
    expect(page.locator(".panel .count")).to_contain_text("of 50 misclassified")


def test_no_worker_outlives_its_server(page):
    with serving() as (address, process):
        start_solving(page, address, server := psutil.Process(process.pid))
        workers = server.children(recursive=True)
        process.terminate()
        process.wait(30)
        assert [each for each in psutil.wait_procs(workers, 10)[1] if each.status() != psutil.STATUS_ZOMBIE] == []
