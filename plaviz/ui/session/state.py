"""One visitor: the screen that they are at, and what they have brought and made."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Timer
from typing import Any
from uuid import uuid4

import streamlit as st

from plaviz.experiment.cache import Attempt, Cache
from plaviz.experiment.run import Run, Runner
from plaviz.experiment.sources import UserTable
from plaviz.links import Link, read_link
from plaviz.player.pin import Pin
from plaviz.presets import PRESETS
from plaviz.screens.pictures import PICTURES
from plaviz.settings import Settings
from plaviz.ui.session.changes import is_read_anew, switch_dataset, views_after
from plaviz.ui.session.drafts import Drafts
from plaviz.ui.session.events import EventQueue
from plaviz.ui.session.fitting import Misfit, fit_to_table, note_on
from plaviz.ui.session.memory import register
from plaviz.ui.session.outbox import Outbox
from plaviz.ui.session.teaching import Teaching
from plaviz.ui.work.estimate import is_small_stage
from plaviz.ui.work.jobs import Jobs
from plaviz.ui.work.worker import report, return_memory
from plaviz.view import View


@dataclass(frozen=True)
class EarlierWork:
    """A table that worked, kept while the one that replaced it doesn't, or is only a scene's."""

    file: UserTable
    test_file: UserTable | None
    settings: Settings


@dataclass(eq=False)
class Visitor:
    link: Link
    page: str = ""  # none until the browser has said where it is
    views: dict[str, View] = field(default_factory=dict)  # by page
    screen: int = 0  # counts the changes of page, settings and files, so that the browser can tell an old screen
    id: str = field(default_factory=lambda: uuid4().hex)
    runner: Runner = field(default_factory=Runner)
    events: EventQueue = field(default_factory=EventQueue)
    jobs: Jobs = field(default_factory=Jobs)
    outbox: Outbox = field(default_factory=Outbox)
    history_entries: dict[str, Any] = field(
        default_factory=dict
    )  # by entry of the browser's history, where its event led
    messages: list[str] = field(default_factory=list)  # shown until the next change
    refusals: dict[str, str] = field(default_factory=dict)  # likewise, by the file box that they stand beside
    drafts: Drafts = field(default_factory=Drafts)
    by_dataset: dict[str, Settings] = field(default_factory=dict)  # the last used, last
    pin: Pin | None = None
    teaching: Teaching = field(default_factory=Teaching)
    is_asking: bool = False  # a screen opens with its outcome hidden
    is_revealed: bool = False  # this one's outcome, and its scene's answer
    is_presenting: bool = False
    new_rows: dict[str, UserTable] = field(default_factory=dict)  # by dataset
    earlier_work: EarlierWork | None = None
    scene_tables: list[UserTable] = field(default_factory=list)  # those that the visitor's own lesson names
    _forgetting: Timer | None = None

    @property
    def settings(self) -> Settings:
        return self.link.settings

    @property
    def is_secret(self) -> bool:
        """Whether the outcome is hidden, because the class is being asked."""
        scene = self.teaching.current
        return (self.is_asking or bool(scene and scene.asks)) and not self.is_revealed

    @property
    def view(self) -> View:
        return self.views.get(self.page, View())

    @view.setter
    def view(self, view: View) -> None:
        self.views[self.page] = view

    @property
    def left_the_scene_for(self) -> str | None:
        scene = self.teaching.current
        if scene and scene.page != self.page:
            return "another page"
        if scene and scene.settings.dataset != self.settings.dataset:
            return "other data"
        if (
            scene
            and self.runner.file
            and not all(each.among([self.runner.file, self.runner.test_file]) for each in scene.tables)
        ):
            return "another table"
        return None

    @property
    def has_a_question(self) -> bool:
        """Whether the scene has a question of its own, which replaces the page's usual one."""
        scene = self.teaching.current
        return bool(scene and scene.question) and not self.left_the_scene_for

    @property
    def shows_words_alone(self) -> bool:
        scene = self.teaching.current
        return bool(scene and not scene.link and (self.page, self.settings) == (scene.page, scene.settings))

    @property
    def has_files(self) -> bool:
        return bool(self.runner.file or self.new_rows or self.earlier_work or self.scene_tables)

    @property
    def lacks_a_table(self) -> bool:
        return self.settings.dataset == "file" and self.runner.file is None

    @property
    def has_a_screen(self) -> bool:
        """Only a page with a screen can be presented, exported, or made a scene. Lessons has none."""
        return self.page in PICTURES

    @property
    def shows_a_slide(self) -> bool:
        return self.is_presenting and self.has_a_screen and not self.lacks_a_table

    def toggle_presenting(self) -> None:
        self.is_presenting = not self.is_presenting

    def use(self, settings: Settings, preset: str | None = None, is_from_elsewhere: bool = False) -> None:
        """Take these settings. They are fitted to the table if that is read anew, or if they come from elsewhere."""
        left, misfits = self.settings, list[Misfit]()
        if is_from_elsewhere or is_read_anew(left, settings):
            self.jobs.abandon()
            settings, misfits = fit_to_table(self.runner, settings)
        self.by_dataset.pop(left.dataset, None)
        self.by_dataset[left.dataset] = left
        if settings != left:
            self.jobs.abandon()
            self.views = views_after(self.views, left, settings)
            self.screen += 1
        if settings.dataset != left.dataset:
            self.events.handlers.clear()  # they may be about the last one's columns
        self.link = Link(preset or self.link.preset, settings)
        self.messages, self.refusals = note_on(misfits), {}

    def use_preset(self, name: str) -> None:
        self.use(PRESETS[name].settings, name)
        self.views["compare"] = View(picture=PRESETS[name].picture)
        self.screen += 1

    def change(self, **changes: Any) -> None:
        self.use(self.settings.change(**changes))

    def change_dataset(self, name: str) -> None:
        self.use(switch_dataset(self.settings, name, list(self.by_dataset.values())))

    def go_to(self, page: str) -> None:
        if page != self.page:
            self.jobs.abandon()
            self.page, self.screen = page, self.screen + 1

    def run(self) -> Run:
        return self.runner.run(self.settings, report)

    def compute_stage(self, cache: Cache, stage: str, inputs: Hashable, work: Callable[[], Any]) -> Attempt[Any]:
        """Every stage that a page asks of a runner comes through here, to go to a worker unless it is small."""
        if is_small_stage(inputs, self.settings):
            return Attempt.at(work)
        return self.jobs.compute_stage(cache, stage, inputs, work)

    def stop_work(self) -> None:
        self.jobs.stop()
        self.outbox.abandon()

    def use_files(self, runner: Runner) -> None:
        self.jobs.abandon()
        self.events.handlers.clear()
        self.runner.cache.clear()  # a finished script may still hold that runner
        self.runner, self.screen = runner, self.screen + 1
        if self.settings.dataset == "file":
            self.views = {page: view.on_another_run(has_the_same_axes=False) for page, view in self.views.items()}
        return_memory()

    def forget_files(self) -> None:
        self.outbox.abandon()
        self.earlier_work, self.scene_tables, self.drafts, self.outbox = None, [], Drafts(), Outbox()
        self.new_rows = {}
        self.use_files(Runner())

    def uploaded(self) -> list[object]:
        """The files, and what has been computed from them."""
        runner = self.runner
        computed = runner.cache.values() if runner.file or self.new_rows else []
        return [
            runner.file,
            runner.test_file,
            *self.new_rows.values(),
            self.earlier_work,
            *self.scene_tables,
            *computed,
        ]

    def come_back(self) -> None:
        if self._forgetting:
            self._forgetting.cancel()

    def leave(self) -> None:
        """The connection is gone. The files wait for as long as Streamlit lets a visitor reconnect."""
        self.jobs.abandon()
        self.outbox.abandon()
        self.runner.cache.clear()
        if self.has_files:
            self._forgetting = Timer(st.get_option("server.disconnectedSessionTTL"), self._expire_session)
            self._forgetting.daemon = True
            self._forgetting.start()
            return_memory()

    def _expire_session(self) -> None:
        """Should the browser still come back, it asks to be restored, and brings its files."""
        self.forget_files()
        self.id, self.events, self.page = uuid4().hex, EventQueue(), ""


@st.cache_resource(scope="session", on_release=Visitor.leave, show_spinner=False)
def _while_connected(_visitor: Visitor) -> Visitor:
    _visitor.come_back()
    return _visitor


def new_visitor() -> Visitor:
    visitor = Visitor(read_link({}))
    register(visitor)
    return visitor


def current() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state.visitor = new_visitor()
    _while_connected(st.session_state.visitor)
    return st.session_state.visitor
