"""Cross-validation and repeats: every model on the same folds, with the preprocessing fitted anew in each."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from plaviz.data.datasets import DATASETS
from plaviz.data.problem import Problem
from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.folds import SAME_IN_EVERY_REPEAT, Fold, make_folds, run_on_each, usable
from plaviz.experiment.prepared import Prepared, prepare
from plaviz.experiment.run import Runner
from plaviz.experiment.scores import accuracies, support_vectors
from plaviz.experiment.table_notes import table_notes
from plaviz.experiment.training import Training, train_models
from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Learner, Online
from plaviz.learn.models import MODELS, first_online, settings_read_by
from plaviz.learn.recording.fit import Fit
from plaviz.learn.task import Note
from plaviz.settings import Settings

# Runs differ in length, so their errors are taken at the same updates: all of them for a short curve, and
# for a long one those that are evenly spaced on a logarithmic axis.
LONGEST_SHORT_CURVE = 300
_LONG_CURVE_UPDATES = (10 ** (np.arange(300) * 7 / 199)).round().astype(int)  # 200 up to ten million, and so on
CURVE_UPDATES = np.union1d(np.arange(LONGEST_SHORT_CURVE + 1), _LONG_CURVE_UPDATES)
COUNTS = ("epochs", "updates", "support_vectors")


@dataclass(frozen=True)
class Score:
    """The accuracies are on the test examples, or on the training examples if there are none."""

    train_errors: int
    test_errors: int | None
    accuracy: float
    balanced_accuracy: float
    counts: dict[str, int]  # those of COUNTS that the model has

    @property
    def measures(self) -> dict[str, float | None]:
        return {name: value for name, value in vars(self).items() if name != "counts"} | self.counts


@dataclass(frozen=True)
class Convergence:
    """How many updates an online learner made, and whether it converged."""

    updates: int
    converged: bool


@dataclass(frozen=True, eq=False)
class FoldOutcome:
    repeat: int
    fold: int
    train_rows: int
    test_rows: int
    convergences: dict[str, Convergence]
    check: str | None  # the pocket's
    scores: dict[str, Score]  # of the models that have an answer
    curves: dict[tuple[str, str], Floats]  # (model, "training" or "test") → error rate at CURVE_UPDATES, to its end
    notes: tuple[Note, ...]


@dataclass(frozen=True, eq=False)
class CrossValidation:
    settings: Settings
    outcomes: list[FoldOutcome]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]  # those of the notes that are about a learning rate that is too large

    @cached_property
    def models(self) -> list[str]:
        """The chosen ones first. One that failed in any fold has no score: its mean would be over easier folds."""
        return [name for name in self.outcomes[0].scores if all(name in each.scores for each in self.outcomes)]

    @property
    def followed(self) -> list[str]:
        """The chosen models whose errors are followed update by update."""
        return [name for name in _followed(self.settings) if name in self.models]

    @property
    def leader(self) -> Learner | None:
        """The online learner whose updates those are."""
        return MODELS[MODELS[self.followed[0]].step_axis or ""] if self.followed else None

    @property
    def convergences(self) -> list[Convergence]:
        return [outcome.convergences[self.leader.name] for outcome in self.outcomes] if self.leader else []

    @property
    def scored_on(self) -> str:
        return "test" if self.outcomes[0].test_rows else "training"

    @property
    def is_about_convergence(self) -> bool:
        return self.scored_on == "training" and len(self.updates_to_converge()) > 1

    @property
    def has_fresh_examples(self) -> bool:
        return _draws_anew(self.settings) and not self.settings.folds

    @property
    def working_eta(self) -> float | None:
        """A learning rate that suits every model in every run, if this one doesn't."""
        return min(
            (note.working_eta for each in self.outcomes for note in each.notes if note.working_eta), default=None
        )

    @property
    def run_word(self) -> str:
        return "fold" if self.settings.folds else "run"

    def values(self, model: str, measure: str = "accuracy") -> Floats:
        return np.array([outcome.scores[model].measures[measure] for outcome in self.outcomes])

    def counts_of(self, model: str) -> list[str]:
        return list(self.outcomes[0].scores[model].counts)

    def mean_and_spread(self, model: str, measure: str = "accuracy") -> tuple[float, float]:
        values = self.values(model, measure)
        return float(values.mean()), float(values.std(ddof=1)) if len(values) > 1 else 0.0

    def record(self, model: str, rival: str, measure: str = "accuracy") -> dict[str, int]:
        lead = self.values(model, measure) - self.values(rival, measure)
        return {"wins": int(np.sum(lead > 0)), "ties": int(np.sum(lead == 0)), "losses": int(np.sum(lead < 0))}

    def updates_to_converge(self) -> list[int]:
        return [convergence.updates for convergence in self.convergences if convergence.converged]

    def mean_curve(self, model: str, part: str) -> tuple[Floats, Floats]:
        """`part` is "training" or "test". A run that has ended counts with its last errors."""
        longest = max(convergence.updates for convergence in self.convergences)
        grid = CURVE_UPDATES if longest <= LONGEST_SHORT_CURVE else np.unique(_LONG_CURVE_UPDATES)
        shown = np.searchsorted(CURVE_UPDATES, grid[: np.searchsorted(grid, longest) + 1])
        mean = np.mean([outcome.curves[model, part].take(shown, mode="clip") for outcome in self.outcomes], axis=0)
        return np.minimum(CURVE_UPDATES[shown], longest), mean

    def table(self) -> pd.DataFrame:
        """One line for each fold and model."""
        models = self.models
        return pd.DataFrame(
            {"repeat": each.repeat, "fold": each.fold, "model": model}
            | {"train_rows": each.train_rows, "test_rows": each.test_rows}
            | each.scores[model].measures
            | (asdict(each.convergences[model]) if model in each.convergences else {})
            for each in self.outcomes
            for model in models
        ).convert_dtypes()


def evaluate(runner: Runner, settings: Settings, progress: Progress = no_progress) -> CrossValidation:
    settings, problem = settings.change(vary="nothing"), runner.problem(settings)

    def compute() -> CrossValidation:
        outcomes, left_out = usable(run_on_each(_evaluate_fold, make_folds(problem, settings), "Evaluating", progress))
        runs = len(outcomes)
        headlines = Counter(
            headline for outcome in outcomes for headline in dict.fromkeys(note.headline for note in outcome.notes)
        )
        found = {
            headline: headline if count == runs else f"In {count:,} of {runs:,} runs: {headline}"
            for headline, count in headlines.items()
        }
        warnings = dict.fromkeys(found[note.headline] for each in outcomes for note in each.notes if note.working_eta)
        split = None if settings.folds or outcomes[0].repeat > 1 else runner.copy().split(settings)
        notes = (
            *table_notes(runner, settings, split),
            *problem.notes,
            *left_out,
            *found.values(),
            *_caveats(problem, settings),
        )
        if not (evaluation := CrossValidation(settings, outcomes, notes, tuple(warnings))).models:
            raise InputError(" ".join(found.values()))
        return evaluation

    return runner.cache.get("evaluation", (problem, settings), compute)


def evaluated_learners(settings: Settings) -> list[Learner]:
    return [MODELS[name] for name in dict.fromkeys([*settings.models, *settings.baselines])]


def _followed(settings: Settings) -> list[str]:
    """The chosen models whose steps are the updates of the first online learner among them."""
    leader = first_online(settings.models)
    return [name for name in settings.models if leader and MODELS[name].step_axis == leader]


def _evaluate_fold(fold: Fold, progress: Progress) -> FoldOutcome:
    settings = fold.settings
    data = prepare(*fold.cut(), settings.degree, settings.terms)
    training = train_models(data.train, settings, evaluated_learners(settings), progress)
    fits, scores = (
        training.fits,
        {name: _score(model, training.fits[name], data) for name, model in training.models.items()},
    )
    curves = {}
    for name in filter(fits.get, _followed(settings)):
        updates = CURVE_UPDATES[: np.searchsorted(CURVE_UPDATES, fits[name].total_updates) + 1]
        states, places = np.unique(np.searchsorted(fits[name].updates, updates, "right") - 1, return_inverse=True)
        for part, examples in (("training", data.train), ("test", data.test)):
            errors = fits[name].trace.errors_at(states, fits[name].in_own_features(examples), fits[name].tie, progress)
            curves[name, part] = errors[places] / max(1, len(examples))
    return FoldOutcome(
        repeat=fold.repeat,
        fold=fold.number,
        train_rows=len(data.train),
        test_rows=len(data.test),
        convergences={
            name: Convergence(fit.total_updates, bool(fit.converged))
            for name, fit in fits.items()
            if isinstance(MODELS[name], Online)
        },
        check=fits["pocket"].options["check"] if "pocket" in fits else None,
        scores=scores,
        curves=curves,
        notes=(*training.notes, *map(Note, _early_stops(training, scores, data))),
    )


def _early_stops(training: Training, scores: dict[str, Score], data: Prepared) -> list[str]:
    """A wrapper can do badly on examples that the learner which it watches has mastered."""
    return [
        f"Training stops when it converges, so {MODELS[name].phrase} is mostly early, poor weights."
        for name, score in scores.items()
        if training.fits[name].converged
        and MODELS[name].step_axis != name
        and score.train_errors > 0.2 * len(data.train)
    ]


def _score(learner: Learner, fit: Fit, data: Prepared) -> Score:
    counts = {"epochs": fit.epochs, "updates": fit.total_updates} if learner.step_axis else {}
    if learner.has_support_vectors:
        counts["support_vectors"] = len(support_vectors(fit, data.train))
    errors, accuracy, balanced = accuracies(fit, data.test or data.train)
    if not data.test:
        return Score(errors, None, accuracy, balanced, counts)
    return Score(fit.count_errors(data.train), errors, accuracy, balanced, counts)


def _draws_anew(settings: Settings) -> bool:
    return DATASETS[settings.dataset].is_generated and settings.redraw


def _caveats(problem: Problem, settings: Settings) -> list[str]:
    caveats = []
    own_labels = problem.y[: problem.own_rows]
    is_whole = not settings.folds and (problem.source.has_test_file or settings.test_size == 0)
    in_file_order = is_whole or not settings.shuffle_rows
    sorted_by_class = len(own_labels) > 10 and np.count_nonzero(np.diff(own_labels)) <= len(problem.classes)
    is_in_order = settings.order == "cyclic" and "order" in settings_read_by(
        [*settings.models, *settings.baselines], vars(settings)
    )
    if is_in_order and sorted_by_class and in_file_order:
        caveats.append(
            "The table is sorted by class and its rows are visited as they come, so each epoch ends on one "
            "class and the perceptron leans towards it. For a fair comparison, shuffle the order of examples."
        )
    no_chance = is_in_order and (settings.start != "random" or settings.start_weights)
    if settings.repeats > 1 and in_file_order and no_chance and not _draws_anew(settings):
        caveats.append(
            "Nothing here depends on the seed, so the perceptron's repeats are all alike. Shuffle the examples."
        )
    elif settings.repeats > 1 and not settings.shuffle_rows and not _draws_anew(settings):
        caveats.append(SAME_IN_EVERY_REPEAT)
    if settings.folds and problem.source.has_test_file:
        caveats.append("The folds are cut from the training file. Set the folds to 0 to score on the test file.")
    return caveats
