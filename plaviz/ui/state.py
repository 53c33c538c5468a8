"""One visitor. The settings are those of the address; all else here is what an address can't hold."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from threading import Timer
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from plaviz.errors import InputError
from plaviz.experiment.cache import SharedCache
from plaviz.experiment.run import Run, Runner
from plaviz.experiment.sources import UserTable
from plaviz.links import POSITION_KEYS, Link, write_link
from plaviz.player.pin import Pin
from plaviz.presets import PRESETS
from plaviz.settings import Settings
from plaviz.ui.changes import open_link, switch_dataset
from plaviz.ui.inputs import Inputs
from plaviz.ui.memory import register, return_memory
from plaviz.ui.teaching import Teaching
from plaviz.ui.work import wait_for

MAX_LINK_CHARACTERS = 60_000  # the server refuses a request past 65,000, headers included
_TOO_LONG = "too-long"

_SHARED_RUNS = SharedCache(most_bytes=200 * 2**20)

Address = dict[str, str]


def _runner_without_files() -> Runner:
    return Runner(shared=_SHARED_RUNS)


@dataclass(frozen=True)
class EarlierWork:
    """A table that worked, kept while the one that replaced it doesn't."""

    file: UserTable
    test_file: UserTable | None
    settings: Settings


@dataclass(eq=False)
class Visitor:
    address: Address
    link: Link  # the address, read
    runner: Runner = field(default_factory=_runner_without_files)
    inputs: Inputs = field(default_factory=Inputs)
    messages: list[str] = field(default_factory=list)  # shown until the next change
    refusals: dict[str, str] = field(default_factory=dict)  # likewise, by the file box that they stand beside
    drafts: dict[str, Any] = field(default_factory=dict)  # what was chosen or typed on a page, other than settings
    pin: Pin | None = None
    teaching: Teaching = field(default_factory=Teaching)
    destination: tuple[str, Address] | None = None  # a page and its query, to go to before anything is drawn
    is_asking: bool = False  # the outcome is hidden
    is_presenting: bool = False
    new_rows: UserTable | None = None
    earlier_work: EarlierWork | None = None
    _by_dataset: dict[str, Settings] = field(default_factory=dict)  # the last used, last
    _too_long: dict[str, Link] = field(default_factory=dict)
    _forgetting: Timer | None = None
    _came_without_query: bool = True

    @property
    def settings(self) -> Settings:
        return self.link.settings

    @property
    def has_link(self) -> bool:
        return _TOO_LONG not in self.address

    def answer_request(self) -> None:
        """A widget changes the address that was last written, which the request's own may lag behind.

        A request that no widget caused comes from Back or Forward, or from a page's link, which has no query.
        """
        query, before = st.query_params.to_dict(), self.address
        requested = _without_position(query)
        self.inputs.collect(browser_is_up_to_date=requested == self.address)
        if self._came_without_query:  # the browser names the preset itself, which adds no step to its history
            requested, self._came_without_query = requested or self.address, False
        if requested and not self.inputs.actions:
            if requested != self.address:
                self.follow(query)
            return
        while self.inputs.actions:
            self._do_next_action()
        if not (self.destination or requested == before == self.address):
            st.query_params.from_dict(self.address)

    def _do_next_action(self) -> None:
        action = self.inputs.actions.popleft()
        try:
            action()
        except InputError as error:
            self.messages = [str(error)]
        except BaseException as ending:
            if not isinstance(ending, Exception):  # Streamlit cut the script short, so the next one does it again
                self.inputs.actions.appendleft(action)
            raise

    def follow(self, query: Address) -> None:
        address = _without_position(query) or self.address
        self.drafts["step"] = {"step": int(step) if (step := query.get("step", "")[:9]).isdecimal() else 1}
        if _TOO_LONG not in address:
            link = open_link(address, self.runner)
            self._arrive_at(address, link)
            self.messages = [f"Part of the link was left out. {complaint}" for complaint in link.complaints[:5]]
        elif address[_TOO_LONG] in self._too_long:
            self._arrive_at(address, self._too_long[address[_TOO_LONG]])
        else:
            self.messages = ["Those settings were too long for a link. Open their settings file, under Export."]

    def go_to(self, page: str, query: Address) -> None:
        self.follow(query)
        self.destination = page, query

    def use(self, settings: Settings, preset: str | None = None) -> None:
        link = Link(preset or self.link.preset, settings)
        address = write_link(link.preset, settings)
        if len(query := urlencode(address)) > MAX_LINK_CHARACTERS:
            address = {_TOO_LONG: sha256(query.encode()).hexdigest()[:12]}
            self._too_long[address[_TOO_LONG]] = link
        self._arrive_at(address, link)

    def use_preset(self, name: str) -> None:
        self.use(PRESETS[name].settings, name)

    def change(self, **changes: Any) -> None:
        self.use(self.settings.change(**changes))

    def change_dataset(self, name: str) -> None:
        self.use(switch_dataset(self.settings, name, list(self._by_dataset.values())))

    def _arrive_at(self, address: Address, link: Link) -> None:
        left = self.settings
        self._by_dataset.pop(left.dataset, None)
        self._by_dataset[left.dataset] = left
        if link.settings.dataset != left.dataset:
            self.new_rows = None
        self.address, self.link, self.messages, self._came_without_query = address, link, [], False
        self.refusals.clear()

    def draft(self, name: str) -> Callable[[Any], None]:
        return lambda value: self.drafts.update({name: value})

    def run(self, models: list[str] | None = None) -> Run:
        """With `models`, for a page that is about those whichever Compare shows."""
        runner, settings = self.runner, self.settings.change(models=models) if models else self.settings
        return wait_for(lambda progress: runner.run(settings, progress))

    def use_files(self, runner: Runner) -> None:
        self.runner.cache.clear()  # a finished script may still hold that runner
        self.runner, self.new_rows = runner, None
        self.drafts.pop("web page", None)  # a lesson's, which has the earlier files' runs in it
        return_memory()

    def uploaded(self) -> list[object]:
        """The files, and what has been computed from them."""
        runner = self.runner
        computed = runner.cache.values() if runner.file or self.new_rows else []
        return [runner.file, runner.test_file, self.new_rows, self.earlier_work, *computed]

    def come_back(self) -> None:
        if self._forgetting:
            self._forgetting.cancel()

    def leave(self) -> None:
        """The connection is gone. The files wait for as long as Streamlit lets a visitor reconnect."""
        if self.runner.file or self.new_rows:
            self._forgetting = Timer(st.get_option("server.disconnectedSessionTTL"), self._forget_files)
            self._forgetting.daemon = True
            self._forgetting.start()
        self.runner.cache.clear()
        if self.runner.file:
            return_memory()

    def _forget_files(self) -> None:
        self.earlier_work, self.drafts, self.inputs = None, {}, Inputs()
        self.use_files(_runner_without_files())


def _without_position(query: Address) -> Address:
    return {key: value for key, value in query.items() if key not in POSITION_KEYS}


@st.cache_resource(scope="session", on_release=Visitor.leave, show_spinner=False)
def _while_connected(_visitor: Visitor) -> Visitor:
    _visitor.come_back()
    return _visitor


def current() -> Visitor:
    if "visitor" not in st.session_state:
        link = open_link({}, Runner())
        visitor = Visitor(write_link(link.preset, link.settings), link)
        if address := st.session_state.first_address:
            visitor.follow(address)
        st.session_state.visitor = visitor
        register(visitor)
    _while_connected(st.session_state.visitor)
    return st.session_state.visitor
