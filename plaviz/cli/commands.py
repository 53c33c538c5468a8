"""The commands."""

import io
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from plaviz.api.evaluation import evaluation_of
from plaviz.api.progress_bar import progress_bar
from plaviz.api.result import result_of
from plaviz.api.tuned import tuned
from plaviz.cli.flags import idle_flags, open_source, preset_flags, setting_flags
from plaviz.cli.lesson import write_lesson_file
from plaviz.cli.report import evaluation_report, run_report
from plaviz.cli.sheet import write_sheets
from plaviz.errors import InputError, Progress
from plaviz.experiment.evaluation import evaluate as cross_validate
from plaviz.settings import Settings
from plaviz.sheets.sheets import KINDS, LOCAL_ADDRESS, SheetOrder
from plaviz.words import listed

_RUN_GROUPS = ("data", "reading", "problem", "split", "preprocessing", "map", "training")


class _BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def _working() -> Iterator[Progress]:
    """Show progress on a terminal, and turn bad input into a message."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows has no minus sign
    try:
        with progress_bar() as progress:
            yield progress
    except InputError as error:
        raise _BadInput(str(error)) from None


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="plaviz")
def plaviz() -> None:
    """Linear classifiers side by side, update by update.

    Without a command, plaviz starts the app and takes Streamlit's flags, such as --server.port 8600.
    """


@plaviz.command()
@click.argument("source")
@setting_flags(*_RUN_GROUPS)
def run(as_json: bool, **arguments: Any) -> None:
    """Train the models. SOURCE is a preset, a dataset, a table, a settings file or a link."""
    with _working() as progress:
        settings, runner = open_source(**arguments)
        _print_notes(arguments, settings, settings.models)
        finished = runner.run(settings, progress)
    if as_json:
        _print_json(result_of(finished).to_dict())
    else:
        click.echo(run_report(finished))


@plaviz.command()
@click.argument("source")
@setting_flags(*_RUN_GROUPS, "evaluation", without=("vary", "values", "second_vary", "second_values", "validation"))
def evaluate(as_json: bool, **arguments: Any) -> None:
    """Cross-validate and repeat, beside other models. SOURCE is as for run."""
    with _working() as progress:
        settings, runner = open_source(**arguments)
        _print_notes(arguments, settings, [*settings.models, *settings.baselines])
        evaluation = cross_validate(runner, settings, progress)
    if as_json:
        _print_json(evaluation_of(evaluation).to_dict())
    else:
        click.echo(evaluation_report(evaluation))


@plaviz.command()
@click.argument("source")
@setting_flags(*_RUN_GROUPS, "evaluation", without=("baselines", "redraw"))
def tune(as_json: bool, **arguments: Any) -> None:
    """Choose the setting that --vary names, by validation. SOURCE is as for run."""
    with _working() as progress:
        settings, runner = open_source(**arguments)
        _print_notes(arguments, settings, settings.models)
        found = tuned(runner, settings, progress)
    if as_json:
        _print_json(found.to_dict())
    else:
        click.echo(repr(found))


@plaviz.command()
@click.argument("source")
@click.option("--output", "-o", metavar="FILE", help="The HTML file to write; unset, the lesson's name with .html.")
@click.option("--table", metavar="FILE", multiple=True, help="A table that a scene is about; repeat it for each.")
def lesson(source: str, output: str | None, table: tuple[str, ...]) -> None:
    """Make a lesson into one web page that needs no server.

    SOURCE is a lesson file, the name of one of the course's lessons, such as pocket, or course for all of them.
    """
    with _working() as progress:
        told = write_lesson_file(source, output, table, progress)
    click.echo(told)


@plaviz.command(epilog=f"The kinds are {', '.join(KINDS)}.")
@click.argument("kinds", metavar="KIND...", nargs=-1, required=True)
@click.option("--students", default=SheetOrder.students, show_default=True, help="How many different sheets to make.")
@click.option("--seed", default=SheetOrder.seed, show_default=True, help="The same seed gives the same sheets.")
@click.option("--output", "-o", metavar="FILE", default="sheets.html", help="The sheets. The solutions go beside it.")
@click.option("--key", metavar="FILE", help="The answers as CSV; unset, it goes beside the sheets.")
@click.option("--address", metavar="URL", default=LOCAL_ADDRESS, help="Where the app is, for the solutions' links.")
def sheet(kinds: tuple[str, ...], students: int, seed: int, output: str, key: str | None, address: str) -> None:
    """Make a different exercise sheet for every student, with worked solutions and a key."""
    with _working() as progress:
        order = SheetOrder(tuple(" ".join(kinds).replace(",", " ").lower().split()), students, seed)
        told = write_sheets(order, address, output, key, progress)
    click.echo(told)


def _print_notes(arguments: dict[str, Any], settings: Settings, models: Sequence[str]) -> None:
    if flags := preset_flags(source := arguments["source"]):
        took = f"This is the preset: that dataset with {' '.join(flags)}. Your own flags overrule these."
        click.echo(f"Note: “{source}” names a preset and a dataset. {took}", err=True)
    if flags := idle_flags(arguments, settings, models):
        click.echo(f"Note: With these settings, no chosen model uses {listed(flags)}.", err=True)


def _print_json(content: dict[str, Any]) -> None:
    click.echo(json.dumps(content, indent=2))
    for note in content["notes"]:
        click.echo(f"Note: {note}", err=True)
