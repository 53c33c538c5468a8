"""The `plaviz` command."""

import gc
import sys


def main() -> None:
    arguments = sys.argv[1:]
    # Each branch imports only what it needs, so the app's server is up before the numerical libraries.
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        from plaviz.ui.shell.launch import launch

        launch(arguments)
    else:
        # The libraries' objects are no garbage, and going through them takes a quarter of a short command's time.
        gc.disable()
        from plaviz.cli.commands import plaviz

        gc.freeze()
        gc.enable()
        plaviz(arguments, prog_name="plaviz")
