"""The link, and the files that a run can be exported as."""

from functools import partial

import streamlit as st

from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.sources import UserTable
from plaviz.experiment.sweep import sweep
from plaviz.experiment.tuning import is_tuning, tune
from plaviz.export.page import standalone_page
from plaviz.export.script import python_script
from plaviz.export.sklearn_script import sklearn_script
from plaviz.export.tables import to_csv, updates_table
from plaviz.links import read_settings_file, write_settings_file
from plaviz.screens.pages import make_screen
from plaviz.ui.session import scenes
from plaviz.ui.session.places import has_link
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import screens, text, uploads
from plaviz.ui.widgets.controls import button, closed_group, draw
from plaviz.ui.widgets.downloads import DownloadRequest, download
from plaviz.ui.work.worker import report
from plaviz.words import count_of

_PICTURE_BUTTON = "<button data-plaviz-picture>The picture (PDF, SVG, PNG, video)…</button>"


def show(visitor: Visitor, page: str) -> None:
    with (popover := closed_group(st.popover, "Export", "export")):
        if not popover.open:
            return
        with st.container(width=440, gap="xsmall"):
            if has_link(visitor):
                draw(
                    visitor,
                    "link",
                    "link",
                    lambda _: None,
                    "Link to this screen",
                    is_label_hidden=True,
                    takesFocus=True,
                )
            if visitor.pin and page == "compare":
                st.caption("A link and a scene don't carry the pinned run. The HTML file and the picture do.")
            if visitor.settings.dataset == "file":
                st.caption(
                    "A link, a settings file or a script can't carry your table: hand that out too. "
                    "The HTML file does hold its rows."
                )
            if visitor.has_a_screen:
                label = f"Add this screen to my lesson ({count_of(len(visitor.teaching.own.scenes), 'scene')})"
                button(visitor, label, partial(scenes.add_screen, visitor), "add_scene", once=True)
            if not visitor.shows_words_alone:
                _files_of_the_page(visitor, page)
            download(visitor, "A script that repeats the run (Python)", "plaviz_run.py", _script, is_small=True)
            download(visitor, "The same in pandas and scikit-learn (Python)", "sklearn_run.py", _sklearn_script)
            download(visitor, "The settings (JSON)", "plaviz-settings.json", _settings_file, is_small=True)
            uploads.file_box(visitor, "Open a settings file", "settings", lambda file: _open_settings(visitor, file))


def _files_of_the_page(visitor: Visitor, page: str) -> None:
    if visitor.has_a_screen:
        st.html(_PICTURE_BUTTON)
    if page == "data" and not visitor.shows_a_slide:
        screens.send_for_export(visitor)
    if page == "compare":
        download(visitor, "The player, for slides (HTML)", "plaviz-player.html", _web_page)
        download(visitor, "The slider's updates (CSV)", "plaviz-updates.csv", _updates)
    elif visitor.has_a_screen:
        download(visitor, "This screen, for slides (HTML)", f"plaviz-{page}.html", _web_page)
    if page == "evaluate":
        if not is_tuning(visitor.settings):
            download(visitor, "Every score (CSV)", "plaviz-evaluation.csv", _scores)
        if visitor.settings.vary != "nothing":
            download(visitor, "The varied errors (CSV)", "plaviz-sweep.csv", _varied_errors)


def _web_page(order: DownloadRequest) -> str:
    return standalone_page(make_screen(order.runner, order.screen, report), order.view, order.is_secret)


def _updates(order: DownloadRequest) -> str | bytes:
    return to_csv(updates_table(order.run()))


def _scores(order: DownloadRequest) -> str | bytes:
    return to_csv(evaluate(order.runner, order.settings, report).table())


def _varied_errors(order: DownloadRequest) -> str | bytes:
    vary = tune if is_tuning(order.settings) else sweep
    return to_csv(vary(order.runner, order.settings, report).table)


def _script(order: DownloadRequest) -> str:
    names = [
        None if file is None else file.names if len(file.names) > 1 else file.name
        for file in (order.runner.file, order.runner.test_file)
    ]
    return python_script(order.settings, *names)


def _sklearn_script(order: DownloadRequest) -> str:
    return sklearn_script(order.run(), order.runner.file, order.runner.test_file)


def _settings_file(order: DownloadRequest) -> str:
    return write_settings_file(order.settings)


def _open_settings(visitor: Visitor, file: UserTable) -> None:
    assert isinstance(file.content, bytes)
    visitor.use(read_settings_file(file.content), is_from_elsewhere=True)


def offer_settings_file(visitor: Visitor) -> None:
    if not has_link(visitor):
        text.warning("These settings are too long for a link. To keep them, save them as a file.")
        download(visitor, "Save the settings file", "plaviz-settings.json", _settings_file, is_small=True)
