"""What `plaviz.tune` returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from plaviz.api.result import Result, result_of, run_of
from plaviz.errors import Progress, no_progress
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.experiment.tuning import Tuning, digits_apart, tune
from plaviz.experiment.varied import with_value
from plaviz.export.page import notebook_frame
from plaviz.screens.narration import what_was_done
from plaviz.screens.tuning import choice_sentence, final_test_sentence, method, screen_of_tuning, wins_sentence
from plaviz.settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Tuned:
    settings: Settings
    table: pd.DataFrame
    chosen: dict[str, Any]
    best: dict[str, Result]
    notes: tuple[str, ...]
    _found: Tuning
    _files: tuple[UserTable | None, UserTable | None]

    def to_dict(self) -> dict[str, Any]:
        """What `plaviz tune --json` prints."""
        lines = self.table.astype(object).where(self.table.notna(), None).to_dict("records")
        return {
            "vary": list(self.settings.varied) if len(self.settings.varied) > 1 else self.settings.vary,
            "table": [_with_inf_as_text(line) for line in lines],
            "chosen": _with_inf_as_text(self.chosen),
            "best": {name: result.models[name].to_dict() for name, result in self.best.items()},
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        runs = {self.chosen[name]: run_of(result) for name, result in self.best.items()}
        examples = len(next(iter(runs.values())).data.train)
        digits = digits_apart([self._found.errors_of(name)["validation_error"] for name in self.chosen])
        shares = dict.fromkeys(["train_error", "validation_error"], f"{{:.{digits}%}}".format)
        table = self.table.to_string(index=False, formatters=shares)
        told = [choice_sentence(self._found), method(self._found, examples), final_test_sentence(self._found, runs)]
        told += filter(None, [wins_sentence(self._found), what_was_done(next(iter(runs.values())))])
        return "\n".join([table, "", *told, *(f"Note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        return notebook_frame(screen_of_tuning(Runner(*self._files), self._found), "A plaviz tuning", self.notes)


def tuned(runner: Runner, settings: Settings, progress: Progress = no_progress) -> Tuned:
    found = tune(runner, settings, progress)
    runs = {value: runner.run(with_value(found.settings, value), progress) for value in set(found.chosen.values())}
    best = {name: result_of(runs[value]) for name, value in found.chosen.items()}
    return Tuned(settings, found.table.copy(), found.chosen, best, found.notes, found, (runner.file, runner.test_file))


def _with_inf_as_text(values: Mapping[Any, Any]) -> dict[str, Any]:
    """JSON has no number for it."""

    def written(value: Any) -> Any:
        return list(map(written, value)) if isinstance(value, tuple) else "inf" if value == float("inf") else value

    return {name: written(value) for name, value in values.items()}
