from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from plaviz.ui.work.request_queue import RequestQueue


def serve(queue):
    with queue.in_order():
        return "served"


def test_a_request_waits_until_the_one_ahead_has_ended():
    queue = RequestQueue(seconds=600)
    with ThreadPoolExecutor(1) as threads:
        with queue.in_order():
            second = threads.submit(serve, queue)
            assert wait([second], 0.1).not_done
        assert second.result(30) == "served"


def test_a_long_request_does_not_hold_up_the_next():
    queue = RequestQueue(seconds=0.01)
    with ThreadPoolExecutor(1) as threads, queue.in_order():
        assert threads.submit(serve, queue).result(30) == "served"


def test_a_request_can_make_way_before_it_ends():
    queue = RequestQueue(seconds=60)
    with ThreadPoolExecutor(1) as threads, queue.in_order():
        queue.let_the_next_begin()
        assert threads.submit(serve, queue).result(30) == "served"


def test_a_request_that_is_cut_short_makes_way():
    queue = RequestQueue(seconds=60)
    with pytest.raises(KeyboardInterrupt), queue.in_order():
        raise KeyboardInterrupt
    with ThreadPoolExecutor(1) as threads:
        assert threads.submit(serve, queue).result(30) == "served"
