"""The run behind a result, in a form that can be pickled."""

from dataclasses import dataclass, replace

from plaviz.errors import InputError
from plaviz.experiment.run import Cache, Run
from plaviz.experiment.training import Training, train_models
from plaviz.learn.learner import Learner, UserLearner
from plaviz.learn.models import MODELS
from plaviz.learn.task import Note


@dataclass(eq=False)
class PicklableRun:
    """Lambdas and local functions can't be pickled. So a pickle has no cache and no learner's code."""

    run: Run

    def with_models(self, *names: str) -> "PicklableRun":
        """A run that has these models. They are trained now, unless they were among the chosen."""
        run = self.run
        if {*names} <= {*run.models}:
            return self
        learners = {name: MODELS[name] for name in names}
        try:
            training = train_models(run.data.train, run.settings, learners.values())
        except InputError as error:  # a setting that the chosen models don't read, such as the start weights
            training = Training(learners, {}, dict.fromkeys(names, Note(str(error))))
        return PicklableRun(replace(run, training=training, cache=Cache()))

    def __getstate__(self) -> Run:
        return _with_learners(self.run, {name: _without_code(each) for name, each in self.run.training.chosen.items()})

    def __setstate__(self, run: Run) -> None:
        self.run = _with_learners(run, {name: MODELS.get(name, each) for name, each in run.training.chosen.items()})


def _without_code(learner: Learner) -> Learner:
    look = {name: getattr(learner, name) for name in ("name", "title", "phrase", "colour", "rule")}
    return UserLearner(**look, learn=iter, beside=learner.beside if isinstance(learner, UserLearner) else None)  # type: ignore[arg-type]


def _with_learners(run: Run, learners: dict[str, Learner]) -> Run:
    return replace(run, training=replace(run.training, chosen=learners), cache=Cache())
