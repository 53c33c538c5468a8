"""Fitting the settings to a table, after it has changed or is read in another way, and for a link."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from plaviz.data.classes import choose_classes
from plaviz.data.columns import require_columns
from plaviz.data.groups import COPIES, NONE
from plaviz.data.plan import ColumnChoice
from plaviz.errors import InputError
from plaviz.experiment.plans import common_choices, plan_columns
from plaviz.experiment.run import Runner
from plaviz.settings import Settings
from plaviz.ui.work.job import Stopped
from plaviz.words import listed

_OF_THE_TABLE = ("sheet", "target", "threshold", "positive", "negative", "features", "formulas", "groups", "recipe")
_MAX_NAMES = 5


@dataclass(frozen=True)
class Misfit:
    setting: str
    title: str
    reason: str


def fit_to_table(runner: Runner, settings: Settings) -> tuple[Settings, list[Misfit]]:
    """Each choice is checked by itself, so one that doesn't fit goes even if the table has other faults.

    A table that can't be read changes nothing, since its corrected version is likely to follow.
    """
    misfits: list[Misfit] = []

    def drop_unless(check: Callable[[Settings], object], **changes: Any) -> None:
        """Make the changes if they mend what the check finds."""
        nonlocal settings
        changed = settings.change(**changes)
        if changed != settings and (fault := _fault(check, settings)) and _fault(check, changed) != fault:
            name = next(iter(changes))
            misfits.append(Misfit(name, str(Settings.model_fields[name].title), fault))
            settings = changed

    if all(getattr(settings, name) in (None, ()) for name in _OF_THE_TABLE):
        return settings, []
    if _fault(runner.own_source, settings) and not _fault(runner.own_source, settings.change(sheet=None)):
        drop_unless(runner.own_source, sheet=None)
    if _fault(runner.own_source, settings) or len((table := runner.own_source(settings).table).columns) < 2:
        return settings, misfits

    drop_unless(runner.target, target=None, positive=settings.positive, negative=settings.negative)
    if settings.threshold is not None:
        drop_unless(runner.labels, threshold=None)
    if misfits and _fault(runner.labels, settings):  # the classes were those of the target that is gone
        settings = settings.change(positive=None, negative=None)
    elif not _fault(runner.labels, settings):
        drop_unless(lambda each: choose_classes(runner.labels(each), each.positive, None), positive=None)
        drop_unless(lambda each: choose_classes(runner.labels(each), each.positive, each.negative), negative=None)
    if settings.groups not in (None, COPIES, NONE):
        drop_unless(
            lambda each: require_columns(table, [each.groups] if each.groups else [], "the groups"), groups=None
        )
    if settings.features:
        others = table.drop(columns=runner.target(settings))
        kept = [name for name in settings.features if name in others] or None
        drop_unless(lambda each: require_columns(others, each.features or (), "a feature"), features=kept)
    for formula in settings.formulas:
        if reason := _fault(runner.formulas, settings.change(formulas=[formula])):
            misfits.append(Misfit("formulas", f"the formula “{formula[:60]}”", reason))
            settings = settings.change(formulas=[each for each in settings.formulas if each != formula])
    for choice in settings.recipe:
        if reason := _fault(partial(_plan, runner, choice), settings):
            misfits.append(Misfit("recipe", f"the choices for “{choice.column}”", reason))
            settings = settings.with_choice(ColumnChoice(choice.column))
    return settings, misfits


def _plan(runner: Runner, choice: ColumnChoice, settings: Settings) -> None:
    require_columns((source := runner.own_source(settings)).table, [choice.column], "part of the preprocessing")
    plan_columns(source, (choice.column,), (choice,), common_choices(settings))


def _fault(check: Callable[[Settings], object], settings: Settings) -> str | None:
    try:
        check(settings)
    except Stopped:  # that says nothing about the settings
        raise
    except InputError as error:
        return str(error)
    return None


def note_on(misfits: list[Misfit]) -> list[str]:
    titles = [misfit.title for misfit in misfits]
    named = [*titles[:_MAX_NAMES], "more"] if len(titles) > _MAX_NAMES else titles
    return [f"Some earlier settings don't fit this table, so its defaults apply: {listed(named)}."] if named else []
