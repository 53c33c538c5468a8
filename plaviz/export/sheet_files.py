"""The students' sheets and their solutions, as web pages to print. The sheets hold nothing of the solutions."""

import re
from dataclasses import replace
from html import escape

import numpy as np

from plaviz.errors import Progress, no_progress
from plaviz.experiment.run import Runner
from plaviz.export.page import packed, page_with
from plaviz.figures.style import Spec
from plaviz.links import as_query
from plaviz.player.assets import to_json
from plaviz.player.payload import make_payload
from plaviz.screens.blocks import Player, Table
from plaviz.screens.prose import as_html
from plaviz.screens.screen import Screen, Slide
from plaviz.screens.sending import deck_spec
from plaviz.settings import Settings
from plaviz.sheets.exercise import Exercise, number, table
from plaviz.sheets.sheets import KINDS, Sheets

_SPACE_IN_A_FORMULA = re.compile(r" (?=[=+−←≤≥×] )|(?<=[=+−←≤≥×]) |(?<=,) (?=[−\d]|[wx]\))")
_FIGURE = "<figure></figure>"  # web/file/sheets_file.js fills it


def sheets_page(sheets: Sheets, progress: Progress = no_progress, with_solutions: bool = False) -> str:
    sections, figures, title = [], [], "Solutions" if with_solutions else "Exercises"
    for student, sheet in enumerate(sheets.exercises, start=1):
        progress(f"Writing the {title.lower()}", student / len(sheets.exercises))
        articles = []
        for place, (kind, exercise) in enumerate(sheet.items(), start=1):
            body = _solution(exercise, sheets.link_to(exercise)) if with_solutions else _question(exercise)
            own = f"<small>Sheet {student}</small>" if place > 1 else ""  # it may stand on a page of its own
            articles.append(f"<article><h2>{place}. {KINDS[kind].title}{own}</h2>{body}</article>")
            figures.append(_solved_figure(exercise) if with_solutions else _bare_figure(exercise.settings))
        aside = f"Seed {sheets.seed}" if with_solutions else "Name:"  # the seed would let a student make the key
        heading = f"<header><h1>{title}, sheet {student}</h1><span>{aside}</span></header>"
        sections.append(f'<section class="sheet">{heading}{"".join(articles)}</section>')
    body = f'<div class="plaviz-print">{"".join(sections)}</div>'
    return page_with("file/sheets_file.js", packed(to_json(figures)), title, before_script=body)


def _question(exercise: Exercise) -> str:
    return f'<div class="given"><div>{_words(exercise.task)}{_examples(exercise.settings)}</div>{_FIGURE}</div>'


def _solution(exercise: Exercise, link: str) -> str:
    steps = [_words(each) if isinstance(each, str) else _as_html_table(each) for each in exercise.working]
    in_the_app = f'<p class="link">In the app: <a href="{escape(link)}">{escape(link)}</a></p>'
    return f"{_question(exercise)}{''.join(steps)}{in_the_app}"


def _words(markdown: str) -> str:
    """A formula stays on one line."""
    return as_html(_SPACE_IN_A_FORMULA.sub("\N{NO-BREAK SPACE}", markdown))


def _examples(settings: Settings) -> str:
    x1, x2, classes = zip(*settings.points, strict=True)
    rows = [("x₁", *map(number, x1)), ("x₂", *map(number, x2)), ("class", *classes)]
    if settings.multiclass == "off":
        rows.append(("y", *("+1" if each == "B" else "−1" for each in classes)))
    return _as_html_table(table(("example", *map(str, range(1, len(classes) + 1))), rows))


def _as_html_table(block: Table) -> str:
    head = "".join(f"<th>{escape(str(cell))}</th>" for cell in block.head)
    rows = "".join(f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in row)}</tr>" for row in block.rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"


def _bare_figure(settings: Settings) -> Spec:
    untrained = settings.change(models=["perceptron"], epochs=0, start_weights=None)
    return {"deck": _deck(untrained, "boundaries"), "view": "", "isExamplesAlone": True}


def _solved_figure(exercise: Exercise) -> Spec:
    """The last model's panel, in a window around the examples."""
    settings, places = exercise.settings, np.array([point[:2] for point in exercise.settings.points])
    zoom = np.column_stack([places.min(axis=0) - 1.5, places.max(axis=0) + 1.5]).ravel().tolist()
    view = replace(exercise.view, zoom=tuple(zoom))
    deck = _deck(settings.change(models=settings.models[-1:]), view.picture or "boundaries")
    return {"deck": deck, "view": as_query(view.parameters()), "isExamplesAlone": False}


def _deck(settings: Settings, picture: str) -> Spec:
    replay = make_payload(Runner().run(settings), picture=picture, has_server=True)  # so only that picture is computed
    return deck_spec(Screen("compare", (), {picture: lambda: Slide("", (Player(replay),))}))
