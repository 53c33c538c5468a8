"""The link and the files that a run can be taken away as."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st

from plaviz.experiment.sources import UserTable
from plaviz.export.page import standalone_page
from plaviz.export.script import python_script
from plaviz.export.tables import listed_places, to_csv, updates_table
from plaviz.links import read_settings_file, write_settings_file
from plaviz.ui import text, uploads
from plaviz.ui.controls import closed_group
from plaviz.ui.replay import Screen
from plaviz.ui.state import Visit


def download(label: str, name: str, make: Callable[[], str | bytes]) -> None:
    """The file is made only when it is asked for."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", key=f"download {label}")


def menu(visit: Visit, screen: Screen) -> None:
    with (popover := closed_group(visit, st.popover, "Export", "export")):
        if not popover.open:
            return
        settings, result, files = visit.settings, screen.result, (visit.runner.file, visit.runner.test_file)
        if visit.has_link:
            st.markdown("The link to this run:")
            st.code(f"{st.context.url or ''}?{urlencode(visit.address, safe=',')}", language=None, width=420)
        if settings.dataset == "file":
            st.caption(
                "A link, a settings file or a script can't carry your table: hand that out too. "
                "The HTML file does hold its rows.",
                width=420,
            )
        listed = len(listed_places(result, screen.trend)) - 1
        which = "The updates" if listed == result.updates else f"{listed:,} of the {result.updates:,} updates"
        download(
            "The player, for slides (HTML)",
            "plaviz-player.html",
            lambda: standalone_page(screen.payload, screen.sentence),
        )
        download(f"{which} (CSV)", "plaviz-updates.csv", lambda: to_csv(updates_table(result, screen.trend)))
        names = [file.name if file else None for file in files]
        download("A script that repeats the run (Python)", "plaviz_run.py", lambda: python_script(settings, *names))
        download("The settings (JSON)", "plaviz-settings.json", lambda: write_settings_file(settings))
        st.caption("For the picture, use PNG or SVG beside the slider.")
        uploads.file_box(visit, "Open a settings file", "settings", lambda file: _open_settings(visit, file))


def _open_settings(visit: Visit, file: UserTable) -> None:
    assert isinstance(file.content, bytes)
    visit.use(read_settings_file(file.content))


def offer_settings_file(visit: Visit) -> None:
    if not visit.has_link:
        settings = visit.settings
        text.warning("These settings are too long for a link. To keep them, save them as a file.")
        download("Save the settings file", "plaviz-settings.json", lambda: write_settings_file(settings))
