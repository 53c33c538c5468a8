"""Many visitors on one server, beside one visitor alone."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from statistics import median
from time import perf_counter

import numpy as np
import psutil

from benchmarks.ratios import Ratio
from benchmarks.visitor import Visitor, visiting
from plaviz.lessons.lesson import shipped_lesson
from tests.browser.driving import busy_seconds, serving, with_workers

_CLASS, _CHANGES, _SECONDS_PER_CHANGE = 30, 30, 4
_HALL, _SECONDS_PER_SCENE = 150, 30
_LESSONS = ("losses", "perceptron")  # with one scene on Evaluate, and with two larger ones
_MAX_MEGABYTES = 1_500
_ROUND_VALUES = {"eta": (0.001, 0.002, 0.005, 0.02, 0.05, 0.2, 0.25, 0.3, 0.5, 0.75), "seed": range(11, 21)}

_Change = Callable[[Visitor, Random], Awaitable[float]]


@dataclass(frozen=True)
class _Load:
    waits: list[float]
    megabytes: list[float]  # in each second
    busy_seconds: float

    def ratios(self, work: str, alone: float, at_most: float) -> Iterator[Ratio]:
        beside = "one alone"
        yield Ratio(f"{work}: 95th percentile", float(np.percentile(self.waits, 95)), beside, alone, at_most)
        yield Ratio(f"{work}: median", float(np.median(self.waits)), beside, alone)
        yield Ratio(f"{work}: longest", max(self.waits), beside, alone)
        yield Ratio(f"{work}: processor time", self.busy_seconds, "time passed", len(self.megabytes), unit="s")
        yield Ratio(f"{work}: peak memory", max(self.megabytes), "allowed", _MAX_MEGABYTES, at_most=1, unit="MB")
        *_, third, last = (part.mean() for part in np.array_split(self.megabytes, 4))
        yield Ratio(f"{work}: memory in the last quarter", last, "the third", third, at_most=1.1, unit="MB")


def megabytes_of(process: psutil.Process) -> float:
    """Linux's proportional set size, so that what the workers share adds up to its size once."""
    return process.memory_full_info().pss / 1e6


async def _under_load(server: psutil.Process, visits: Iterable[Awaitable[list[float]]]) -> _Load:
    before, everyone, megabytes = busy_seconds(server), asyncio.gather(*visits), []
    while not everyone.done():
        megabytes.append(with_workers(server, megabytes_of))
        await asyncio.sleep(1)
    waits = [wait for waits in everyone.result() for wait in waits]
    return _Load(waits, megabytes, busy_seconds(server) - before)


async def _try_a_new_value(visitor: Visitor, random: Random) -> float:
    """Of η or, one time in three, of the seed. Nobody else has that value, so the run can't be shared."""
    if _setting_to_change(visitor, random) == "eta":
        return await visitor.change("eta", random.uniform(0.2, 0.9))
    return await visitor.change("seed", random.randrange(2_000, 10**6))


async def _try_a_round_value(visitor: Visitor, random: Random) -> float:
    name = _setting_to_change(visitor, random)
    return await visitor.change(name, random.choice(_ROUND_VALUES[name]))


def _setting_to_change(visitor: Visitor, random: Random) -> str:
    return "eta" if "eta" in visitor.on_page and ("seed" not in visitor.on_page or random.random() < 2 / 3) else "seed"


async def _keep_changing(address: str, preset: str, seed: int, changes: int = _CHANGES) -> list[float]:
    random, waits = Random(seed), []
    async with visiting(address) as visitor:
        await visitor.open(f"preset={preset}")
        start = perf_counter() + _SECONDS_PER_CHANGE  # once everyone has arrived
        for turn in range(changes):
            await asyncio.sleep(start + (turn + random.random()) * _SECONDS_PER_CHANGE - perf_counter())
            waits.append(await _try_a_new_value(visitor, random))
    return waits


async def _follow_lesson(
    address: str, lesson: str, seed: int, seconds_per_scene: float, change: _Change
) -> list[float]:
    """Each visitor keeps the pace from a moment of their own, and makes a change at a random one in each scene."""
    random, waits = Random(seed), []
    await asyncio.sleep(random.random() * seconds_per_scene)
    async with visiting(address) as visitor:
        await visitor.open("", page="lessons")
        start = perf_counter()
        for index in range(len(shipped_lesson(lesson).scenes)):
            await asyncio.sleep(start + index * seconds_per_scene - perf_counter())
            waits.append(await (visitor.open_scene(index) if index else visitor.click(f"start {lesson}")))
            await asyncio.sleep(start + (index + random.random()) * seconds_per_scene - perf_counter())
            if visitor.on_page & {"eta", "seed"}:
                waits.append(await change(visitor, random))
    return waits


def small_class() -> Iterator[Ratio]:
    """A lecturer has used the server before the class comes."""
    for preset in ("welcome", "credit-approval"):
        with serving() as (address, process):
            alone = median(asyncio.run(_keep_changing(address, preset, _CLASS, 10)))
            visits = (_keep_changing(address, preset, seed) for seed in range(_CLASS))
            load = asyncio.run(_under_load(psutil.Process(process.pid), visits))
        yield from load.ratios(f"{_CLASS} visitors on `{preset}`", alone, at_most=4)


def _hall(lesson: str, visitors: int, change: _Change, seconds_per_scene: float = _SECONDS_PER_SCENE) -> _Load:
    """Each hall meets a new server."""
    with serving() as (address, process):
        visits = (_follow_lesson(address, lesson, k, seconds_per_scene, change) for k in range(visitors))
        return asyncio.run(_under_load(psutil.Process(process.pid), visits))


def lecture_hall() -> Iterator[Ratio]:
    for lesson in _LESSONS:
        alone = median(_hall(lesson, 1, _try_a_round_value, 2).waits)
        for name, change, at_most in (
            ("round values", _try_a_round_value, 15),
            ("no value twice", _try_a_new_value, 45),
        ):
            yield from _hall(lesson, _HALL, change).ratios(f"{_HALL} visitors in `{lesson}`, {name}", alone, at_most)


def overload() -> Iterator[Ratio]:
    """Twice the hall, with no value twice."""
    usual, twice = (_hall("perceptron", visitors, _try_a_new_value) for visitors in (_HALL, 2 * _HALL))
    for name, share in (("median", 50), ("95th percentile", 95), ("longest", 100)):
        more, fewer = (float(np.percentile(load.waits, share)) for load in (twice, usual))
        yield Ratio(f"{2 * _HALL} visitors in `perceptron`: {name}", more, f"{_HALL} visitors", fewer)
