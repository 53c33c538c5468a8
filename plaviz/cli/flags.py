"""Flags, made from the declarations in Settings, and the SOURCE that they change."""

from collections.abc import Callable
from dataclasses import replace
from os.path import exists
from typing import Any, Literal, get_args, get_origin

import click

from plaviz.data.datasets import DATASETS
from plaviz.data.reader import load_bytes
from plaviz.errors import InputError
from plaviz.experiment.result import user_table
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.links import flag_name, from_text, link_parameters, read_link, read_settings_file, to_text
from plaviz.presets import PRESETS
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
    settings, file = _read_source(source)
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


def _read_source(source: str) -> tuple[Settings, UserTable | None]:
    if source in PRESETS:
        return PRESETS[source].settings, None
    if source in DATASETS:
        return Settings(dataset=source), None
    if exists(source):
        content = load_bytes(source)
        if content[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            return read_settings_file(content), None
        return Settings(dataset="file"), UserTable(source, content)
    if ("?" in source and "=" in source) or source.startswith(("http://", "https://")):
        link = read_link(link_parameters(source))
        if link.complaints:
            raise InputError(f"In the link: {' '.join(link.complaints)}")
        return link.settings, None
    raise InputError(
        f"“{source}” is not a file, a link, a preset ({', '.join(PRESETS)}) or a dataset "
        f"({', '.join(name for name in DATASETS if name != 'file')})."
    )


def _with_kind(settings: Settings, text: str) -> Settings:
    column, _, kind = text.rpartition("=")
    if not column or kind not in ("number", "category"):
        raise InputError(f"--kind takes COLUMN=number or COLUMN=category, not “{text}”.")
    return settings.with_choice(replace(settings.choice_for(column), kind=kind))  # type: ignore[arg-type]
