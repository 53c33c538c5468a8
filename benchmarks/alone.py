"""One visitor alone, as JSON. It uses only what commit 667a25a has too, so that it can run in a copy of that."""

import asyncio
import json
import sys
from random import Random

import psutil

from benchmarks import classroom
from benchmarks.visitor import visiting
from tests.browser.driving import serving

_CHANGES = 90


async def _busy_seconds_once_idle(server: psutil.Process) -> float:
    """With the workers' time."""
    before, now = -1.0, 0.0
    while now - before > 0.03:
        await asyncio.sleep(1)
        before, now = now, sum(sum(each.cpu_times()) for each in (server, *server.children(recursive=True)))
    return now


async def _server_time(address: str, server: psutil.Process, preset: str) -> list[float]:
    async with visiting(address) as visitor:
        await visitor.open(f"preset={preset}")
        random, before = Random(0), await _busy_seconds_once_idle(server)
        for _ in range(_CHANGES):
            await classroom._try_a_new_value(visitor, random)
        return [1000 * (await _busy_seconds_once_idle(server) - before) / _CHANGES]


def main(measure: str, name: str) -> None:
    with serving() as (address, process):
        if measure == "time":
            work = _server_time(address, psutil.Process(process.pid), name)
        elif measure == "preset":
            work = classroom._keep_changing(address, name, 30, 10)
        else:
            work = classroom._follow_lesson(address, name, 150, 2, classroom._try_a_round_value)
        print(json.dumps(asyncio.run(work)))


if __name__ == "__main__":
    main(*sys.argv[1:])
