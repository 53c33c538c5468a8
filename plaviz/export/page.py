"""HTML files with the working player. They need no server and no network."""

import html
from string import Template

from plaviz.experiment.narration import what_happened
from plaviz.experiment.run import Run
from plaviz.figures.style import Spec
from plaviz.player.assets import plotly_folder, script, text_of, to_json

_STYLES = ("player", "chart", "stepper", "heading", "content", "page")


def standalone_page(run: Run, payload: Spec) -> str:
    """The first warnings stand above the player, as in the app, and all notes below it."""
    warnings = run.first_warnings([str(failure) for failure in run.training.failures.values()])
    sentence, notes = " ".join([what_happened(run), *warnings]), " ".join(n for n in run.notes if n not in warnings)
    return page_with("in_file", payload, title="plaviz", sentence=html.escape(sentence), notes=html.escape(notes))


def page_with(name: str, data: object, title: str, **markup: str) -> str:
    """`name` is that of the page's body and script in player/web."""
    parts = {part: text_of(f"{part}.html") for part in ("player", "stepper", "heading", "chart")}
    return Template(text_of("page.html")).substitute(
        title=title,
        style="".join(text_of(f"{style}.css") for style in _STYLES),
        body=Template(text_of(f"{name}.html")).substitute(parts | markup),
        payload=to_json(data).replace("<", "\\u003c"),  # without a "<", no column name can end the script element
        plotly=(plotly_folder() / "plotly.min.js").read_text(encoding="utf-8"),
        script=script(f"{name}.js"),
    )
