"""What `plaviz.evaluate` returns."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from plaviz.experiment.evaluation import CrossValidation, FoldOutcome
from plaviz.export.page import notebook_frame
from plaviz.screens.evaluate import accuracy_sentence, scores_screen, summary
from plaviz.settings import Settings


@dataclass(frozen=True, eq=False)
class Evaluation:
    settings: Settings
    scores: pd.DataFrame  # a line for each model and fold
    notes: tuple[str, ...]
    _found: CrossValidation

    def to_dict(self) -> dict[str, Any]:
        """What `plaviz evaluate --json` prints."""
        found = self._found
        has_both = {"pocket", "perceptron"} <= {*found.models}
        return {
            "folds": self.settings.folds,
            "repeats": self.settings.repeats,
            "scored_on": found.scored_on,
            "models": {model: _scores_of(found, model) for model in found.models},
            "pocket_against_perceptron": found.record("pocket", "perceptron") if has_both else None,
            "runs": list(map(_run, found.outcomes)),
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        notes = (f"Note: {note}" for note in self.notes)
        return "\n".join([summary(self._found).to_string(), accuracy_sentence(self._found), *notes])

    def _repr_html_(self) -> str:
        return notebook_frame(scores_screen(self._found), "A plaviz evaluation", self.notes)


def evaluation_of(found: CrossValidation) -> Evaluation:
    return Evaluation(found.settings, found.table(), found.notes, found)


def _scores_of(found: CrossValidation, model: str) -> dict[str, Any]:
    scores: dict[str, Any] = {}
    for measure in ("accuracy", "balanced_accuracy", *found.counts_of(model)):
        mean, spread = found.mean_and_spread(model, measure)
        scores[measure] = {"mean": mean, "std": spread, "values": found.values(model, measure).tolist()}
    return scores | {name: found.values(model, name).tolist() for name in ("train_errors", "test_errors")}


def _run(outcome: FoldOutcome) -> dict[str, Any]:
    convergence = outcome.convergences.get("perceptron")
    return {
        **{name: getattr(outcome, name) for name in ("repeat", "fold", "train_rows", "test_rows")},
        "updates": convergence.updates if convergence else None,
        "converged": convergence.converged if convergence else None,
        "check": outcome.check,
    }
