"""One HTML file with the working player. It needs no server and no network."""

import html
from string import Template

from plaviz.figures.style import Spec
from plaviz.player.assets import plotly_folder, script, text_of, to_json


def standalone_page(payload: Spec, sentence: str) -> str:
    return Template(text_of("page.html")).substitute(
        style=text_of("player.css") + text_of("page.css"),
        sentence=html.escape(sentence),
        player=text_of("player.html"),
        # Without a "<", no column name can end the script element.
        payload=to_json(payload).replace("<", "\\u003c"),
        plotly=(plotly_folder() / "plotly.min.js").read_text(encoding="utf-8"),
        script=script("in_file.js"),
    )
