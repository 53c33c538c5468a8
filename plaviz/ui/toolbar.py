"""The buttons beside the navigation, and the few controls that stay at hand while presenting."""

from pathlib import Path

import streamlit as st

from plaviz.ui import export_menu
from plaviz.ui.controls import button, closed_group
from plaviz.ui.rules import rules_text
from plaviz.ui.session.kept import toggle_pin
from plaviz.ui.setting_controls import control
from plaviz.ui.sidebar import acting_settings, count_classes, models_control, prominent_options
from plaviz.ui.state import Visitor


def show(visitor: Visitor, page: str) -> None:
    with st.container(horizontal=True, key="toolbar", gap="xsmall", horizontal_alignment="right"):
        if page in ("compare", "steps"):
            label = "Ask the class" if not visitor.is_asking else "Reveal" if page == "compare" else "Stop asking"
            kind = "primary" if visitor.is_asking else "secondary"
            button(
                visitor,
                label,
                lambda: setattr(visitor, "is_asking", not visitor.is_asking),
                key="ask",
                type=kind,
            )
        if page == "compare":
            _rules(visitor)
            button(visitor, "Unpin" if visitor.pin else "Pin this run", lambda: toggle_pin(visitor), key="pin")
        export_menu.show(visitor, page)
        label = "Stop presenting" if visitor.is_presenting else "Present"
        button(visitor, label, lambda: setattr(visitor, "is_presenting", not visitor.is_presenting), key="present")


def _rules(visitor: Visitor) -> None:
    with (popover := closed_group(st.popover, "Rules", "rules")):
        if popover.open:
            with st.container(key="rules_text", width=620):
                st.markdown(rules_text(visitor.settings.models, visitor.settings, count_classes(visitor) == 2))


def presenting_controls(visitor: Visitor, page: str) -> None:
    acting = acting_settings(visitor, page)
    st.html(Path(__file__).with_name("presenting.css"))
    with st.container(horizontal=True, key="presenting", vertical_alignment="bottom"):
        for name in ("eta", "epochs", "seed", "degree", *prominent_options(acting)):
            if name in acting:
                control(visitor, name, width=125 if name in ("epochs", "seed", "degree") else 150, help=None)
        models_control(visitor)
