"""Settings → table → classes → split → preprocessing → feature map → learners → histories."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar

from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.cache import Cache as Cache
from plaviz.experiment.prepared import Prepared, prepare
from plaviz.experiment.problem_builder import ProblemBuilder
from plaviz.experiment.sources import UserTable
from plaviz.experiment.table_notes import table_notes, table_warnings
from plaviz.experiment.thinning import choose_clock
from plaviz.experiment.training import Training, train_models
from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Learner
from plaviz.learn.models import MODELS
from plaviz.learn.recording.history import History, make_history
from plaviz.learn.separability import can_separate
from plaviz.settings import Settings, names_in

_Value = TypeVar("_Value")

_SECONDS_TO_DECIDE_SEPARABILITY = 1.0
_MAX_WARNINGS = 2


@dataclass(frozen=True, eq=False)
class Outcome:
    """Where a model ended."""

    weights: Floats  # as they are shown: a row for two classes, and one per class for more
    train_errors: int
    test_errors: int
    update: int


@dataclass(frozen=True, eq=False)
class Run:
    settings: Settings
    data: Prepared
    training: Training
    table_notes: tuple[str, ...]
    cache: Cache = field(repr=False)
    table_warnings: tuple[str, ...] = ()  # those of `table_notes` that matter most

    def derive(self, function: Callable[..., _Value], *arguments: Any) -> _Value:
        """`function(run, *arguments)`, remembered for as long as the training is the same.

        An argument other than a name is the visitor's own, such as a pin or new rows, so that result is never shared.
        """
        is_private = not all(isinstance(each, str | None) for each in arguments)
        inputs = (self.training, arguments)
        return self.cache.get(function.__qualname__, inputs, lambda: function(self, *arguments), is_private)

    @property
    def models(self) -> dict[str, Learner]:
        """The chosen ones that have an answer, in their order."""
        return self.training.models

    @property
    def id(self) -> str:
        return self.training.id

    def outcome(self, name: str) -> Outcome:
        return self.derive(_outcomes)[name]

    def histories(self, progress: Progress = no_progress) -> dict[str, History]:
        """Those of the chosen models, on one clock."""
        return self.cache.get("histories", self.training, lambda: _histories(self, progress))

    @property
    def is_separable(self) -> bool | None:
        """Whether a boundary separates the training examples with a margin; None if undecided, or with many classes."""
        return self.cache.call(_is_separable, self.data, self.settings.fit_intercept)

    @property
    def warnings(self) -> list[str]:
        """The notes without which the chosen models' picture could mislead."""
        return [*(str(note) for note in self.training.notes if note.is_warning), *self.table_warnings]

    def first_warnings(self, elsewhere: Collection[str] = ()) -> list[str]:
        """The few that stand above a picture. `elsewhere` are those that the picture itself has."""
        return [warning for warning in self.warnings if warning not in elsewhere][:_MAX_WARNINGS]

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.table_notes, *self.data.notes, *map(str, self.training.notes)]))

    @property
    def working_eta(self) -> float | None:
        """If the learning rate is too large for a chosen model, one that suits them all."""
        return min((note.working_eta for note in self.training.notes if note.working_eta), default=None)


def _is_separable(data: Prepared, bias: bool) -> bool | None:
    if len(data.classes) > 2:
        return None
    return can_separate(data.train.X, data.train.y, seconds=_SECONDS_TO_DECIDE_SEPARABILITY, bias=bias)


def _outcomes(run: Run) -> dict[str, Outcome]:
    outcomes = {}
    for name, fit in run.training.fits.items():
        last = make_history(fit, None, run.data.train, run.data.test, fit.trace.times[-1:])
        errors = int(last.train_errors[0]), int(last.test_errors[0])
        outcomes[name] = Outcome(last.final * fit.unit + 0.0, *errors, int(last.updates[0]))
    return outcomes


def _histories(run: Run, progress: Progress) -> dict[str, History]:
    data = run.data
    clock = choose_clock([run.training.fits[name].trace for name in run.models], data)
    return {
        name: make_history(run.training.fits[name], model.loss, data.train, data.test, clock, progress)
        for name, model in run.models.items()
    }


class Runner(ProblemBuilder):
    """Each visitor has one. One that has a file shares nothing."""

    def copy(self) -> "Runner":
        """To try other settings on, without losing what this one remembers."""
        return self.with_test_file(self.test_file)

    def with_test_file(self, test_file: UserTable | None) -> "Runner":
        other = Runner(self.file, test_file)
        other.cache = self.cache.copy(is_private=bool(test_file))
        return other

    def prepared(self, settings: Settings) -> Prepared:
        return self.cache.call(prepare, self.problem(settings), self.split(settings), settings.degree, settings.terms)

    def run(self, settings: Settings, progress: Progress = no_progress, own: tuple[Learner, ...] = ()) -> Run:
        """`own` are a student's learners, to show after the chosen models."""
        data = self.prepared(settings)
        learners = (*(MODELS[name] for name in settings.models), *own)
        inputs = (data, learners, *(getattr(settings, name) for name in (*names_in("training"), "seed", "multiclass")))
        training = self.cache.get("training", inputs, lambda: train_models(data.train, settings, learners, progress))
        if not training.models:
            raise InputError(" ".join(map(str, training.notes)))
        notes, warnings = table_notes(self, settings, data.split), table_warnings(self, settings, data.split)
        return Run(settings, data, training, notes, self.cache, warnings)
