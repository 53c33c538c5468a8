"""Changes of settings that need more than `Settings.change`: they depend on the table, or on earlier choices."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from plaviz.data.datasets import DATASETS
from plaviz.errors import fault_in
from plaviz.experiment.run import Runner
from plaviz.links import Link, read_link
from plaviz.settings import Settings, names_in
from plaviz.view import View

TABLE_SETTINGS = (*names_in("reading", "problem"), "recipe")
_OWN_WORK = (*names_in("reading", "problem", "preprocessing"), "points", "test_size", "stratify")
_OFF_THE_AXES = {*names_in("training", "evaluation", "steps", "split"), "points"}
_NAMES_FROM_THE_TABLE = ("target", "threshold", "positive", "negative", "features", "recipe")


def open_link(parameters: Mapping[str, str], runner: Runner) -> Link:
    """Settings can't know a table's columns and classes, so a link's values for them are tried on it."""
    link = read_link(parameters)

    def fault(tried: Mapping[str, str]) -> str | None:
        return fault_in(runner.problem, read_link(tried).settings)

    suspects = [name for name in _NAMES_FROM_THE_TABLE if name in parameters]
    kept = {name: value for name, value in parameters.items() if name not in suspects}
    if not (suspects and fault(parameters) and not fault(kept)):
        return link
    complaints = list(link.complaints)
    while suspects:
        # Some values work only with the next one, such as two classes that have changed sides.
        groups = [{name: parameters[name] for name in suspects[:size]} for size in range(len(suspects), 0, -1)]
        taken = next((group for group in groups if not fault(kept | group)), {})
        if not taken:
            complaints.append(f"{suspects[0]}: {fault(kept | groups[-1])}")
        kept, suspects = kept | taken, suspects[max(1, len(taken)) :]
    return replace(read_link(kept), complaints=tuple(complaints))


def views_after(views: Mapping[str, View], before: Settings, now: Settings) -> dict[str, View]:
    """Each page's, after a change of the settings."""
    changed = now.differences(before).keys()
    kept = {page: view.on_another_run(has_the_same_axes=changed <= _OFF_THE_AXES) for page, view in views.items()}
    if "vary" in changed:  # Evaluate has other pictures then
        kept.pop("evaluate", None)
    return kept


def switch_dataset(settings: Settings, dataset: str, earlier: Sequence[Settings]) -> Settings:
    """A dataset comes back as it was left, and what the last one overruled with its defaults is the user's again."""
    changes: dict[str, object] = {}
    for name in DATASETS[settings.dataset].defaults.keys() - DATASETS[dataset].defaults.keys() - {*TABLE_SETTINGS}:
        if chosen := [each for each in earlier if name not in DATASETS[each.dataset].defaults]:
            changes[name] = getattr(chosen[-1], name)
    for each in earlier:
        if each.dataset == dataset:
            names = (*(_OWN_WORK if dataset in ("file", "points") else TABLE_SETTINGS), *DATASETS[dataset].defaults)
            changes |= {name: getattr(each, name) for name in names}
    return settings.change(dataset=dataset, **changes)


def switch_target(settings: Settings, target: str, runner: Runner) -> Settings:
    """The column that was the target is a feature again, unless it holds a bundled dataset's own classes."""
    changed, columns = settings.change(target=target), list(runner.own_source(settings).table)
    own_target = DATASETS[settings.dataset].target
    former = runner.target(settings)
    if not settings.features or former == own_target:
        return changed
    used = {*settings.features, former} - {target}
    return changed.change(features=[name for name in columns if name in used])
