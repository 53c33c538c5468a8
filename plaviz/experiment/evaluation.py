"""Cross-validation and repeats: every model on the same folds, with the recipe fitted anew in each."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from plaviz.data.datasets import DATASETS
from plaviz.data.problem import Problem
from plaviz.experiment.contenders import MODEL_TITLES, Score, fit_yardsticks, readings_of_the_trace, score_model
from plaviz.experiment.folds import Fold, make_folds, run_on_each
from plaviz.experiment.prepared import prepare
from plaviz.experiment.training import MAX_UPDATES, Progress, no_progress, train_within_budget
from plaviz.experiment.trend import trend_at
from plaviz.learn.arithmetic import Floats
from plaviz.settings import Settings
from plaviz.words import count_of

# Runs differ in length, so their errors are taken at the same updates: all of them for a short curve, and
# for a long one those that are evenly spaced on a logarithmic axis.
LONGEST_SHORT_CURVE = 300
_LONG_CURVE_UPDATES = np.geomspace(1, MAX_UPDATES, 200).round().astype(int)
CURVE_UPDATES = np.union1d(np.arange(LONGEST_SHORT_CURVE + 1), _LONG_CURVE_UPDATES)


@dataclass(frozen=True, eq=False)
class FoldOutcome:
    repeat: int
    fold: int
    train_rows: int
    test_rows: int
    updates: int
    converged: bool
    check: str
    scores: dict[str, Score]
    curves: dict[tuple[str, str], Floats]  # (model, "training" or "test") → share wrong at CURVE_UPDATES
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Evaluation:
    settings: Settings
    outcomes: list[FoldOutcome]
    notes: tuple[str, ...]

    @property
    def scored_on(self) -> str:
        return "test" if self.outcomes[0].test_rows else "training"

    @property
    def run_word(self) -> str:
        return "fold" if self.settings.folds else "run"

    def values(self, model: str, measure: str = "accuracy") -> Floats:
        return np.array([getattr(outcome.scores[model], measure) for outcome in self.outcomes])

    def mean_and_spread(self, model: str, measure: str = "accuracy") -> tuple[float, float]:
        values = self.values(model, measure)
        return float(values.mean()), float(values.std(ddof=1)) if len(values) > 1 else 0.0

    def pocket_record(self) -> dict[str, int]:
        lead = self.values("pocket") - self.values("perceptron")
        return {"wins": int(np.sum(lead > 0)), "ties": int(np.sum(lead == 0)), "losses": int(np.sum(lead < 0))}

    def updates_to_converge(self) -> list[int]:
        return [outcome.updates for outcome in self.outcomes if outcome.converged]

    def mean_curve(self, model: str, rows: str) -> tuple[Floats, Floats]:
        """A run that has ended counts with its last errors."""
        longest = max(outcome.updates for outcome in self.outcomes)
        grid = CURVE_UPDATES if longest <= LONGEST_SHORT_CURVE else np.unique(_LONG_CURVE_UPDATES)
        shown = np.searchsorted(CURVE_UPDATES, grid[: np.searchsorted(grid, longest) + 1])
        mean = np.mean([outcome.curves[model, rows][shown] for outcome in self.outcomes], axis=0)
        return np.minimum(CURVE_UPDATES[shown], longest), mean

    def sentence(self) -> str:
        record, runs = self.pocket_record(), count_of(len(self.outcomes), self.run_word)
        pocket, perceptron = self.mean_and_spread("pocket")[0], self.mean_and_spread("perceptron")[0]
        if len(self.outcomes) == 1:
            rows = f"{self.scored_on} rows"
            return f"In one run, the pocket gets {pocket:.1%} of the {rows} right, and the perceptron {perceptron:.1%}."
        return (
            f"Over {runs}, the pocket gets {pocket:.1%} of the {self.scored_on} rows right on average, and the "
            f"perceptron {perceptron:.1%}. Side by side, the pocket wins {count_of(record['wins'], self.run_word)}, "
            f"ties {record['ties']:,} and loses {record['losses']:,}."
        )

    def convergence_sentence(self) -> str:
        updates, runs = self.updates_to_converge(), count_of(len(self.outcomes), self.run_word)
        if len(self.outcomes) == 1:
            how = "converged after" if updates else "had not converged after"
            return f"The perceptron {how} {count_of(self.outcomes[0].updates, 'update')}."
        if not updates:
            return f"The perceptron converged in none of the {runs}."
        return (
            f"The perceptron converged in {len(updates):,} of {runs}, after {np.mean(updates):,.1f} updates on "
            f"average (from {min(updates):,} to {max(updates):,})."
        )

    def caveat(self) -> str:
        balanced = "Balanced accuracy is the mean of the two classes' accuracies."
        if len(self.outcomes) == 1:
            return f"One run proves little: use folds or repeats. {balanced}"
        rows_are_fresh = DATASETS[self.settings.dataset].is_generated and not self.settings.folds
        return (
            f"± is the standard deviation over the {self.run_word}s. "
            f"{'Each has new rows. It' if rows_are_fresh else 'They share rows, so it'} is no confidence interval, "
            f"and no difference here is claimed to be significant. {balanced}"
        )

    def summary(self) -> pd.DataFrame:
        measures = {"accuracy": "accuracy", "balanced accuracy": "balanced_accuracy"}
        form = "{:.1%} ± {:.1%}" if len(self.outcomes) > 1 else "{:.1%}"
        return pd.DataFrame(
            {
                title: [form.format(*self.mean_and_spread(model, measure)) for model in MODEL_TITLES]
                for title, measure in measures.items()
            },
            index=list(MODEL_TITLES.values()),
        )

    def table(self) -> pd.DataFrame:
        """One line for each fold and model."""
        return pd.DataFrame(
            {"repeat": each.repeat, "fold": each.fold, "model": model}
            | {"train_rows": each.train_rows, "test_rows": each.test_rows}
            | asdict(score)
            | ({"updates": each.updates, "converged": each.converged} if model == "perceptron" else {})
            for each in self.outcomes
            for model, score in each.scores.items()
        ).convert_dtypes()

    def to_dict(self) -> dict[str, Any]:
        """What `plaviz evaluate --json` prints."""

        def summary(model: str) -> dict[str, Any]:
            found: dict[str, Any] = {}
            for measure in ("accuracy", "balanced_accuracy"):
                mean, spread = self.mean_and_spread(model, measure)
                found[measure] = {"mean": mean, "std": spread, "values": self.values(model, measure).tolist()}
            return found | {name: self.values(model, name).tolist() for name in ("train_errors", "test_errors")}

        per_run = ("repeat", "fold", "train_rows", "test_rows", "updates", "converged", "check")
        return {
            "folds": self.settings.folds,
            "repeats": self.settings.repeats,
            "scored_on": self.scored_on,
            "models": {model: summary(model) for model in MODEL_TITLES},
            "pocket_against_perceptron": self.pocket_record(),
            "runs": [{name: getattr(outcome, name) for name in per_run} for outcome in self.outcomes],
            "notes": list(self.notes),
        }


def evaluate(
    problem: Problem, settings: Settings, progress: Progress = no_progress, table_notes: tuple[str, ...] = ()
) -> Evaluation:
    outcomes = run_on_each(_evaluate_fold, make_folds(problem, settings), "Evaluating", progress)
    notes = [*table_notes, *problem.notes, *dict.fromkeys(note for outcome in outcomes for note in outcome.notes)]
    return Evaluation(settings, outcomes, (*notes, *_caveats(problem, settings)))


def _evaluate_fold(fold: Fold) -> FoldOutcome:
    settings, prepared = fold.settings, prepare(*fold.cut())
    training = train_within_budget(prepared.train, settings)
    yardsticks, notes = fit_yardsticks(prepared, settings)
    models = readings_of_the_trace(training) | yardsticks
    scores = {name: score_model(find_wrong, prepared) for name, find_wrong in models.items()}
    if training.trace.converged and scores["averaged"].train_errors > 0.2 * len(prepared.train):
        notes.append("Training stops when it converges, so the averaged perceptron is mostly early, poor weights.")
    if training.stopped:
        notes.append("The budget of work stopped some runs early; they count as they stood.")
    if settings.check == "auto" and training.check == "epoch":
        notes.append("In some runs the pocket looked after each epoch: every update was past the budget of work.")

    updates = np.minimum(CURVE_UPDATES, training.trace.updates)
    trend = trend_at(np.unique(updates), prepared, training)
    places = {"perceptron": trend.index_of(updates), "pocket": trend.index_of(training.watch.held_at(updates))}
    errors = {"training": trend.train / len(prepared.train), "test": trend.test / max(1, len(prepared.test))}
    return FoldOutcome(
        repeat=fold.repeat,
        fold=fold.number,
        train_rows=len(prepared.train),
        test_rows=len(prepared.test),
        updates=training.trace.updates,
        converged=bool(training.trace.converged),
        check=training.check,
        scores=scores,
        curves={(model, rows): errors[rows][places[model]] for model in places for rows in errors},
        notes=tuple(notes),
    )


def _caveats(problem: Problem, settings: Settings) -> list[str]:
    caveats = []
    own_labels = problem.y[: problem.own_rows]
    fixed_rows = not settings.folds and (problem.source.has_test_file or settings.test_size == 0)
    sorted_by_class = len(own_labels) > 10 and np.count_nonzero(np.diff(own_labels)) <= 2
    if settings.order == "cyclic" and sorted_by_class and (settings.folds or fixed_rows):
        caveats.append(
            "The table is sorted by class and its rows are visited as they come, so each epoch ends on one "
            "class and the perceptron leans towards it. For a fair comparison, set the order of rows to shuffle."
        )
    no_chance = settings.order == "cyclic" and (settings.start == "zeros" or settings.start_weights)
    if settings.repeats > 1 and fixed_rows and no_chance and not DATASETS[settings.dataset].is_generated:
        caveats.append("Nothing here depends on the seed, so the perceptron's repeats are all alike. Shuffle the rows.")
    if settings.folds and problem.source.has_test_file:
        caveats.append("The folds are cut from the training file. Set the folds to 0 to score on the test file.")
    return caveats
