"""One visitor's settings, files and pinned run. The link is read once, and written on every rerun."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import streamlit as st

from plaviz.errors import InputError, fault_in
from plaviz.experiment.result import Result
from plaviz.experiment.runner import Runner
from plaviz.experiment.sources import UserTable
from plaviz.experiment.training import Progress
from plaviz.figures.pin import Pin
from plaviz.links import read_link, write_link
from plaviz.presets import PRESETS
from plaviz.settings import Settings, names_in

TABLE_SETTINGS = (*names_in("reading", "problem"), "recipe")
_OWN_WORK = (*names_in("reading", "problem", "recipe"), "points", "test_size", "stratify")
_NAMES_FROM_THE_TABLE = ("target", "threshold", "positive", "negative", "features", "recipe")
_SECONDS_BEFORE_PROGRESS = 0.3


@dataclass
class Visit:
    preset: str
    settings: Settings
    messages: list[str] = field(default_factory=list)  # shown until the next change
    runner: Runner = field(default_factory=Runner)
    pin: Pin | None = None
    refused_file: UserTable | None = None
    only_retrains: bool = False  # the change that is about to be shown left the problem as it was
    _by_dataset: dict[str, Settings] = field(default_factory=dict)

    @property
    def link(self) -> dict[str, str]:
        return write_link(self.preset, self.settings)

    def write_link(self) -> None:
        if st.query_params.to_dict() != (link := self.link):
            st.query_params.from_dict(link)

    def use(self, settings: Settings) -> None:
        self._by_dataset[self.settings.dataset] = self.settings
        changed = set(settings.differences(self.settings))
        self.only_retrains = bool(changed) and changed <= set(names_in("training", "split"))
        self.settings, self.messages, self.refused_file = settings, [], None

    def use_preset(self, name: str) -> None:
        self.preset = name
        self.use(PRESETS[name].settings)

    def change(self, **changes: Any) -> None:
        """A dataset that was open before comes back with its target, classes and recipe."""
        if earlier := self._by_dataset.get(changes.get("dataset", "")):
            names = _OWN_WORK if earlier.dataset in ("file", "points") else TABLE_SETTINGS
            changes |= {name: getattr(earlier, name) for name in names}
        self.attempt(lambda: self.use(self.settings.change(**changes)))

    def attempt(self, action: Callable[[], None]) -> None:
        """For widgets' callbacks, where an error would show as a traceback."""
        if fault := fault_in(action):
            self.messages = [fault]

    def spinner(self) -> AbstractContextManager[None]:
        """For the stages that report no progress. Only a table of one's own makes them slow."""
        return st.spinner("Working on your table…") if self.settings.dataset == "file" else nullcontext()

    def result(self) -> Result:
        with self.spinner(), ProgressBar() as progress:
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
    """Settings can't know a table's columns and classes, so a link's values for them are tried on it."""
    runner, link = Runner(), read_link(parameters)
    complaints = list(link.complaints)

    def fault(tried: Mapping[str, str]) -> str | None:
        return fault_in(runner.problem, read_link(tried).settings)

    suspects = [name for name in _NAMES_FROM_THE_TABLE if name in parameters]
    kept = {name: value for name, value in parameters.items() if name not in suspects}
    if suspects and fault(parameters) and not fault(kept):
        while suspects:
            # Some values work only with the next one, such as two classes that have changed sides.
            runs = [{name: parameters[name] for name in suspects[:size]} for size in range(len(suspects), 0, -1)]
            taken = next((run for run in runs if not fault(kept | run)), {})
            if not taken:
                complaints.append(f"{suspects[0]}: {fault(kept | runs[-1])}")
            kept, suspects = kept | taken, suspects[max(1, len(taken)) :]
        link = read_link(kept)
    messages = [f"Part of the link was left out. {complaint}" for complaint in complaints[:5]]
    return Visit(link.preset, link.settings, messages, runner)
