"""`plaviz.run`, `plaviz.evaluate` and `plaviz.tune`."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any, TypeAlias

from plaviz.api.evaluation import Evaluation, evaluation_of
from plaviz.api.own_models import own_models
from plaviz.api.progress_bar import progress_bar
from plaviz.api.result import Result, result_of
from plaviz.api.source import TableLike, read_source, user_table
from plaviz.api.tuned import Tuned, tuned
from plaviz.errors import InputError
from plaviz.experiment import evaluation
from plaviz.experiment.run import Runner
from plaviz.homework.program import OwnLearner
from plaviz.settings import Settings

SettingsLike: TypeAlias = Settings | str | PathLike[str] | None


def run(
    settings: SettingsLike = None,
    *,
    table: TableLike | None = None,
    test_table: TableLike | None = None,
    learners: Mapping[str, OwnLearner] | None = None,
    **changes: Any,
) -> Result:
    """Train the models. `settings` may be a preset, a dataset or a link, and any setting may follow as a keyword.

    >>> result = run("and", eta=0.5)
    >>> result.updates, result.pocket.bias, result.pocket.weights
    (11, -1.5, array([1. , 0.5]))
    """
    settings, runner = _open(settings, table, test_table, changes)
    own = () if learners is None else own_models(learners, runner.prepared(settings).train, settings)
    with progress_bar() as progress:
        return result_of(runner.run(settings, progress, own=own))


def evaluate(
    settings: SettingsLike = None,
    *,
    table: TableLike | None = None,
    test_table: TableLike | None = None,
    **changes: Any,
) -> Evaluation:
    """Cross-validate and repeat, with the preprocessing fitted anew in each fold. The arguments are as for `run`."""
    settings, runner = _open(settings, table, test_table, changes)
    with progress_bar() as progress:
        return evaluation_of(evaluation.evaluate(runner, settings, progress))


def tune(
    settings: SettingsLike = None,
    *,
    table: TableLike | None = None,
    test_table: TableLike | None = None,
    **changes: Any,
) -> Tuned:
    """Choose the setting `vary` among `values`, by validation. The other arguments are as for `run`.

    >>> tune("kernel-gamma", vary="gamma", values=[0.01, 1, 100]).chosen
    {'kernel-svm': 1.0}
    """
    settings, runner = _open(settings, table, test_table, changes)
    with progress_bar() as progress:
        return tuned(runner, settings, progress)


def _open(
    source: SettingsLike, table: TableLike | None, test_table: TableLike | None, changes: dict[str, Any]
) -> tuple[Settings, Runner]:
    if source is None:
        settings, file = Settings(dataset=changes.get("dataset", "iris" if table is None else "file")), None
    elif isinstance(source, Settings):
        settings, file = source, None
    elif isinstance(source, str | PathLike):
        settings, file = read_source(fspath(source))
    else:
        raise InputError(
            f"The first argument is Settings, a preset, a dataset or a link, not a {type(source).__name__}. "
            "Give your own data as table=(X, y), or table=DataFrame."
        )
    settings, file = settings.change(**changes), user_table(table) or file
    if settings.dataset != "file" and (table is not None or test_table is not None):
        raise InputError(f'A table was given, but the dataset is “{settings.dataset}”. Set dataset="file".')
    runner = Runner(file, user_table(test_table))
    is_arrays = isinstance(table, tuple) and file is not None and not isinstance(file.content, bytes)
    if is_arrays and settings.features is None:  # no column of X is left out for looking like an id
        target = runner.target(settings)
        features = [name for name in runner.source(settings).table.columns.tolist() if name != target]
        settings = Settings(**dict(settings) | {"features": features})
    return settings, runner
