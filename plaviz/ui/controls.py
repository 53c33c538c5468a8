"""Widgets made from the declarations in Settings."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, get_args, get_origin

import streamlit as st

from plaviz.data.datasets import DATASETS
from plaviz.links import from_text, to_text
from plaviz.settings import Settings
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
    "sklearn_tol": 0.001,
    "sklearn_l1_ratio": 0.05,
}


def option_title(option: str) -> str:
    return OPTION_TITLES.get(option, option.capitalize())


def bound(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value` and report a new one."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def labelled(name: str) -> dict[str, Any]:
    field = Settings.model_fields[name]
    return {"label": field.title, "help": field.description}


def control(
    visit: Visit, name: str, key: str = "", on_change: Callable[[Any], None] | None = None, **more: Any
) -> None:
    field, value = Settings.model_fields[name], getattr(visit.settings, name)
    kinds, key = get_args(field.annotation) or (field.annotation,), key or name
    change = on_change or (lambda new: visit.change(**{name: new}))
    shared = labelled(name) | more
    if get_origin(field.annotation) is Literal:
        shared.setdefault("format_func", option_title)
        st.selectbox(options=kinds, **shared, **bound(key, value, change))
    elif bool in kinds:
        st.checkbox(**shared, **bound(key, value, change))
    elif kinds[0] in (int, float):
        limits = {
            side: kinds[0](getattr(each, side))
            for each in field.metadata
            for side in ("ge", "le")
            if hasattr(each, side)
        }
        st.number_input(
            min_value=limits.get("ge"),
            max_value=limits.get("le"),
            value=None if type(None) in kinds else "min",
            step=_STEPS.get(name, 1 if int in kinds else 0.1),
            format="%g" if float in kinds else None,
            **shared,
            **bound(key, value, change),
        )
    else:
        st.text_input(
            **shared, **bound(key, to_text(name, value), lambda typed: change(from_text(name, typed.strip())))
        )


def row(visit: Visit, names: Sequence[str], **more: Any) -> None:
    for place, name in zip(st.columns(len(names), vertical_alignment="bottom"), names, strict=True):
        with place:
            control(visit, name, **more)


def closed_group(title: str, key: str) -> Any:
    """An expander whose `.open` says whether its content needs to be computed at all."""
    return st.expander(title, key=key, on_change="rerun")
