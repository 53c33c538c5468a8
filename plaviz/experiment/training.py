"""Settings → each chosen learner's task → its fit, or why it has none."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from plaviz.errors import InputError, NoAnswer, Progress, no_progress
from plaviz.learn.arithmetic import Examples
from plaviz.learn.class_weight import class_costs, weighted
from plaviz.learn.descent import scheduled_eta, stable_limit
from plaviz.learn.learner import Batch, Learner, UserLearner, Wrapper
from plaviz.learn.models import MODELS
from plaviz.learn.recording.fit import Fit
from plaviz.learn.recording.start import start_weights
from plaviz.learn.recording.training import train, train_wrapper
from plaviz.learn.solvers.checking import OutOfPrecision
from plaviz.learn.task import Note, Task
from plaviz.settings import Settings
from plaviz.words import capitalised, rounded

_SAFE_FROM_STEP = 4  # a falling η may overshoot in its first few steps


@dataclass(frozen=True, eq=False)
class Training:
    chosen: dict[str, Learner]
    fits: dict[str, Fit]  # also of the learners that chosen ones wrap
    failures: dict[str, Note]  # the chosen models that have no answer, and why

    @property
    def models(self) -> dict[str, Learner]:
        """The chosen ones that have an answer."""
        return {name: learner for name, learner in self.chosen.items() if name in self.fits}

    def notes_of(self, name: str) -> tuple[Note, ...]:
        return (self.failures[name],) if name in self.failures else self.fits[name].notes

    @property
    def notes(self) -> list[Note]:
        return list(dict.fromkeys(note for name in self.chosen for note in self.notes_of(name)))


def make_task(learner: Learner, examples: Examples, settings: Settings, progress: Progress = no_progress) -> Task:
    """Each task gets a random state of its own, so that no model's result depends on the others."""
    random = np.random.RandomState(settings.seed)
    options = learner.own_options(vars(settings)) | {"seed": settings.seed}
    examples = weighted(examples, costs := class_costs(examples, options))
    reads_the_start = "start" in learner.reads and not learner.own_start
    start = (settings.start_weights or settings.start) if reads_the_start else "zeros"
    weights = start_weights(start, examples, settings.fit_intercept, random)
    if learner.own_start:
        weights = np.tile(np.asarray(learner.own_start(weights.shape[1]), float), (len(weights), 1))
    task = Task(
        examples,
        np.zeros((len(weights), 1 + len(examples))) if learner.has_kernel else weights,
        random,
        eta=settings.eta or 1.0,
        epochs=settings.epochs,
        order=settings.order,
        tie=settings.tie,
        fit_intercept=settings.fit_intercept,
        max_updates=settings.max_updates,
        multiclass="joint" if settings.multiclass == "joint" else "one-vs-rest",
        is_start_typed=isinstance(start, tuple),
        class_costs=costs,
        options=options,
        progress=progress,
    )
    return _with_a_stable_eta(learner, task) if isinstance(learner, Batch) and settings.eta is None else task


def _with_a_stable_eta(learner: Batch, task: Task) -> Task:
    if scheduled_eta(task, _SAFE_FROM_STEP) < (limit := stable_limit(task, learner.curvature)):
        return task
    headline = f"{capitalised(learner.phrase)} chose its own learning rate, since 1 could overshoot."
    details = f"It uses η = {rounded(limit / 2, 3)}, half the largest that is safe on these features."
    return replace(task, eta=limit / 2, notes=[Note(headline, details, is_warning=False)])


def train_models(
    examples: Examples, settings: Settings, learners: Iterable[Learner], progress: Progress = no_progress
) -> Training:
    training = Training({learner.name: learner for learner in learners}, {}, {})

    def task_of(learner: Learner) -> Task:
        return make_task(learner, examples, settings, progress)

    def fit(learner: Learner) -> Fit:
        if learner.name not in training.fits:
            if isinstance(learner, Wrapper):
                found = train_wrapper(learner, task_of(learner), fit(learner.wraps))
            else:
                found = train(learner, task_of(learner))
            if isinstance(learner, UserLearner) and learner.beside:
                found = _beside(found, fit(MODELS[learner.beside]))
            training.fits[learner.name] = found
        return training.fits[learner.name]

    for name, learner in training.chosen.items():
        try:
            fit(learner)
        except Exception as error:  # students edit these files, and one model's fault must not end the others' runs
            if isinstance(error, InputError | MemoryError) and not isinstance(error, NoAnswer):
                raise
            reason = _reason(error, learner, settings)
            training.failures[name] = Note(f"{capitalised(learner.phrase)} has no answer here. {reason}")
    return training


def _reason(error: Exception, learner: Learner, settings: Settings) -> str:
    if not isinstance(error, OutOfPrecision):
        return str(error) if isinstance(error, NoAnswer) else f"It raised {type(error).__name__}: {error}"
    acting = learner.settings_that_act(vars(settings))
    would_help = {
        "scale the features": "none" in (settings.scale, *(choice.scale for choice in settings.recipe)),
        "lower the degree": settings.degree > 1,
        "lower the kernel's degree": "kernel_degree" in acting and vars(settings)["kernel_degree"] > 1,
        "lower C": "svm_c" in acting,
        "raise λ": "reg_lambda" in acting,
    }
    advice = ", or ".join(remedy for remedy, helps in would_help.items() if helps)
    return f"{error} {capitalised(advice)}." if advice else str(error)


def _beside(fit: Fit, other: Fit) -> Fit:
    later = other.trace.times[-1] + np.arange(1, len(fit.trace) - len(other.trace) + 1)
    times = np.append(other.trace.times, later)[: len(fit.trace)]
    return replace(fit, trace=replace(fit.trace, times=times, end=int(times[-1])))
