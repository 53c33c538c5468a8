"""What `plaviz.run` returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from plaviz.api.model import Model, model_of
from plaviz.api.picklable_run import PicklableRun
from plaviz.errors import InputError
from plaviz.experiment.run import Run
from plaviz.experiment.scores import baseline_errors
from plaviz.export.page import notebook_frame
from plaviz.learn.recording.fit import Fit
from plaviz.learn.task import Note
from plaviz.screens.compare import screen_of_run
from plaviz.screens.narration import score_table
from plaviz.settings import Settings


class _Models(dict[str, Model]):
    """Asking for a chosen model that has no answer says why."""

    def __init__(self, models: Mapping[str, Model], failures: Mapping[str, Note]) -> None:
        super().__init__(models)
        self._failures = failures

    def __missing__(self, name: str) -> Model:
        raise InputError(str(self._failures[name])) if name in self._failures else KeyError(name)


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    settings: Settings
    features: list[str]
    classes: list[str]
    positive: str | None  # None with more than two classes
    negative: str | None
    models: dict[str, Model]
    notes: tuple[str, ...]
    _held: PicklableRun

    # The perceptron and the pocket are there whether chosen or not. If not, they are trained when first asked for.

    @cached_property
    def _pair(self) -> PicklableRun:
        return self._held.with_models("perceptron", "pocket")

    @cached_property
    def perceptron(self) -> Model:
        return self.models.get("perceptron") or model_of(self._pair, "perceptron")

    @cached_property
    def pocket(self) -> Model:
        return self.models.get("pocket") or model_of(self._pair, "pocket")

    def _fit(self, name: str) -> Fit:
        training = (self._held if name in run_of(self).training.fits else self._pair).run.training
        if name in training.failures:
            raise InputError(str(training.failures[name]))
        return training.fits[name]

    @property
    def epochs(self) -> int:
        return self._fit("perceptron").epochs

    @property
    def updates(self) -> int:
        return self._fit("perceptron").total_updates

    @property
    def converged(self) -> bool:
        return bool(self._fit("perceptron").converged)

    @property
    def check(self) -> str:
        return self._fit("pocket").options["check"]

    def to_dict(self) -> dict[str, Any]:
        """What `plaviz run --json` prints."""
        data = run_of(self).data
        train_errors, test_errors = baseline_errors(data)
        pair = self._pair.run.training
        of_the_pair: dict[str, Any] = dict.fromkeys(("epochs", "updates", "converged", "check", "perceptron", "pocket"))
        if "pocket" in pair.fits:
            of_the_pair = {name: getattr(self, name) for name in of_the_pair} | {
                "perceptron": self.perceptron.to_dict(),
                "pocket": self.pocket.to_dict() | {"update": self.pocket.update},
            }
        return {
            "rows": {"train": len(data.train), "test": len(data.test)},
            **{name: getattr(self, name) for name in ("features", "classes", "positive", "negative")},
            **of_the_pair,
            "models": {name: model.to_dict() | {"summary": _lines_of(model)} for name, model in self.models.items()},
            "majority": {
                "class": data.classes[data.majority],
                "train_errors": train_errors,
                "test_errors": test_errors if data.test else None,
            },
            "notes": list(dict.fromkeys([*self.notes, *map(str, pair.notes)])),
        }

    def __repr__(self) -> str:
        return "\n".join([score_table(run_of(self)).to_string(), *(f"Note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        return notebook_frame(screen_of_run(run_of(self)), "The plaviz player", self.notes)


def _lines_of(model: Model) -> list[dict[Any, Any]]:
    table = model.summary().reset_index()
    return table.astype(object).where(table.notna(), None).to_dict("records")


def result_of(run: Run) -> Result:
    data, is_binary, held = run.data, len(run.data.classes) == 2, PicklableRun(run)
    return Result(
        settings=run.settings,
        features=list(data.features),
        classes=list(data.classes),
        positive=data.classes[1] if is_binary else None,
        negative=data.classes[0] if is_binary else None,
        models=_Models({name: model_of(held, name) for name in run.models}, run.training.failures),
        notes=run.notes,
        _held=held,
    )


def run_of(result: Result) -> Run:
    return result._held.run
