"""Flags, made from the declarations in Settings, and the SOURCE that they change."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin

import click

from plaviz.api.source import read_source, user_table
from plaviz.data.datasets import DATASETS
from plaviz.data.reader import load_bytes
from plaviz.errors import InputError
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.learn.models import MODELS, settings_read_by
from plaviz.links import flag_name, from_text, to_text
from plaviz.presets import PRESETS
from plaviz.settings import Settings, as_it_is, names_in

_Command = Callable[..., None]


def setting_flags(*groups: str, without: tuple[str, ...] = ()) -> Callable[[_Command], _Command]:
    options = [
        click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table."),
        click.option("--table", metavar="FILE", help="Your table, if SOURCE is a link or a settings file."),
        click.option("--test-file", metavar="FILE", help="A second table to use as the test set."),
        click.option("--labels", metavar="FILE", help="The table's classes, if they are in a file of their own."),
        click.option("--test-labels", metavar="FILE", help="Those of the test file."),
        click.option("--as-is", is_flag=True, help="No scaling, no split, and the file's order, as in homework."),
        click.option("--kind", multiple=True, metavar="COLUMN=number|category", help="Overrides a column's kind."),
        *(_option(name) for name in names_in(*groups) if name not in ("dataset", *without)),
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
    source: str, table: str | None, test_file: str | None, kind: tuple[str, ...], as_is: bool, **flags: Any
) -> tuple[Settings, Runner]:
    labels, test_labels = flags.pop("labels"), flags.pop("test_labels")
    settings, file = read_source(source)
    if as_is:
        settings = settings.change(**as_it_is(settings))
    given = {name: value for name, value in flags.items() if value is not None}
    settings = settings.change(**{name: from_text(name, to_text("", value)) for name, value in given.items()})
    for text in kind:
        settings = _with_kind(settings, text)
    if settings.dataset != "file" and (table or test_file):
        raise InputError(f"--table and --test-file go with a table of your own, not with “{settings.dataset}”.")
    file = user_table(table) or file
    if settings.dataset == "file" and file is None:
        raise InputError("These settings are for a table of your own, which they can't carry. Add --table FILE.")
    return settings, Runner(_labelled(file, labels), _labelled(user_table(test_file), test_labels))


def preset_flags(source: str) -> list[str]:
    """If `source` names a preset that takes other classes than the dataset of its name: all that the preset sets."""
    if source not in PRESETS or source not in DATASETS:
        return []
    changes = PRESETS[source].settings.differences(Settings(dataset=source))
    if changes.keys().isdisjoint(names_in("problem")):
        return []
    return [_as_flag(name, value) for name, value in changes.items()]


def _as_flag(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return f"--{'' if value else 'no-'}{flag_name(name)}"
    return f"--{flag_name(name)} {to_text(name, value)}"


def idle_flags(flags: dict[str, Any], settings: Settings, models: Iterable[str]) -> list[str]:
    """The flags that were given, but that only other models read."""
    idle = {name for model in MODELS.values() for name in model.settings} - {"seed"}
    idle -= settings_read_by(models, vars(settings))
    return [f"--{flag_name(name)}" for name, value in flags.items() if value is not None and name in idle]


def _labelled(file: UserTable | None, labels: str | None) -> UserTable | None:
    if labels is None:
        return file
    if file is None:
        raise InputError("A file of labels goes with a file of features: a table of your own, or a test file.")
    return file.with_classes(UserTable(labels, load_bytes(labels)))


def _with_kind(settings: Settings, text: str) -> Settings:
    column, _, kind = text.rpartition("=")
    if not column or kind not in ("number", "category"):
        raise InputError(f"--kind takes COLUMN=number or COLUMN=category, not “{text}”.")
    return settings.with_choice(replace(settings.choice_for(column), kind=kind))  # type: ignore[arg-type]
