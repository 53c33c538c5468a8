"""What becomes of a visitor's choices and test file when their table is replaced."""

from collections.abc import Sequence
from dataclasses import dataclass

from plaviz.errors import InputError, fault_in
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.settings import Settings, names_in
from plaviz.ui.session.fitting import fit_to_table, note_on

_READING = [name for name in names_in("reading") if name != "needs_test_file"]


@dataclass(frozen=True)
class Carried:
    runner: Runner
    settings: Settings
    notes: list[str]


def to_table(file: UserTable, earlier: Runner, settings: Settings) -> Carried:
    runner = Runner(file)
    read = _with_reading_that_suits(runner, earlier, settings) if earlier.file else settings
    fitted, misfits = fit_to_table(runner, read)
    notes = note_on(misfits)
    if read.missing != settings.missing:
        notes.append("This table has other columns than the last, so the usual markers of missing cells apply.")
    fault = fault_in(runner.problem, fitted)  # which also reads the table
    if not earlier.test_file:
        return Carried(runner, fitted, notes)
    tested = runner.with_test_file(earlier.test_file)
    misfit = None if fault else fault_in(tested.problem, fitted)
    if misfit:
        notes.append(f"The test file “{earlier.test_file.name}” is no longer used. {misfit}")
    return Carried(runner if misfit else tested, fitted.change(needs_test_file=not misfit), notes)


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
