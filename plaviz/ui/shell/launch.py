"""Start the app from any folder."""

from streamlit.web import cli

from plaviz.ui.shell.app_folder import APP_FOLDER


def launch(flags: list[str]) -> None:
    cli.main(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="streamlit")
