"""Start the app from any folder."""

from pathlib import Path

from streamlit.web import cli

_PACKAGE = Path(__file__).parent.parent


def launch(flags: list[str]) -> None:
    # A wheel carries the app inside the package; in a clone it lies beside it.
    folder = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
    cli.main(["run", str(folder / "app.py"), *flags], prog_name="streamlit")
