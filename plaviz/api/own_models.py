"""A student's learners as models, to show beside plaviz's own."""

from collections.abc import Iterator, Mapping
from functools import partial

from plaviz.errors import InputError
from plaviz.homework.judging import understanding_of
from plaviz.homework.own_learner import run_own_learner, understand
from plaviz.homework.program import OwnLearner, Program
from plaviz.learn.arithmetic import Examples
from plaviz.learn.learner import Learner, UserLearner
from plaviz.learn.models import MODELS, first_online
from plaviz.learn.task import Note, Step, Task
from plaviz.settings import MAX_MODELS, Settings

_COLOURS = ("#7a4fd0", "#c2571a", "#6b7f1a")


def own_models(learners: Mapping[str, OwnLearner], examples: Examples, settings: Settings) -> tuple[Learner, ...]:
    if not isinstance(learners, Mapping) or not all(isinstance(name, str) and name for name in learners):
        raise InputError('Give your learners with their names: learners={"mine": mine}.')
    if len(settings.models) + len(learners) > MAX_MODELS:
        raise InputError(f"At most {MAX_MODELS} models fit side by side, with yours. Choose fewer `models`.")
    if learners and examples.classes > 2:
        raise InputError('A learner of your own takes two classes, −1 and +1. Set multiclass="off".')
    models, beside = [], first_online(settings.models)
    for (name, mine), colour in zip(learners.items(), _COLOURS, strict=False):
        if name in MODELS:
            raise InputError(f"“{name}” is the name of one of plaviz's models. Call yours “my {name}”.")
        learn, rule = partial(_steps, Program(mine, name)), "Your own learner."
        models.append(
            UserLearner(name=name, title=name, phrase=f"“{name}”", colour=colour, rule=rule, learn=learn, beside=beside)
        )
    return tuple(models)


def _steps(program: Program, task: Task) -> Iterator[Step]:
    mine = understand(program, task.examples.width)
    task.notes.append(Note(f"“{program.name}” is your own.", understanding_of(mine), is_warning=False))
    for update, weights in enumerate(run_own_learner(program, mine, task.examples, task.epochs), 1):
        yield Step(update, weights)
