"""A run's public face."""

import html
from dataclasses import dataclass
from typing import Any

from plaviz.api.held_run import HeldRun
from plaviz.api.model import Model, model_of
from plaviz.experiment.narration import what_happened
from plaviz.experiment.run import Run
from plaviz.experiment.scores import baseline_errors, score_table
from plaviz.export.page import standalone_page
from plaviz.player.payload import make_payload
from plaviz.settings import Settings

_FRAME = 'title="The plaviz player" allow="fullscreen" style="width: 100%; height: 720px; border: 0"'
_NO_FORMULAS = 'class="tex2jax_ignore mathjax_ignore"'  # a column's name may have a $ in it


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    settings: Settings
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
    models: dict[str, Model]
    notes: tuple[str, ...]
    _held: HeldRun

    def to_dict(self) -> dict[str, Any]:
        """What `plaviz run --json` prints."""
        data = run_of(self).data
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

    def __repr__(self) -> str:
        return "\n".join([score_table(run_of(self)).to_string(), *(f"Note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        """The player. Its iframe carries all that it needs, and keeps it apart from the notebook and other players."""
        page = standalone_page(make_payload(run_of(self)), what_happened(run_of(self)))
        notes = "".join(f"<p {_NO_FORMULAS}>Note: {html.escape(note)}</p>" for note in self.notes)
        return f'<iframe {_FRAME} srcdoc="{html.escape(page)}"></iframe>{notes}'


def result_of(run: Run) -> Result:
    data, training, is_binary, held = run.data, run.training, len(run.data.classes) == 2, HeldRun(run)
    models = {name: model_of(held, name) for name in training.fits}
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
        models={name: models[name] for name in run.models},
        notes=run.notes,
        _held=held,
    )


def run_of(result: Result) -> Run:
    return result._held.run
