"""A visit without a browser: read the controls that a page draws, and report events as the browser would."""

import json
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from streamlit.testing.v1 import AppTest

from plaviz.links import link_parameters
from plaviz.ui.session.events import Event
from plaviz.ui.session.state import new_visitor
from tests.screens.reading import flattened, text_of

_APP = str(Path(__file__).with_name("app_script.py"))


def open_app(page="compare", **link):
    st.cache_resource.clear()  # every AppTest has the same session id, and would get the last one's visitor
    app = AppTest.from_file(_APP, default_timeout=120)
    place = {"page": page, "query": urlencode(link), "view": "", "lesson": None, "scene": 0}
    app.session_state.visitor = new_visitor()
    return send_events(app, ("restore", {"place": place}))


def rerun(app):
    assert not app.run().exception
    return app


def visitor(app):
    return app.session_state.visitor


def settings(app):
    return visitor(app).settings


def link(app):
    return link_parameters(f"?{visitor(app).link.query}")


def controls(place, kind=None):
    """By key, what each control in an app, its `main` or its `sidebar` was told to show."""
    protos = [each.proto for each in place.get("bidi_component")]
    specs = [json.loads(proto.bytes) for proto in protos if proto.component_name == "plaviz_control"]
    return {spec["key"]: spec for spec in _out_of_panels(specs) if kind in (None, spec["kind"])}


def _out_of_panels(specs):
    for spec in specs:
        yield from _out_of_panels(spec["parts"]) if spec["kind"] == "panel" else [spec]


def screens(app):
    protos = [each.proto for each in app.main.get("bidi_component")]
    return [json.loads(proto.bytes) for proto in protos if proto.component_name == "plaviz_screen"]


def blocks(app):
    """Those on the page, under the visitor's view."""
    return list(flattened(block for screen in screens(app) for block in _on_the_page(screen, visitor(app).view)))


def _on_the_page(screen, view):
    if "deck" not in screen:
        return screen.get("blocks", ())
    pictures = screen["deck"]["pictures"]
    picture = next((each for each in pictures if each["name"] == view.picture), pictures[0])
    return [
        screen["deck"]["blocks"][k] for k in (picture["asked"]["blocks"] if screen["isSecret"] else picture["page"])
    ]


def words(app):
    return " ".join([*(each.value for each in app.main.markdown), text_of(blocks(app))])


def take_offer(app, label):
    offers = [offer for block in blocks(app) for offer in block.get("offers", ())]
    return send_events(app, ("offer", next(offer for offer in offers if label in offer["label"])))


def shown(app, key):
    return controls(app)[key]["value"]


def options(app, key):
    return [title for _, title in controls(app)[key]["options"]]


def labels(place, kind):
    return [spec["label"] for spec in controls(place, kind).values()]


def send_events(app, *events):
    """Each is a control's key and a value. They arrive in one request, as a hurried visitor's do."""
    first = visitor(app).events.answered + 1
    visitor(app).events.receive(Event(number, key, value) for number, (key, value) in enumerate(events, first))
    return rerun(app)


def put(app, key, value):
    kind = controls(app)[key]["kind"]
    if kind == "multiselect":
        removed = [{"remove": each} for each in shown(app, key) if each not in value]
        return send_events(app, *((key, value) for value in [*({"add": each} for each in value), *removed]))
    return send_events(app, (key, {"typed": str(value)} if kind == "number" else value))


def press(app, name):
    """By its key, or by part of its label."""
    buttons = controls(app, "button")
    return send_events(
        app, (name if name in buttons else next(key for key in buttons if name in buttons[key]["label"]), "")
    )


def go_to(app, page):
    return send_events(app, ("page", page))


def paste(app, text):
    return press(put(app, "pasted", text), "pasted")
