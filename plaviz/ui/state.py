"""One visitor's settings, files and pinned run. The link is read once, and written on every rerun."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import streamlit as st

from plaviz.errors import InputError
from plaviz.experiment.result import Result
from plaviz.experiment.runner import Runner
from plaviz.experiment.sources import UserTable
from plaviz.experiment.training import Progress
from plaviz.figures.pin import Pin
from plaviz.links import read_link, write_link
from plaviz.presets import PRESETS
from plaviz.settings import Settings, names_in

TABLE_SETTINGS = (*names_in("reading", "problem"), "recipe")
_SECONDS_BEFORE_PROGRESS = 0.3


@dataclass
class Visit:
    preset: str
    settings: Settings
    messages: list[str] = field(default_factory=list)  # shown until the next change
    runner: Runner = field(default_factory=Runner)
    pin: Pin | None = None
    refused_file: UserTable | None = None
    _by_dataset: dict[str, Settings] = field(default_factory=dict)

    @property
    def link(self) -> dict[str, str]:
        return write_link(self.preset, self.settings)

    def write_link(self) -> None:
        if st.query_params.to_dict() != (link := self.link):
            st.query_params.from_dict(link)

    def use(self, settings: Settings) -> None:
        self._by_dataset[self.settings.dataset] = self.settings
        self.settings, self.messages, self.refused_file = settings, [], None

    def use_preset(self, name: str) -> None:
        self.preset = name
        self.use(PRESETS[name].settings)

    def change(self, **changes: Any) -> None:
        """A dataset that was open before comes back with its target, classes and recipe."""
        if earlier := self._by_dataset.get(changes.get("dataset", "")):
            changes |= {name: getattr(earlier, name) for name in TABLE_SETTINGS}
        self.attempt(lambda: self.use(self.settings.change(**changes)))

    def attempt(self, action: Callable[[], None]) -> None:
        """For widgets' callbacks, where an error would show as a traceback."""
        try:
            action()
        except InputError as error:
            self.messages = [str(error)]

    def result(self) -> Result:
        with ProgressBar() as progress:
            return self.runner.result(self.settings, progress)


class ProgressBar:
    """Appears only for long work. Each report also lets Streamlit end a run whose settings have changed."""

    def __enter__(self) -> Progress:
        self._place, self._due = st.empty(), monotonic() + _SECONDS_BEFORE_PROGRESS
        self._is_shown = False
        return self._report

    def _report(self, stage: str, share_done: float) -> None:
        if monotonic() >= self._due:
            self._place.progress(min(1.0, share_done), f"{stage}… Change a setting to abandon it.")
            self._due, self._is_shown = monotonic() + 0.1, True

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if self._is_shown and error_type in (None, InputError):
            self._place.empty()


def current() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = _open_link(st.query_params.to_dict())
    visit: Visit = st.session_state.visit
    return visit


def _open_link(parameters: Mapping[str, str]) -> Visit:
    """Settings can't know a table's columns and classes, so those values are tried on it one by one."""
    link, runner = read_link(parameters), Runner()
    complaints = list(link.complaints)
    suspects = [
        name
        for name in ("target", "threshold", "positive", "negative", "features", "recipe")
        if name in parameters
    ]
    if link.settings.dataset != "file" and suspects and _fault(runner, link.settings):
        kept = {name: value for name, value in parameters.items() if name not in suspects}
        with suppress(InputError):
            runner.problem(read_link(kept).settings)
            for group in (("target", "threshold"), ("positive", "negative"), ("features",), ("recipe",)):
                together = {name: parameters[name] for name in group if name in suspects}
                if not _fault(runner, read_link(kept | together).settings):
                    kept |= together
                    continue
                for name, value in together.items():
                    if fault := _fault(runner, read_link(kept | {name: value}).settings):
                        complaints.append(f"{name}: {fault}")
                    else:
                        kept[name] = value
            link = read_link(kept)
    messages = [f"Part of the link was left out. {complaint}" for complaint in complaints[:5]]
    return Visit(link.preset, link.settings, messages, runner)


def _fault(runner: Runner, settings: Settings) -> str | None:
    try:
        runner.problem(settings)
    except InputError as error:
        return str(error)
    return None
