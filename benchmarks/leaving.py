"""Careless links: how soon their work ends when they are left, and what they cost another visitor."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from statistics import median
from time import perf_counter

import psutil

from benchmarks.classroom import megabytes_of
from benchmarks.ratios import Ratio
from benchmarks.visitor import Visitor, visiting
from tests.browser.driving import SLOW_SOLVER, busiest_worker, serving, with_workers

_SLOW_EVALUATION = (
    "dataset=digit-shapes&multiclass=one-vs-rest&fit-intercept=false&svm-c=1000000&models=svm&epochs=1&folds=5"
    "&repeats=10"
)
_OWN_EVALUATION = "preset=credit-approval&folds=10&repeats=30"
_LARGEST_EVALUATION = "preset=credit-approval&folds=10&repeats=400"
_SECONDS_BEFORE_LEAVING = 4
_seeds = count(2_000)  # so that no result is shared


@asynccontextmanager
async def _waiting_for(address: str, query: str, page: str = "") -> AsyncIterator[Visitor]:
    async with visiting(address) as visitor:
        opening = asyncio.create_task(visitor.open(f"{query}&seed={next(_seeds)}", page))
        await asyncio.sleep(_SECONDS_BEFORE_LEAVING)
        if opening.done():  # a refusal is no fault here
            opening.exception()
        opening.cancel()
        yield visitor


async def _evaluate(address: str) -> float:
    async with visiting(address) as visitor:
        return await visitor.open(f"{_OWN_EVALUATION}&seed={next(_seeds)}", "evaluate")


async def _change(address: str) -> list[float]:
    async with visiting(address) as visitor:
        await visitor.open("preset=welcome")
        random = Random(next(_seeds))
        return [await visitor.change("eta", random.uniform(0.2, 0.9)) for _ in range(30)]


async def _leave_the_solver(address: str, server: psutil.Process) -> float:
    async with _waiting_for(address, SLOW_SOLVER) as visitor:
        assert visitor.is_waiting
        worker, left = busiest_worker(server), perf_counter()
    while worker.is_running():
        await asyncio.sleep(0.02)
    return perf_counter() - left


async def _measure(address: str, server: psutil.Process) -> list[Ratio]:
    await _evaluate(address)
    alone, change_alone, before = await _evaluate(address), await _change(address), with_workers(server, megabytes_of)
    endings = [await _leave_the_solver(address, server) for _ in range(8)]
    async with _waiting_for(address, _SLOW_EVALUATION, "evaluate"):
        pass
    beside, after = await _evaluate(address), with_workers(server, megabytes_of)
    async with (
        _waiting_for(address, _LARGEST_EVALUATION, "evaluate") as first,
        _waiting_for(address, SLOW_SOLVER) as second,
    ):
        assert first.is_waiting
        assert second.is_waiting
        change_beside = await _change(address)
    return [
        Ratio("A solver's end after its tab is closed: the longest of 8", max(endings), "allowed", 2, 1, "s"),
        Ratio("Memory after those 8", after, "before", before, 1.1, "MB"),
        Ratio("An evaluation right after the two abandoned links", beside, "alone", alone, 2),
        Ratio(
            "A change on `welcome` while both cores do long work",
            median(change_beside),
            "alone",
            median(change_alone),
            2,
        ),
    ]


def abandoned_links() -> Iterator[Ratio]:
    with serving() as (address, process):
        yield from asyncio.run(_measure(address, psutil.Process(process.pid)))
