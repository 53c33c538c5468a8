"""What becomes of a visitor's choices and test file when their table, or the way it is read, changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from plaviz.errors import InputError, fault_in
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.settings import Settings, names_in
from plaviz.ui.session.changes import TABLE_SETTINGS
from plaviz.words import listed

_READING = [name for name in names_in("reading") if name != "needs_test_file"]
_MOST_NAMES = 5


@dataclass(frozen=True)
class Carried:
    runner: Runner
    settings: Settings
    notes: list[str]


def to_table(file: UserTable, earlier: Runner, settings: Settings) -> Carried:
    """A table that doesn't work changes nothing else, since its corrected version is likely to follow."""
    runner = Runner(file)
    read = _with_reading_that_suits(runner, earlier, settings) if earlier.file else settings
    fitted, notes = without_misfits(runner, read)
    if read.missing != settings.missing:
        notes.append("This table has other columns than the last, so the usual markers of missing cells apply.")
    if not earlier.test_file:
        return Carried(runner, fitted, notes)
    tested = runner.with_test_file(earlier.test_file)
    misfit = None if fault_in(runner.problem, fitted) else fault_in(tested.problem, fitted)
    if misfit:
        notes.append(f"The test file “{earlier.test_file.name}” is no longer used. {misfit}")
    return Carried(runner if misfit else tested, fitted.change(needs_test_file=not misfit), notes)


def without_misfits(runner: Runner, settings: Settings) -> tuple[Settings, list[str]]:
    """Defaults in place of the choices that the table has no use for, and one note that names them."""
    if not fault_in(runner.problem, settings):
        return settings, []
    choices = [name for name in TABLE_SETTINGS if name not in _READING]
    starts = (without(settings, names) for names in (choices, TABLE_SETTINGS))
    fitted = next((each for each in starts if not fault_in(runner.problem, each)), None)
    if fitted is None:
        fitted = _with_target(runner, without(settings, choices), settings.target)
        if fault_in(runner.problem, fitted):
            return settings, []

    def attempt(**changes: Any) -> None:
        nonlocal fitted
        if not fault_in(runner.problem, tried := Settings(**(dict(fitted or settings) | changes))):
            fitted = tried

    columns = _columns(runner, fitted)
    attempt(recipe=[choice for choice in settings.recipe if choice.column in columns])
    attempt(target=settings.target, threshold=settings.threshold)
    attempt(positive=settings.positive, negative=settings.negative)
    attempt(features=[name for name in settings.features or () if name in columns] or None)
    for name in choices:
        attempt(**{name: getattr(settings, name)})
    return fitted, [_note(settings, fitted)]


def _with_target(runner: Runner, settings: Settings, target: str | None) -> Settings:
    return settings.change(target=target) if target in _columns(runner, settings) else settings


def _note(wanted: Settings, fitted: Settings) -> str:
    titles = [str(Settings.model_fields[name].title) for name in wanted.differences(fitted) if name != "recipe"]
    titles += [f"the choices for “{choice.column}”" for choice in wanted.recipe if choice not in fitted.recipe]
    named = [*titles[:_MOST_NAMES], "more"] if len(titles) > _MOST_NAMES else titles
    return f"Some earlier settings don't fit this table, so its defaults apply: {listed(named)}."


def _with_reading_that_suits(runner: Runner, earlier: Runner, settings: Settings) -> Settings:
    """A newer version of a table is read as the last was. Any other is read afresh."""
    automatic, before = without(settings, _READING), _columns(earlier, settings)
    if automatic == settings:
        return settings
    found, as_set = _columns(runner, automatic), _columns(runner, settings)
    if not (found or as_set):
        return automatic.change(missing=settings.missing)
    # Without a header, any two tables share their columns' names, so the automatic readings must agree too.
    if _are_alike(before, as_set) and _are_alike(_columns(earlier, automatic) or before, found or as_set):
        return settings
    return automatic.change(missing=settings.missing) if _are_alike(before, found) else automatic


def _columns(runner: Runner, settings: Settings) -> set[str]:
    try:
        return set(runner.own_source(without(settings, ["recipe"])).table)
    except InputError:
        return set()


def _are_alike(columns: set[str], others: set[str]) -> bool:
    return 2 * len(columns & others) > max(len(columns), len(others))


def without(settings: Settings, names: Sequence[str]) -> Settings:
    return Settings(**{name: value for name, value in settings if name not in names})
