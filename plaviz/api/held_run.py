"""The run behind a result, in a form that can be pickled."""

from dataclasses import dataclass, replace

from plaviz.experiment.run import Cache, Run
from plaviz.learn.models import MODELS, Model
from plaviz.learn.task import Learner


@dataclass(eq=False)
class HeldRun:
    """Lambdas and local functions can't be pickled. So a pickle has no cache and no learner's code."""

    run: Run

    def __getstate__(self) -> Run:
        trained = Learner(iter, "", "own")
        return _with_models(self.run, {name: replace(each, learner=trained) for name, each in self.run.models.items()})

    def __setstate__(self, run: Run) -> None:
        self.run = _with_models(run, {name: MODELS.get(name, model) for name, model in run.models.items()})


def _with_models(run: Run, models: dict[str, Model]) -> Run:
    return replace(run, training=replace(run.training, models=models), cache=Cache())
