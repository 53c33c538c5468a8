"""Thirty visitors beside one, as websocket clients that speak Streamlit's protocol."""

import asyncio
from collections.abc import Iterator
from random import Random
from time import perf_counter

import numpy as np
import psutil
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.ratios import Ratio
from tests.browser.driving import serving

_VISITORS, _SECONDS, _PAUSE = 30, 120, 4
_MOST_MEGABYTES = 600


class _Visitor:
    def __init__(self, socket: ClientConnection, preset: str) -> None:
        self._socket, self._link = socket, f"preset={preset}"
        self._widgets: dict[str, str] = {}
        self._cached: set[str] = set()

    async def rerun(self, **changes: float) -> float:
        """Milliseconds until the new picture has arrived. Any error on it ends the benchmark."""
        request = BackMsg()
        request.rerun_script.query_string = self._link
        request.rerun_script.cached_message_hashes.extend(self._cached)
        for name, value in changes.items():
            request.rerun_script.widget_states.widgets.add(id=self._widgets[name], double_value=value)
        start, waited = perf_counter(), None
        await self._socket.send(request.SerializeToString())
        while not (message := ForwardMsg.FromString(await self._socket.recv(decode=False))).HasField("script_finished"):
            if message.delta.new_element.bidi_component.component_name == "plaviz_player":
                waited = perf_counter() - start
            self._read(message)
        assert waited is not None
        assert message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
        assert all(f"{name}={value}" in self._link for name, value in changes.items()), self._link
        return 1000 * waited

    def _read(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        assert not element.HasField("exception"), element
        assert element.alert.format != Alert.ERROR, element
        if element.HasField("number_input"):
            self._widgets[element.number_input.id.rpartition("-")[2]] = element.number_input.id
        if message.HasField("page_info_changed"):
            self._link = message.page_info_changed.query_string
        if message.metadata.cacheable:
            self._cached.add(message.hash)


async def _visit(address: str, preset: str, seed: int, seconds: float) -> list[float]:
    """One change in every four seconds, at a random moment: of eta, or one time in three of the seed."""
    random, waits = Random(seed), []
    url = f"{address.replace('http', 'ws')}/_stcore/stream"
    async with connect(url, max_size=None, proxy=None, compression=None) as socket:
        visitor = _Visitor(socket, preset)
        await visitor.rerun()
        start = perf_counter() + _PAUSE  # once everyone has arrived
        for turn in range(int(seconds / _PAUSE)):
            await asyncio.sleep(start + (turn + random.random()) * _PAUSE - perf_counter())
            is_seed = (turn + seed) % 3 == 0
            change = {"seed": random.randrange(2_000, 10**6)} if is_seed else {"eta": random.uniform(0.2, 0.9)}
            waits.append(await visitor.rerun(**change))
    return waits


async def _lesson(address: str, preset: str, server: psutil.Process) -> tuple[list[float], list[float]]:
    """Every wait, and the server's memory in each second."""
    visits = asyncio.gather(*(_visit(address, preset, seed, _SECONDS) for seed in range(_VISITORS)))
    megabytes = []
    while not visits.done():
        megabytes.append(server.memory_info().rss / 1e6)
        await asyncio.sleep(1)
    return [wait for waits in visits.result() for wait in waits], megabytes


def _busy_seconds(server: psutil.Process) -> float:
    times = server.cpu_times()
    return times.user + times.system


def measure() -> Iterator[Ratio]:
    for preset in ("welcome", "credit-approval"):
        with serving() as (address, process):
            alone = asyncio.run(_visit(address, preset, _VISITORS, _SECONDS / 2))
            server = psutil.Process(process.pid)
            before = _busy_seconds(server)
            waits, megabytes = asyncio.run(_lesson(address, preset, server))
            busy = _busy_seconds(server) - before
        work, slow = f"{_VISITORS} visitors on `{preset}`", float(np.percentile(waits, 95))
        yield Ratio(f"{work}: 95th percentile", slow, "one visitor's median", float(np.median(alone)), at_most=3)
        yield Ratio(f"{work}: processor time", busy, "the lesson", len(megabytes), unit="s")
        yield Ratio(f"{work}: peak memory", max(megabytes), "allowed", _MOST_MEGABYTES, at_most=1, unit="MB")
        _, second, _, last = (part.mean() for part in np.array_split(megabytes, 4))
        yield Ratio(f"{work}: memory in the last quarter", last, "second quarter", second, at_most=1.05, unit="MB")
