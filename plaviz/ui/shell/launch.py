"""Start the app from any folder."""

from plaviz.ui.shell.app_folder import APP_FOLDER
from plaviz.ui.streamlit_internals import run_app


def launch(flags: list[str]) -> None:
    run_app(APP_FOLDER / "app.py", flags)
