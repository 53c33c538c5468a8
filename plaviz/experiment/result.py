"""One run's outcome. docs/api.md lists the attributes that are public."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from plaviz.experiment.prepared import Prepared
from plaviz.experiment.training import Training
from plaviz.learn.arithmetic import Floats, wrong_rows
from plaviz.settings import Settings


@dataclass(frozen=True, eq=False)
class Model:
    bias: float
    weights: Floats
    train_errors: int
    test_errors: int | None  # None without test rows
    update: int
    unit_weights: Floats = field(repr=False)  # (bias, w1, …) as trained; signs are decided on these


@dataclass(frozen=True, eq=False)
class Result:
    settings: Settings = field(repr=False)
    features: list[str]
    positive: str
    negative: str
    epochs: int
    updates: int
    converged: bool
    check: str
    perceptron: Model
    pocket: Model
    notes: tuple[str, ...]
    prepared: Prepared = field(repr=False)
    training: Training = field(repr=False)

    @property
    def models(self) -> dict[str, Model]:
        return {"Perceptron": self.perceptron, "Pocket": self.pocket}

    @property
    def baseline_class(self) -> str:
        return self.positive if self.prepared.majority > 0 else self.negative

    @property
    def baseline_errors(self) -> tuple[int, int | None]:
        """The training and test errors of always answering with the training rows' commoner class."""
        train, test, majority = self.prepared.train, self.prepared.test, self.prepared.majority
        return int(np.sum(train.y != majority)), int(np.sum(test.y != majority)) if len(test) else None

    def to_dict(self) -> dict[str, Any]:
        """What `plaviz run --json` prints."""

        def numbers(model: Model) -> dict[str, Any]:
            errors = {"train_errors": model.train_errors, "test_errors": model.test_errors}
            return {"bias": model.bias, "weights": model.weights.tolist(), **errors}

        train_errors, test_errors = self.baseline_errors
        plain = ("features", "positive", "negative", "epochs", "updates", "converged", "check")
        return {
            "rows": {"train": len(self.prepared.train), "test": len(self.prepared.test)},
            **{name: getattr(self, name) for name in plain},
            "perceptron": numbers(self.perceptron),
            "pocket": numbers(self.pocket) | {"update": self.pocket.update},
            "majority": {"class": self.baseline_class, "train_errors": train_errors, "test_errors": test_errors},
            "notes": list(self.notes),
        }


def make_result(settings: Settings, prepared: Prepared, training: Training, notes: tuple[str, ...]) -> Result:
    trace, train, test = training.trace, prepared.train, prepared.test

    def model(unit_weights: Floats, update: int) -> Model:
        shown = unit_weights * trace.origin.unit + 0.0
        train_errors = int(wrong_rows(train.X, train.y, unit_weights, settings.tie).sum())
        test_errors = int(wrong_rows(test.X, test.y, unit_weights, settings.tie).sum()) if len(test) else None
        return Model(float(shown[0]), shown[1:], train_errors, test_errors, update, unit_weights)

    return Result(
        settings=settings,
        features=[feature.name for feature in prepared.recipe.features],
        positive=prepared.problem.positive,
        negative=prepared.problem.negative,
        epochs=trace.epochs,
        updates=trace.updates,
        converged=bool(trace.converged),
        check=training.check,
        perceptron=model(trace.final, trace.updates),
        pocket=model(training.watch.weights, training.watch.best_update),
        notes=(*notes, *prepared.notes, *_training_notes(settings, training)),
        prepared=prepared,
        training=training,
    )


def _training_notes(settings: Settings, training: Training) -> list[str]:
    notes = [training.stopped] if training.stopped else []
    if settings.check == "auto" and training.check == "epoch":
        notes.append("The pocket looked after each epoch: looking after every update is past the budget of work.")
    if training.check == "ratchet" and settings.order == "random-mistake":
        notes.append("Only wrong rows are picked, so the ratchet sees no run of right picks and looks only at the end.")
    return notes
