"""A table of your own: how it was read, with each decision open to overruling, and the files that can replace it."""

from contextlib import suppress
from functools import partial
from typing import Any, get_args

import streamlit as st

from plaviz.data.columns import kind_of
from plaviz.data.reader import ALONE, WITH, Choice, Kind, Reading, UnusableParts, files_in, first_lines_by_encoding
from plaviz.errors import InputError, fault_in
from plaviz.screens import narration, table_summary
from plaviz.settings import option_title
from plaviz.ui.data.column_choices import for_one
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import text, uploads
from plaviz.ui.widgets.controls import button, closed_group, select
from plaviz.ui.widgets.screens import show_blocks
from plaviz.ui.widgets.setting_controls import control

MAX_WARNINGS = 10


def show(visitor: Visitor) -> None:
    if visitor.settings.dataset != "file":
        return
    source, parts = None, None
    try:
        source = visitor.runner.source(visitor.settings)
    except InputError as error:  # the page says what is wrong
        parts = error.choice if isinstance(error, UnusableParts) else None
    reading = source.reading if source else None
    if parts := reading.parts if reading else parts:
        _parts(visitor, parts)
    with st.expander("Another table, a file of classes or a test file"):
        uploads.table_boxes(visitor)
        uploads.test_file_box(visitor)
        uploads.classes_box(visitor)
    if source is None or len(source.table.columns) < 2:
        st.session_state["reading"] = True  # opens the group that can mend it
    with closed_group(st.expander, "Change how the table is read", "reading") as group:
        if group.open:
            _reading_controls(visitor, reading)
            if source:
                show_blocks("as_read", table_summary.grid(table_summary.first_rows(source.table).head(4)))
    with st.container():
        if source and reading:
            st.caption(text.literal(narration.how_it_was_read(reading)))
            for warning in source.warnings[:MAX_WARNINGS]:
                text.warning(warning)
        if reading is None or (reading.encoding and not reading.encoding.startswith("utf")):
            _encodings(visitor, reading)


def _parts(visitor: Visitor, parts: Choice) -> None:
    def take_classes(name: str) -> None:
        visitor.change(sheet=f"{parts.features}{WITH}{name}" if name else f"{parts.features}{ALONE}")

    others = ["", *(name for name in parts.names if name != parts.features)]
    with st.container(horizontal=True):
        select(
            visitor,
            "sheet",
            parts.names,
            parts.features,
            lambda name: visitor.change(sheet=name),
            label="Sheet or part with the features",
            width=260,
        )
        look: dict[str, Any] = {"label": "Sheet or part with the classes", "title_of": lambda name: name or "The same"}
        select(visitor, "classes_part", others, parts.classes or "", take_classes, width=260, **look)


def _encodings(visitor: Visitor, reading: Reading | None) -> None:
    """The detector can't be sure, but the user can see which is right."""
    file, samples = visitor.runner.file, dict[str, str]()
    with suppress(InputError):
        if file and (reading or "encoding" in (fault_in(visitor.runner.own_source, visitor.settings) or "")):
            assert isinstance(file.content, bytes)
            samples = visitor.runner.cache.call(first_lines_by_encoding, files_in(file.content)[0])
    if len(samples) > 1:
        for place, (name, sample) in zip(st.columns(len(samples), border=True), samples.items(), strict=True):
            with place:
                st.text(sample)
                is_used = reading is not None and reading.encoding == name
                button(
                    visitor, f"Read as {name}", partial(visitor.change, encoding=name), is_step=True, disabled=is_used
                )


def _target_kind(visitor: Visitor) -> None:
    settings, target = visitor.settings, visitor.runner.target(visitor.settings)

    def choose(kind: Kind) -> None:
        visitor.use(for_one(visitor.runner, visitor.settings, target, "kind", kind).change(threshold=None))

    kind = kind_of(visitor.runner.source(settings).table[target])
    explanation = "In a number column, a word is read as a missing label."
    look = {"label": "Target's kind", "title_of": str.capitalize, "help": explanation}
    select(visitor, "target_kind", get_args(Kind), kind, choose, **look)


def _reading_controls(visitor: Visitor, reading: Reading | None) -> None:
    decided = {}
    if reading:
        decided = {
            "separator": reading.separator,
            "header": "yes" if reading.header else "no",
            "decimal": reading.decimal,
        }
    places = [*st.columns(3), *st.columns(4)]
    for place, name in zip(places, ("separator", "header", "decimal"), strict=False):
        found = decided.get(name) if getattr(visitor.settings, name) == "auto" else None
        titles = {"auto": f"Auto: {found}" if found else "Automatic"}
        with place:
            control(
                visitor,
                name,
                title_of=lambda option, own=titles: own.get(option, option_title("separator", option)),
            )
    with places[3]:
        control(visitor, "missing")
    with places[4]:
        control(visitor, "skip_lines", placeholder=f"Auto: {reading.skip_lines}" if reading else "Auto")
    with places[5]:
        if visitor.settings.sheet and not (reading and reading.parts):
            control(visitor, "sheet", "sheet_name")
        else:
            control(visitor, "encoding", placeholder=f"Auto: {reading.encoding}" if reading else "Auto")
    with places[6], suppress(InputError):
        _target_kind(visitor)
