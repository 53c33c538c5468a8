"""Changes of settings that need more than `Settings.change`: they depend on the table, or on earlier choices."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from plaviz.data.datasets import DATASETS
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import read_options
from plaviz.links import Link, read_link
from plaviz.presets import FIRST_SCREEN, PRESETS
from plaviz.settings import Settings, names_in
from plaviz.ui.session.fitting import fit_to_table
from plaviz.view import View

TABLE_SETTINGS = (*names_in("reading", "problem"), "recipe")
_OWN_WORK = (*names_in("reading", "problem", "preprocessing"), "points", "test_size", "stratify", "shuffle_rows")
_OFF_THE_AXES = {*names_in("training", "evaluation", "steps", "split"), "points"}
_OFF_THE_POINTS_AXES = {*names_in("map", "preprocessing"), "multiclass", "positive", "negative"}
_OF_THE_FIRST_SCREEN = ("start", "order")


def open_link(parameters: Mapping[str, str], runner: Runner) -> Link:
    """Settings can't know a table's columns and classes, so a link's values for them are tried on it."""
    link = read_link(parameters)
    settings, misfits = fit_to_table(runner, link.settings)
    return Link(link.preset, settings, (*link.complaints, *(f"{each.setting}: {each.reason}" for each in misfits)))


def views_after(views: Mapping[str, View], before: Settings, now: Settings) -> dict[str, View]:
    """Each page's view after a change of the settings."""
    changed = now.differences(before).keys()
    off_the_axes = _OFF_THE_AXES | (_OFF_THE_POINTS_AXES if now.dataset == "points" and not now.features else set())
    kept = {page: view.on_another_run(has_the_same_axes=changed <= off_the_axes) for page, view in views.items()}
    if "dataset" in changed:
        kept = {page: replace(view, example="") for page, view in kept.items()}
    if changed & {"vary", "second_vary"}:  # Evaluate has other pictures then
        kept.pop("evaluate", None)
    return kept


def switch_dataset(settings: Settings, dataset: str, earlier: Sequence[Settings]) -> Settings:
    """A dataset comes back as it was left, and what the last one overruled with its defaults is the user's again."""
    changes: dict[str, object] = {}
    first = PRESETS[FIRST_SCREEN].settings
    if all(getattr(settings, name) == getattr(first, name) for name in ("dataset", *_OF_THE_FIRST_SCREEN)):
        # They make its picture lively. Elsewhere they would fill a word list with noise, and hide why XOR repeats.
        changes |= {name: Settings.model_fields[name].default for name in _OF_THE_FIRST_SCREEN}
    for name in DATASETS[settings.dataset].defaults.keys() - DATASETS[dataset].defaults.keys() - {*TABLE_SETTINGS}:
        if chosen := [each for each in earlier if name not in DATASETS[each.dataset].defaults]:
            changes[name] = getattr(chosen[-1], name)
    for each in earlier:
        if each.dataset == dataset:
            names = (*(_OWN_WORK if dataset in ("file", "points") else TABLE_SETTINGS), *DATASETS[dataset].defaults)
            changes |= {name: getattr(each, name) for name in names}
    return settings.change(dataset=dataset, **changes)


def is_read_anew(before: Settings, now: Settings) -> bool:
    return now.dataset == "file" and (before.dataset != "file" or read_options(now) != read_options(before))


def switch_target(settings: Settings, target: str, runner: Runner) -> Settings:
    """The column that was the target is a feature again, unless it holds a bundled dataset's own classes."""
    changed, columns = settings.change(target=target), list(runner.own_source(settings).table)
    if not settings.features or (former := runner.chosen_target(settings).column) == DATASETS[settings.dataset].target:
        return changed
    used = {*settings.features, former} - {target}
    return changed.change(features=[name for name in columns if name in used])
