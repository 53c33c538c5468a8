"""A place is what an entry of the browser's history stands for: a page, its settings, view, tables and scene."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from plaviz.errors import fault_in
from plaviz.links import as_query, link_parameters, read_view
from plaviz.screens.pictures import require_picture
from plaviz.ui.session.changes import open_link
from plaviz.ui.session.state import Visitor

PAGES = {
    "compare": "Compare",
    "data": "Data",
    "steps": "Step by step",
    "evaluate": "Evaluate",
    "limits": "Separability",
    "lessons": "Lessons",
}
MAX_LINK_CHARACTERS = 60_000  # the server refuses a request past 65,000, headers included
_TOO_LONG = "too-long"

Place = dict[str, Any]


def has_link(visitor: Visitor) -> bool:
    return len(visitor.link.query) <= MAX_LINK_CHARACTERS


def place_of(visitor: Visitor) -> Place:
    query, teaching = visitor.link.query, visitor.teaching
    files = (visitor.runner.file, visitor.runner.test_file) if visitor.settings.dataset == "file" else ()
    return {
        "page": visitor.page,
        "query": query,
        "view": as_query(visitor.view.parameters()),
        "lesson": teaching.name,
        "scene": teaching.scene,
        "tables": [file.checksum for file in files if file],
    } | ({"standIn": _TOO_LONG} if len(query) > MAX_LINK_CHARACTERS else {})


def go_to(visitor: Visitor, page: str) -> None:
    visitor.go_to(page if page in PAGES else "compare")


def open_screen(visitor: Visitor, page: str, parameters: Mapping[str, str]) -> None:
    go_to(visitor, page)
    if _TOO_LONG in parameters:
        visitor.messages = ["Those settings were too long for a link. Open their settings file, under Export."]
        return
    link, (view, complaints) = open_link(parameters, visitor.runner), read_view(parameters)
    if fault := fault_in(require_picture, visitor.page, view.picture):
        view, complaints = replace(view, picture=""), [*complaints, fault]
    visitor.use(link.settings, link.preset)
    visitor.messages = [f"Part of the link was left out. {each}" for each in [*link.complaints, *complaints][:5]]
    visitor.view, visitor.is_revealed = view, False


def return_to(visitor: Visitor, place: Place) -> None:
    visitor.teaching.go_to(place["lesson"], place["scene"])
    open_screen(visitor, place["page"], link_parameters(f"?{place['query']}&{place['view']}"))


def change_view(visitor: Visitor, parameters: Mapping[str, str]) -> None:
    view = visitor.view.change(parameters)
    if not fault_in(require_picture, visitor.page, view.picture):  # it was chosen on the page that has just been left
        visitor.view = view
