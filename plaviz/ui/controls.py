"""Widgets that show a value and report a new one, and those made from the declarations in Settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, get_args, get_origin

import pandas as pd
import streamlit as st

from plaviz.data.datasets import DATASETS
from plaviz.links import from_text, to_text
from plaviz.settings import Settings
from plaviz.ui.inputs import OnChange
from plaviz.ui.state import Visit

OPTION_TITLES = {
    "auto": "Automatic",
    "minmax": "Min-max",
    "standard": "Standardise",
    "drop": "Drop the rows",
    "most-frequent": "Most frequent",
    "predict": "Predict",
    "cyclic": "As they come",
    "shuffle": "Shuffled each epoch",
    "random-mistake": "A random wrong row",
    "update": "After every update",
    "epoch": "After each epoch",
    "ratchet": "By Gallant's ratchet",
    "mistake": "Always a mistake",
    "share": "Training share",
    "scale": "Scaling",
    "check": "The pocket's check",
    "elasticnet": "Elastic net",
} | {name: dataset.title for name, dataset in DATASETS.items()}

_STEPS = {
    "eta": 0.1,
    "test_size": 0.05,
    "flip": 0.05,
    "size": 10,
    "sklearn_alpha": 0.0001,
    "sklearn_l1_ratio": 0.05,
}
_NO_EDITS: dict[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


def option_title(option: str) -> str:
    return OPTION_TITLES.get(option, option.capitalize())


def select(visit: Visit, key: str, options: Sequence[Any], value: Any, on_change: OnChange, **more: Any) -> None:
    index = list(options).index(value) if value in options else None
    visit.inputs.show(key, None if index is None else value, on_change)
    st.selectbox(options=options, index=index, key=key, **more)


def multiselect(visit: Visit, key: str, value: Sequence[str], on_change: OnChange, **more: Any) -> None:
    visit.inputs.show(key, list(value), on_change)
    st.multiselect(default=list(value), key=key, **more)


def field(visit: Visit, widget: Callable[..., Any], key: str, value: Any, on_change: OnChange, **more: Any) -> None:
    """`widget` is any of Streamlit's that takes a `value`."""
    visit.inputs.show(key, value, on_change)
    widget(value=value, key=key, **more)


def button(visit: Visit, label: str, action: Callable[[], None], **more: Any) -> None:
    st.button(label, on_click=partial(visit.inputs.actions.append, action), **more)


def closed_group(visit: Visit, container: Callable[..., Any], title: str, key: str, **more: Any) -> Any:
    """An expander or popover whose `.open` says whether to draw its content. Hidden widgets would miss changes."""
    visit.inputs.listen(key, False, lambda _: None)
    return container(title, key=key, on_change="rerun", **more)


def editor(visit: Visit, name: str, version: int, table: pd.DataFrame, on_change: OnChange, **more: Any) -> None:
    """A grid lays its own edits over the table. A new `version` is a new grid, without them."""
    visit.inputs.listen(f"{name}_{version}", _NO_EDITS, on_change)
    st.data_editor(table, key=f"{name}_{version}", **more)


def labelled(name: str) -> dict[str, Any]:
    declared = Settings.model_fields[name]
    return {"label": declared.title, "help": declared.description}


def control(visit: Visit, name: str, key: str = "", on_change: OnChange | None = None, **more: Any) -> None:
    declared, value = Settings.model_fields[name], getattr(visit.settings, name)
    kind, key, more = declared.annotation, key or name, labelled(name) | more
    change = on_change or (lambda new: visit.change(**{name: new}))
    if get_origin(kind) is Literal:
        select(visit, key, get_args(kind), value, change, **({"format_func": option_title} | more))
    elif kind is bool:
        field(visit, st.checkbox, key, value, change, **more)
    elif kind is int or kind is float:
        ends = {
            side: kind(getattr(each, side))
            for each in declared.metadata
            for side in ("ge", "le")
            if hasattr(each, side)
        }
        number = {"min_value": ends.get("ge"), "max_value": ends.get("le"), "format": "%g" if kind is float else None}
        field(
            visit,
            st.number_input,
            key,
            value,
            change,
            step=_STEPS.get(name, 1 if kind is int else 0.1),
            **number,
            **more,
        )
    else:  # a list, or a value that can be unset
        field(visit, st.text_input, key, to_text(name, value), lambda new: change(from_text(name, new.strip())), **more)


def row(visit: Visit, names: Sequence[str], **more: Any) -> None:
    for place, name in zip(st.columns(len(names), vertical_alignment="bottom"), names, strict=True):
        with place:
            control(visit, name, **more)
