"""Settings → table → classes → split → preprocessing → feature map → learners → histories."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from plaviz.data.feature_map import FeatureMap
from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.cache import Cache as Cache
from plaviz.experiment.prepared import Prepared, prepare
from plaviz.experiment.problem_builder import ProblemBuilder
from plaviz.experiment.sources import UserTable
from plaviz.experiment.table_notes import table_notes, table_warnings, unused_columns
from plaviz.experiment.thinning import choose_clock
from plaviz.experiment.training import Training, train_models
from plaviz.learn.arithmetic import Floats, predicted_classes
from plaviz.learn.expansion import Expansion
from plaviz.learn.learner import Batch, Learner, titled
from plaviz.learn.models import MODELS
from plaviz.learn.recording.history import History, make_history
from plaviz.learn.separability import can_separate
from plaviz.learn.task import Note
from plaviz.settings import Settings, names_in
from plaviz.words import capitalised, exact, listed

_Value = TypeVar("_Value")

_SECONDS_TO_DECIDE_SEPARABILITY = 1.0
_MAX_CELLS_TO_DECIDE = 2 * 10**7  # the linear program couldn't even read more in its time
_FLATTERING_SHARE = 0.8


@dataclass(frozen=True, eq=False)
class Outcome:
    """Where a model ended."""

    weights: Floats  # as they are shown: a row for two classes, and one per class for more
    train_errors: int
    test_errors: int
    update: int


@dataclass(frozen=True, eq=False)
class Run:
    id: str  # the same for the same run, whoever computes it
    settings: Settings
    data: Prepared
    training: Training
    table_notes: tuple[str, ...]
    cache: Cache = field(repr=False)
    table_warnings: tuple[str, ...] = ()  # those of `table_notes` that matter most
    left_out: dict[str, str] = field(default_factory=dict)  # columns, each with the reason

    def derive(self, function: Callable[..., _Value], *arguments: Any) -> _Value:
        """`function(run, *arguments)`, remembered for as long as the training is the same."""
        inputs = (self.data, self.training, arguments)
        return self.cache.get(function.__qualname__, inputs, lambda: function(self, *arguments))

    @property
    def models(self) -> dict[str, Learner]:
        """The chosen ones that have an answer, in their order."""
        return self.training.models

    def features_of(self, name: str) -> list[str]:
        """The names of what this model's weights multiply."""
        if remembered := self.training.fits[name].remembered:
            return [f"K(example {number}, x)" for number in self.data.row_numbers(remembered.rows)]
        expansion = self.training.fits[name].expansion
        return _names_in(expansion, self.data.features) if expansion else self.data.features

    @property
    def linear_models(self) -> list[str]:
        """The models whose weights multiply the run's own features."""
        return [name for name in self.models if not self.training.fits[name].own_features]

    @property
    def models_by_features(self) -> list[list[str]]:
        """The linear models together, and then each of the others alone."""
        linear = self.linear_models
        return [names for names in (linear, *([name] for name in self.models if name not in linear)) if names]

    def outcome(self, name: str) -> Outcome:
        return self.derive(_outcomes)[name]

    def histories(self, progress: Progress = no_progress) -> dict[str, History]:
        """The histories of the chosen models, on one clock."""
        return self.cache.get("histories", (self.data, self.training), lambda: _histories(self, progress))

    @property
    def is_separable(self) -> bool | None:
        """Whether a boundary separates the training examples with a margin; None if undecided, or with many classes."""
        return self.cache.call(_is_separable, self.data, self.settings.fit_intercept)

    @property
    def warnings(self) -> list[str]:
        """The notes without which the chosen models' picture could mislead."""
        own, last = ([str(note) for note in notes if note.is_warning] for notes in self.model_notes)
        return [*own, *self.table_warnings, *last]

    @property
    def model_notes(self) -> tuple[list[Note], list[Note]]:
        return self.training.notes, self.derive(_one_class_notes)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.table_notes, *self.data.notes, *map(str, chain(*self.model_notes))]))

    def remarks_on(self, name: str) -> list[str]:
        """What the model's heading must say of how it was trained."""
        learner = self.models[name]
        is_apart = self.settings.multiclass == "joint" and len(self.data.classes) > 2 and not learner.has_a_joint_rule
        return learner.remarks(vars(self.settings)) + ["one against the rest"] * is_apart

    def title_of(self, name: str) -> str:
        return titled(self.models[name].title, self.remarks_on(name))

    @property
    def working_eta(self) -> float | None:
        """If the learning rate is too large for a chosen model, one that suits them all."""
        return min((note.working_eta for note in self.training.notes if note.working_eta), default=None)


def _names_in(expansion: Expansion, features: list[str]) -> list[str]:
    moved = [
        f"{name} {'−' if origin > 0 else '+'} {exact(abs(origin))}" if origin else name
        for name, origin in zip(features, expansion.origin, strict=True)
    ]
    monomials = (*((j,) for j in range(len(features))), *map(tuple, expansion.pairs.tolist()))
    names = FeatureMap(monomials).names(moved)
    given = set(names[: len(features)])  # with a degree, the run has some of the products too
    products = [f"{name}, the model's own" if name in given else name for name in names[len(features) :]]
    return [*names[: len(features)], *products, *(indicator.name for indicator in expansion.indicators)]


def whole_batch_histories(run: Run) -> dict[str, History]:
    """What each learner of small batches would do with all examples in each step, at the same learning rate."""
    data, histories = run.data, {}
    for name, model in run.models.items():
        if isinstance(model, Batch) and vars(run.settings)["batch_size"]:
            own = run.training.fits[name]
            changes = {"batch_size": None, "tolerance": None, "eta": own.eta, "epochs": own.epochs}
            fit = train_models(data.train, run.settings.model_copy(update=changes), [model]).fits[name]
            histories[name] = make_history(fit, model.loss, data.train, data.test, choose_clock([fit.trace], data))
    return histories


def _is_separable(data: Prepared, bias: bool) -> bool | None:
    if len(data.classes) > 2 or data.train.cells > _MAX_CELLS_TO_DECIDE:
        return None
    return can_separate(data.train.X, data.train.y, seconds=_SECONDS_TO_DECIDE_SEPARABILITY, bias=bias)


def _one_class_notes(run: Run) -> list[Note]:
    """It is a warning where so few errors could pass for a good result."""
    train, by_class = run.data.train, dict[int, list[str]]()
    errors_of_one_answer = set(len(train) - np.bincount(train.class_indexes)) - {0, len(train)}
    for name, learner in run.models.items():
        if name == "majority" or run.outcome(name).train_errors not in errors_of_one_answer:
            continue
        fit = run.training.fits[name]
        if len(predicted := np.unique(predicted_classes(fit.scores(train), fit.tie))) == 1:
            by_class.setdefault(int(predicted[0]), []).append(learner.phrase)
    notes = []
    for k, phrases in by_class.items():
        share, verb = np.mean(train.class_indexes == k), "predict" if len(phrases) > 1 else "predicts"
        headline = f"{capitalised(listed(phrases))} {verb} one class only: “{run.data.classes[k]}”."
        details = f"Always saying so is right for {share:.1%} of the training examples."
        notes.append(Note(headline, details, is_warning=bool(share >= _FLATTERING_SHARE)))
    return notes


def _outcomes(run: Run) -> dict[str, Outcome]:
    outcomes = {}
    for name, fit in run.training.fits.items():
        errors = fit.count_errors(run.data.train), fit.count_errors(run.data.test)
        outcomes[name] = Outcome(fit.trace.final * fit.unit + 0.0, *errors, int(fit.updates[-1]))
    return outcomes


def _histories(run: Run, progress: Progress) -> dict[str, History]:
    data = run.data
    clock = choose_clock([run.training.fits[name].trace for name in run.models], data)
    return {
        name: make_history(run.training.fits[name], model.loss, data.train, data.test, clock, progress)
        for name, model in run.models.items()
    }


class Runner(ProblemBuilder):
    """Makes runs from settings, and caches their stages. Each visitor has one."""

    def copy(self) -> "Runner":
        """A runner to try other settings on, so that this one keeps its cache."""
        return self.with_test_file(self.test_file)

    def with_test_file(self, test_file: UserTable | None) -> "Runner":
        other = Runner(self.file, test_file)
        other.cache = Cache(self.cache.stages)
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
        return Run(
            self._id_of(settings), settings, data, training, notes, self.cache, warnings, unused_columns(self, settings)
        )

    def _id_of(self, settings: Settings) -> str:
        files = [file and file.id for file in (self.file, self.test_file)]
        described = settings.model_dump_json(exclude=set(names_in("evaluation")))
        return sha256(f"{files} {described}".encode()).hexdigest()[:32]
