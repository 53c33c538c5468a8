"""HTML files that draw a screen. They need no server and no network."""

import gzip
import html
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from string import Template

from plaviz.links import as_query
from plaviz.player.assets import plotly_folder, screen_style, script, text_of, to_json
from plaviz.screens.blocks import Chart, Row
from plaviz.screens.screen import Screen
from plaviz.screens.sending import deck_spec
from plaviz.view import View

_USUAL_VIEW = View()
_FRAME = 'allow="fullscreen" style="width: 100%; height: 720px; border: 0"'
_NO_FORMULAS = 'class="tex2jax_ignore mathjax_ignore"'  # a column's name may have a $ in it


def standalone_page(screen: Screen, view: View = _USUAL_VIEW, is_asking: bool = False) -> str:
    return page_with("file/screen_file.js", _carried(screen, view, is_asking))


def notebook_frame(screen: Screen, title: str, notes: Sequence[str]) -> str:
    """The frame carries all that it needs, and keeps it apart from the notebook. The notes show without scripts too."""
    has_charts = any(isinstance(block, Chart | Row) for block in screen.blocks)
    plotly = f'<script type="text/plain" id="packed-plotly">{_packed_plotly()}</script>' if has_charts else ""
    page = page_with("file/notebook_file.js", _carried(screen, _USUAL_VIEW, is_asking=False), before_script=plotly)
    below = "".join(f"<p {_NO_FORMULAS}>Note: {html.escape(note)}</p>" for note in notes)
    return f'<iframe title="{title}" {_FRAME} srcdoc="{html.escape(page)}"></iframe>{below}'


def page_with(entry: str, data: object, title: str = "plaviz", before_script: str | None = None) -> str:
    """`entry` is the page's script in web. Unless `before_script` is given, plotly.js stands there."""
    return Template(text_of("file/page.html")).substitute(
        title=html.escape(title),
        style=screen_style() + text_of("file/page.css") + text_of("file/print.css"),
        payload=to_json(data).replace("<", "\\u003c"),  # without a "<", no column name can end the script element
        before_script=f"<script>{_plotly()}</script>" if before_script is None else before_script,
        script=script(entry),
    )


def packed(text: str) -> str:
    """Compress the text for web/file/unpacking.js."""
    return b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _carried(screen: Screen, view: View, is_asking: bool) -> dict[str, object]:
    return {"deck": deck_spec(screen, view.picture), "view": as_query(view.parameters()), "isAsking": is_asking}


def _plotly() -> str:
    return (plotly_folder() / "plotly.min.js").read_text(encoding="utf-8")


@cache
def _packed_plotly() -> str:
    return packed(_plotly())
