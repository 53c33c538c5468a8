"""A run's public face. docs/api.md describes it."""

from dataclasses import dataclass, field
from os import PathLike
from typing import IO, Any, TypeAlias

import pandas as pd

from plaviz.data.reader import load_bytes, normalise
from plaviz.errors import InputError, require_type
from plaviz.experiment.run import Run, Runner
from plaviz.experiment.scores import baseline_errors
from plaviz.experiment.sources import UserTable
from plaviz.learn.arithmetic import Floats
from plaviz.settings import Settings

TableLike: TypeAlias = str | PathLike[str] | IO[Any] | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Model:
    """With more than two classes there is a bias, and a row of weights, for each."""

    bias: Any
    weights: Floats
    train_errors: int
    test_errors: int | None  # None without test examples
    update: int

    def to_dict(self) -> dict[str, Any]:
        bias = self.bias if isinstance(self.bias, float) else self.bias.tolist()
        errors = {"train_errors": self.train_errors, "test_errors": self.test_errors}
        return {"bias": bias, "weights": self.weights.tolist(), **errors}


@dataclass(frozen=True, eq=False)
class Result:
    settings: Settings = field(repr=False)
    features: list[str]
    classes: list[str]
    positive: str | None  # None with more than two classes
    negative: str | None
    epochs: int
    updates: int
    converged: bool
    check: str
    perceptron: Model
    pocket: Model
    models: dict[str, Model] = field(repr=False)
    notes: tuple[str, ...]
    _run: Run = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """What `plaviz run --json` prints."""
        data = self._run.data
        train_errors, test_errors = baseline_errors(data)
        plain = ("features", "classes", "positive", "negative", "epochs", "updates", "converged", "check")
        return {
            "rows": {"train": len(data.train), "test": len(data.test)},
            **{name: getattr(self, name) for name in plain},
            "perceptron": self.perceptron.to_dict(),
            "pocket": self.pocket.to_dict() | {"update": self.pocket.update},
            "models": {name: model.to_dict() for name, model in self.models.items()},
            "majority": {
                "class": data.classes[data.majority],
                "train_errors": train_errors,
                "test_errors": test_errors if data.test else None,
            },
            "notes": list(self.notes),
        }


def result_of(run: Run) -> Result:
    data, training, is_binary = run.data, run.training, len(run.data.classes) == 2

    def model(name: str) -> Model:
        outcome = run.outcome(name)
        bias: Any = outcome.weights[:, 0]
        weights = outcome.weights[:, 1:]
        bias, weights = (float(bias[0]), weights[0]) if is_binary else (bias, weights)
        return Model(bias, weights, outcome.train_errors, outcome.test_errors if data.test else None, outcome.update)

    models = {name: model(name) for name in training.fits}
    return Result(
        settings=run.settings,
        features=list(data.features),
        classes=list(data.classes),
        positive=data.classes[1] if is_binary else None,
        negative=data.classes[0] if is_binary else None,
        epochs=training.epochs,
        updates=training.updates,
        converged=training.converged,
        check=training.check,
        perceptron=models["perceptron"],
        pocket=models["pocket"],
        models={name: models[name] for name in run.settings.models},
        notes=run.notes,
        _run=run,
    )


def run_of(result: Result) -> Run:
    return result._run


def user_table(table: TableLike | None) -> UserTable | None:
    if table is None:
        return None
    return UserTable("table", normalise(table) if isinstance(table, pd.DataFrame) else load_bytes(table))


def run(settings: Settings, *, table: TableLike | None = None, test_table: TableLike | None = None) -> Result:
    """Train the models. With `dataset="file"`, `table` is your data and `test_table` may be its test set.

    >>> result = run(Settings(dataset="and"))
    >>> result.updates, result.pocket.bias, result.pocket.weights
    (11, -3.0, array([2., 1.]))
    """
    require_type(settings, Settings, "run")
    if settings.dataset != "file" and (table is not None or test_table is not None):
        raise InputError(f'A table was given, but the dataset is “{settings.dataset}”. Set dataset="file".')
    return result_of(Runner(user_table(table), user_table(test_table)).run(settings))
