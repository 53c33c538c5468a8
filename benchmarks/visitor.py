"""A visitor without a browser: a websocket client that speaks Streamlit's protocol."""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter
from typing import Any

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from plaviz.links import link_parameters, read_link

_KEY = re.compile(r'"key":"([^"]*)"')


class Visitor:
    """Each action returns the milliseconds that it took. Any error on the page ends the benchmark."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._page = socket, ""
        self._session_id, self._events = "", 0
        self._answer: dict[str, Any] = {}
        self._cached: dict[str, ForwardMsg] = {}
        self.on_page: set[str] = set()  # the controls' keys
        self.is_waiting = False  # a progress bar is shown

    @property
    def identity(self) -> dict[str, Any]:
        """What a request for a preview says of its sender."""
        return {name: self._answer[name] for name in ("visitor", "screen")}

    async def open(self, query: str, page: str = "") -> float:
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = query, page
        waited = await self._rerun(request)
        if not self._answer:  # a page that isn't plaviz's
            return waited
        place = {"page": page or "compare", "query": query, "view": "", "lesson": None, "scene": 0}
        return waited + await self._send_event("restore", {"place": place})

    async def change(self, name: str, value: float) -> float:
        waited = await self._send_event(name, {"typed": str(value)})
        link = read_link(link_parameters(f"?{self._answer['place']['query']}"))
        assert getattr(link.settings, name) == value, self._answer
        return waited

    async def click(self, key: str) -> float:
        return await self._send_event(key, "")

    async def open_scene(self, index: int) -> float:
        return await self._send_event("scene", {"scene": index})

    async def _send_event(self, control: str, value: object) -> float:
        self._events += 1
        report = {
            "to": self._answer["visitor"],
            "events": [{"number": self._events, "control": control, "value": value}],
        }
        request = BackMsg()
        request.rerun_script.page_script_hash = self._page
        request.rerun_script.widget_states.widgets.add(id=self._session_id, json_value=json.dumps({"report": report}))
        waited = await self._rerun(request)
        assert self._answer["answered"] == self._events, self._answer
        return waited

    async def _rerun(self, request: BackMsg) -> float:
        """The wait ends when the player has arrived, or else the whole page."""
        request.rerun_script.cached_message_hashes.extend(self._cached)
        start, end, self.on_page = perf_counter(), None, set()
        await self._socket.send(request.SerializeToString())
        while not _ends_the_page(message := await self._receive()):
            if message.delta.new_element.bidi_component.id.endswith(("-screen", "-slide")):
                end = perf_counter()
            self._read(message)
            if self._answer and "place" not in self._answer:  # the server waits for a restore request
                self._answer["place"] = None
                return 1000 * (perf_counter() - start)
        assert message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
        self.is_waiting = False
        return 1000 * ((end or perf_counter()) - start)

    async def _receive(self) -> ForwardMsg:
        message = ForwardMsg.FromString(await self._socket.recv(decode=False))
        if message.metadata.cacheable:
            self._cached[message.hash] = self._cached.get(message.hash) or _without_data(message)
        return self._cached[message.ref_hash] if message.ref_hash else message

    def _read(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        assert not element.HasField("exception"), element
        assert element.alert.format != Alert.ERROR, element
        self.is_waiting |= element.HasField("progress")
        component = element.bidi_component
        if component.component_name == "plaviz_session":
            self._session_id = component.id
        elif component.id.endswith("-answer"):
            self._answer = json.loads(component.bytes)
        elif component.component_name == "plaviz_control":
            self.on_page.update(_KEY.findall(component.bytes.decode()))
        if message.HasField("navigation"):
            self._page = message.navigation.page_script_hash


def _ends_the_page(message: ForwardMsg) -> bool:
    return message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


def _without_data(message: ForwardMsg) -> ForwardMsg:
    """What is needed to recognize a component again, since a hall of visitors shares this process's memory."""
    kept, component = ForwardMsg(), message.delta.new_element.bidi_component
    kept.delta.new_element.bidi_component.id = component.id
    kept.delta.new_element.bidi_component.component_name = component.component_name
    if component.component_name in ("plaviz_message", "plaviz_control"):
        kept.delta.new_element.bidi_component.bytes = component.bytes
    return kept


@asynccontextmanager
async def visiting(address: str) -> AsyncIterator[Visitor]:
    url = f"{address.replace('http', 'ws')}/_stcore/stream"
    async with connect(
        url, max_size=None, proxy=None, compression=None, open_timeout=None, ping_timeout=None
    ) as socket:
        yield Visitor(socket)
