"""A screen's blocks as plain text, whether they are Python's or as the browser gets them."""

import json

from plaviz.experiment.run import Runner
from plaviz.player.assets import to_json
from plaviz.screens.pages import ScreenRequest, make_screen
from plaviz.screens.sending import block_spec
from tests.helpers import preset


def screen_of(page, name, **changes):
    return make_screen(Runner(), ScreenRequest(page, preset(name, **changes)))


def as_sent(blocks):
    return json.loads(to_json(list(map(block_spec, blocks))))


def flattened(sent):
    for block in sent:
        if block["kind"] == "row":
            yield from flattened([each for column in block["columns"] for each in column])
        else:
            yield block


def text_of(sent):
    def cell(each):
        if isinstance(each, list):
            return " ".join(map(cell, each))
        return each if isinstance(each, str) else each["text"]

    parts = []
    for block in flattened(sent):
        parts += [block.get("text"), block.get("html"), block.get("caption"), *block.get("texts", ())]
        parts += map(cell, [block.get("head", []), *block.get("rows", ())])
    return " ".join(filter(None, parts))


def words(blocks):
    return text_of(as_sent(blocks))
