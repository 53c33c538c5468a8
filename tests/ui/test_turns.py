from concurrent.futures import ThreadPoolExecutor, wait

from plaviz.ui.work.turns import Turns


def line_of(seconds, *works):
    turns = Turns(seconds)
    for work in works:
        turns.join(work)
    return turns


def test_long_work_waits_until_the_work_ahead_has_left():
    turns = line_of(600, "first", "second", "third")
    assert [turns.ahead_of(work) for work in ("first", "second", "third", "light")] == [0, 1, 2, 0]
    with ThreadPoolExecutor(2) as threads:
        second = threads.submit(turns.wait, "second")
        threads.submit(turns.wait, "light").result(30)
        assert wait([second], 0.1).not_done
        turns.leave("first")
        second.result(30)
    assert turns.ahead_of("third") == 1


def test_work_that_never_reports_loses_its_turn():
    turns = line_of(0.01, "stuck", "second")
    turns.wait("second")
    assert turns.ahead_of("stuck") == 1


def test_abandoned_work_stops_waiting():
    turns = line_of(600, "first", "second")
    with ThreadPoolExecutor(1) as threads:
        second = threads.submit(turns.wait, "second")
        turns.leave("second")
        assert second.result(30) is None
    assert turns.ahead_of("first") == 0


def test_joining_twice_takes_one_place():
    assert line_of(600, "first", "first", "second").ahead_of("second") == 1
