"""Flags, made from the declarations in Settings, and the SOURCE that they change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin

import click

from plaviz.api.source import read_source, user_table
from plaviz.errors import InputError
from plaviz.experiment.run import Runner
from plaviz.links import flag_name, from_text, to_text
from plaviz.settings import Settings, names_in

_Command = Callable[..., None]


def setting_flags(*groups: str) -> Callable[[_Command], _Command]:
    options = [
        click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table."),
        click.option("--table", metavar="FILE", help="Your table, if SOURCE is a link or a settings file."),
        click.option("--test-file", metavar="FILE", help="A second table to use as the test set."),
        click.option("--kind", multiple=True, metavar="COLUMN=number|category", help="Overrides a column's kind."),
        *(_option(name) for name in names_in(*groups) if name not in ("dataset", "vary")),
    ]

    def add(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def _option(name: str) -> Callable[[_Command], _Command]:
    field, flag = Settings.model_fields[name], flag_name(name)
    if field.annotation is bool:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=field.description)
    choices = "|".join(get_args(field.annotation)) if get_origin(field.annotation) is Literal else None
    return click.option(f"--{flag}", metavar=choices or "VALUE", help=field.description)


def open_source(
    source: str, table: str | None, test_file: str | None, kind: tuple[str, ...], **flags: Any
) -> tuple[Settings, Runner]:
    settings, file = read_source(source)
    given = {name: value for name, value in flags.items() if value is not None}
    settings = settings.change(**{name: from_text(name, to_text("", value)) for name, value in given.items()})
    for text in kind:
        settings = _with_kind(settings, text)
    if settings.dataset != "file" and (table or test_file):
        raise InputError(f"--table and --test-file go with a table of your own, not with “{settings.dataset}”.")
    file = user_table(table) or file
    if settings.dataset == "file" and file is None:
        raise InputError("These settings are for a table of your own, which they can't carry. Add --table FILE.")
    return settings, Runner(file, user_table(test_file))


def _with_kind(settings: Settings, text: str) -> Settings:
    column, _, kind = text.rpartition("=")
    if not column or kind not in ("number", "category"):
        raise InputError(f"--kind takes COLUMN=number or COLUMN=category, not “{text}”.")
    return settings.with_choice(replace(settings.choice_for(column), kind=kind))  # type: ignore[arg-type]
