"""Many visitors on one server, beside one visitor alone at an earlier commit."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from time import perf_counter

import numpy as np
import psutil

from benchmarks.ratios import Ratio, medians
from benchmarks.visitor import Visitor, visiting
from benchmarks.yardstick import COMMIT, alone, earlier_tree
from plaviz.lessons.lesson import shipped_lesson
from tests.browser.driving import ROOT, busy_seconds, serving, with_workers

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
        beside = f"one alone at {COMMIT}"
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


def one_change() -> Iterator[Ratio]:
    with earlier_tree() as earlier:
        now, then = medians(*(partial(alone, tree, "time", "welcome") for tree in (ROOT, earlier)), rounds=3)
    yield Ratio("A change on `welcome`: the server's time", now, f"at {COMMIT}", then, at_most=0.5)


def small_class() -> Iterator[Ratio]:
    """A lecturer has used the server before the class comes."""
    for preset in ("welcome", "credit-approval"):
        with earlier_tree() as earlier:
            yardstick = alone(earlier, "preset", preset)
        with serving() as (address, process):
            asyncio.run(_keep_changing(address, preset, _CLASS, 3))
            visits = (_keep_changing(address, preset, seed) for seed in range(_CLASS))
            load = asyncio.run(_under_load(psutil.Process(process.pid), visits))
        yield from load.ratios(f"{_CLASS} visitors on `{preset}`", yardstick, at_most=2)


def lecture_hall() -> Iterator[Ratio]:
    """Each hall meets a new server."""
    kinds = (("round values", _try_a_round_value, 10), ("no value twice", _try_a_new_value, 30))
    for lesson in _LESSONS:
        with earlier_tree() as earlier:
            yardstick = alone(earlier, "lesson", lesson)
        for name, change, at_most in kinds:
            with serving() as (address, process):
                visits = (_follow_lesson(address, lesson, k, _SECONDS_PER_SCENE, change) for k in range(_HALL))
                load = asyncio.run(_under_load(psutil.Process(process.pid), visits))
            yield from load.ratios(f"{_HALL} visitors in `{lesson}`, {name}", yardstick, at_most)
