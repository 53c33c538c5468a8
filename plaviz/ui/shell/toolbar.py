"""The links to the pages, and the buttons beside them."""

from functools import partial
from typing import Any

import streamlit as st

from plaviz.screens.rules import rules_text
from plaviz.ui.session import scenes
from plaviz.ui.session.in_use import count_classes
from plaviz.ui.session.kept import toggle_pin
from plaviz.ui.session.places import PAGES, go_to
from plaviz.ui.session.state import Visitor
from plaviz.ui.shell import export_menu
from plaviz.ui.widgets.controls import button, closed_group, draw


def show_pages(visitor: Visitor) -> None:
    look: dict[str, Any] = {"value": visitor.page, "options": list(PAGES.items()), "width": "content"}
    with st.container(key="navigation"):
        draw(visitor, "pages", "page", partial(go_to, visitor), "Pages", **look)


def show(visitor: Visitor, page: str) -> None:
    with st.container(horizontal=True, key="toolbar", gap="xsmall", horizontal_alignment="right"):
        if visitor.has_a_screen:
            label, kind = "Ask the class", "secondary"
            if visitor.is_secret:  # Step by step reveals one step at a time, with a button of its own
                label, kind = "Stop asking" if page == "steps" else "Reveal", "primary"
            button(visitor, label, lambda: scenes.ask(visitor), key="ask", type=kind)
        if page == "compare":
            _rules(visitor)
            button(visitor, "Unpin" if visitor.pin else "Pin this run", lambda: toggle_pin(visitor), key="pin")
        export_menu.show(visitor, page)
        label = "Stop presenting" if visitor.is_presenting else "Present"
        button(visitor, label, visitor.toggle_presenting, key="present")


def _rules(visitor: Visitor) -> None:
    with (popover := closed_group(st.popover, "Rules", "rules")):
        if popover.open:
            with st.container(key="rules_text", width=620):
                st.markdown(rules_text(visitor.settings.models, visitor.settings, count_classes(visitor) == 2))
