"""The models that a page shows, and the values that they use for the settings that are unset."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from plaviz.errors import InputError
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.separability import SEPARABILITY_MODELS
from plaviz.experiment.steps import models_on_the_board, worked_model
from plaviz.experiment.training import make_task
from plaviz.experiment.tuning import is_tuning
from plaviz.learn.learner import Batch
from plaviz.learn.models import MODELS, OPTIONS
from plaviz.settings import Settings
from plaviz.ui.session.state import Visitor


def count_classes(visitor: Visitor) -> int:
    try:
        return len(visitor.runner.problem(visitor.settings).classes)
    except InputError:
        return 2


def models_on_screen(visitor: Visitor) -> Sequence[str]:
    settings = visitor.settings
    if visitor.page == "steps":
        return models_on_the_board(settings, worked_model(settings, count_classes(visitor)))
    if visitor.page == "evaluate" and not is_tuning(settings):
        return (*settings.models, *settings.baselines)
    return SEPARABILITY_MODELS if visitor.page == "limits" else settings.models


def values_when_unset(visitor: Visitor, name: str) -> list[Any]:
    """The distinct values that the models use for an unset setting. None is a whole batch, or an unknown η."""
    settings = visitor.settings
    learners = [MODELS[each] for each in models_on_screen(visitor) if name in MODELS[each].settings]
    if name != "eta":
        return list(dict.fromkeys(each.options[name].unset for each in learners)) or [OPTIONS[name].unset]
    if not any(isinstance(learner, Batch) for learner in learners):
        return [1.0]
    with suppress(InputError):
        data, names = visitor.runner.prepared(settings), tuple(learner.name for learner in learners)
        return visitor.runner.cache.call(_learning_rates, data, settings.change(eta=None), names)
    return [None]


def _learning_rates(data: Prepared, settings: Settings, models: tuple[str, ...]) -> list[float]:
    return list(dict.fromkeys(make_task(MODELS[name], data.train, settings).eta for name in models))
