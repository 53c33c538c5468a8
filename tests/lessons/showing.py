"""What the course's scenes show."""

from functools import cache
from types import SimpleNamespace

import numpy as np

from plaviz.errors import no_progress
from plaviz.experiment import separability
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.experiment.steps import worksheet_of
from plaviz.experiment.tuning import tune
from plaviz.lessons.lesson import COURSE, shipped_lesson

SCENES = {scene.title: scene for name in COURSE for scene in shipped_lesson(name).scenes}


@cache
def run_of(settings):
    return Runner().run(settings)


@cache
def evaluation_of(settings):
    return evaluate(Runner(), settings)


class Screen:
    """What a scene shows, as it is linked or with some of its choices made."""

    def __init__(self, scene, settings):
        self.scene, self.settings = scene, settings

    def choose(self, **choices):
        settings = self.settings.change(**choices)
        assert settings.change(seed=choices.get("seed", self.scene.settings.seed)) in self.scene.variants()
        return Screen(self.scene, settings)

    def with_other_seeds(self):
        return [Screen(self.scene, self.settings.change(seed=seed)) for seed in range(20)]

    def each(self, name):
        return [self.choose(**{name: value}) for value in self.scene.options()[name]]

    @property
    def run(self):
        return run_of(self.settings)

    @property
    def data(self):
        return self.run.data

    @property
    def table(self):
        return self.data.problem.source.table[[plan.column for plan in self.data.problem.plans]]

    @property
    def evaluation(self):
        assert self.scene.page == "evaluate"
        return evaluation_of(self.settings)

    def updates_to_converge(self):
        assert self.run.training.fits["perceptron"].converged
        return self.run.training.fits["perceptron"].total_updates

    def errors(self, model):
        assert model in self.settings.models
        return self.run.outcome(model).train_errors

    def test_errors(self, model):
        assert model in self.settings.models
        return self.run.outcome(model).test_errors

    def history(self, model):
        return self.run.histories()[model]

    def margins(self, model):
        """y·s of each training example."""
        bias, *weights = self.run.outcome(model).weights[0]
        return self.data.train.y * (self.data.train.X @ weights + bias)

    def step(self, offset=0):
        assert self.scene.page == "steps"
        sheet, number, train = worksheet_of(self.run, "perceptron"), self.scene.view.step + offset, self.data.train
        history, example = sheet.histories["perceptron"], sheet.visited[number - 1]
        before, after = np.searchsorted(history.times, [number - 1, number], "right") - 1
        return SimpleNamespace(
            x=train.X[example],
            y=train.y[example],
            scores=sheet.scores[number - 1],
            is_update=after > before,
            before=history.weights[before],
            after=history.weights[after],
            errors=history.train_errors[after],
            pockets_errors=sheet.pocket and sheet.histories["pocket"].train_errors[sheet.pocket.states[number]],
        )

    def accuracy(self, model):
        return self.evaluation.mean_and_spread(model)[0]

    def validated(self, model):
        table = tune(Runner(), self.settings).table
        return table[table["model"] == model].set_index("value")

    def chosen(self):
        (value,) = tune(Runner(), self.settings).chosen.values()
        return value

    def weights(self, model):
        return self.run.outcome(model).weights[0, 1:]

    def test_scores(self, model):
        """Those of the negative examples, and those of the positive ones."""
        (scores,) = self.run.training.fits[model].scores(self.data.test)
        return scores[self.data.test.y < 0], scores[self.data.test.y > 0]

    def verdict(self):
        return separability.decide(self.run).verdict

    def fewest_errors(self):
        best = separability.search(self.run, no_progress)
        assert best.proven
        return best.errors
