"""Further columns, typed as formulas."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from plaviz.errors import InputError, fault_in
from plaviz.ui.session.drafts import RefusedText
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import text
from plaviz.ui.widgets.controls import text_box
from plaviz.ui.widgets.setting_controls import labelled


def show(visitor: Visitor) -> None:
    """Formulas that are refused stay in the box, with the reason below it."""
    draft = visitor.drafts.formulas
    refused = draft if draft and draft.link is visitor.link else None
    typed = refused.text if refused else ", ".join(visitor.settings.formulas)
    with st.container(gap="small"):
        look: dict[str, Any] = labelled("formulas") | {"placeholder": _example(visitor), "width": 600}
        text_box(visitor, "formulas", typed, partial(_use, visitor), **look)
        if refused:
            text.warning(refused.reason)


def _use(visitor: Visitor, typed: str) -> None:
    runner, visitor.drafts.formulas = visitor.runner, None
    try:
        changed = visitor.settings.change(formulas=typed)
        runner.formulas(changed)
        if not fault_in(runner.prepared, visitor.settings):  # an earlier fault isn't the formulas'
            runner.prepared(changed)
        visitor.use(changed)
    except InputError as error:
        visitor.drafts.formulas = RefusedText(visitor.link, typed, str(error))


def _example(visitor: Visitor) -> str:
    names = []
    with suppress(InputError):
        names = [plan.column for plan in visitor.runner.problem(visitor.settings).plans if plan.kind == "number"]
    first, second = (name if name.isidentifier() else f"`{name}`" for name in [*names, *names, "x1", "x2"][:2])
    return f"Further columns, such as {first}^2, abs({first} - {second})"
