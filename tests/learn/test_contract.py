"""What a learner's file declares, and what follows when a student edits one."""

from dataclasses import replace

import numpy as np
import pytest

from plaviz.experiment import steps
from plaviz.experiment.run import Runner
from plaviz.experiment.training import train_models
from plaviz.learn import models
from plaviz.learn.arithmetic import is_misclassified, misclassified, score
from plaviz.learn.descent import batches
from plaviz.learn.learner import Online, Option, Solver
from plaviz.learn.models import MODELS
from plaviz.learn.task import Step
from plaviz.learn.visits import visits
from plaviz.player.payload import make_payload
from plaviz.settings import Settings
from tests.helpers import copy_of_the_package, edit, preset, printed_by

LOOK = {"title": "Mine", "phrase": "my learner", "colour": "#000000", "rule": ""}
WINNOW = """
import numpy as np

from plaviz.learn.learner import Online
from plaviz.learn.task import Step
from plaviz.learn.visits import visits


def winnow(task):
    X, y, weights = task.X, task.y, task.start

    def is_mistake(row):
        return (X[row] @ weights >= 0) != (y[row] > 0)

    for time, row in visits(task, is_mistake):
        if is_mistake(row):
            weights = np.append(weights[0], weights[1:] * 2 ** (y[row] * X[row, 1:]))
            yield Step(time, weights, row)


def ones_and_the_threshold(size):
    return np.append(1.0 - size, np.ones(size - 1))


LEARNER = Online(
    name="winnow", title="Winnow", phrase="Winnow", colour="#000000", rule="", learn=winnow,
    own_start=ones_and_the_threshold,
)
"""
NEAREST_CENTROID = """
import numpy as np

from plaviz.learn.learner import Solver


def nearest_centroid(task):
    plus, minus = (task.examples.X[task.y == label].mean(axis=0) for label in (1, -1))
    return np.append((minus @ minus - plus @ plus) / 2, plus - minus)


LEARNER = Solver(
    name="centroid", title="Nearest centroid", phrase="the nearest centroid", colour="#000000", rule="",
    solve=nearest_centroid,
)
"""
REPORT = """
import json, plaviz
from sklearn.neighbors import NearestCentroid
from plaviz.api.result import run_of

def winnow(gate, **more):
    model = plaviz.run(gate, models=["winnow"], start="random", **more).models["winnow"]
    return [model.update, model.train_errors, model.converged]

irises = plaviz.run("iris-overlap", models=["centroid"])
train, test = run_of(irises).data.train, run_of(irises).data.test
print(json.dumps({
    "winnow": [winnow("and"), winnow("or"), winnow("or", max_updates=1), winnow("xor")],
    "centroid": [irises.models["centroid"].test_errors, int((NearestCentroid().fit(train.X, train.y).predict(test.X) != test.y).sum())],
}))
"""  # noqa: E501


def trained(settings, *learners):
    return train_models(Runner().run(settings).data.train, settings, learners)


def perceptron_with(is_wrong, step=1):
    def learn(task):
        X, y, weights = task.X, task.y, task.start

        def causes_an_update(row):
            return is_wrong(score(X[row], weights), y[row], task.tie)

        for time, row in visits(task, causes_an_update):
            if causes_an_update(row):
                weights = weights + step * task.eta * y[row] * X[row]
                yield Step(time, weights, row)

    return replace(MODELS["perceptron"], learn=learn)


def within_the_margin(score, y, _tie):
    return y * score <= 1


@pytest.mark.slow
def test_winnow_and_the_nearest_centroid_are_each_one_file_and_one_line(tmp_path):
    package = copy_of_the_package(tmp_path)
    for name, code in (("winnow", WINNOW), ("centroid", NEAREST_CENTROID)):
        (package / f"learn/learners/{name}.py").write_text(code, encoding="utf-8")
        edit(package / "learn/models.py", '    "majority",\n', f'    "majority",\n    "{name}",\n')
    found = printed_by(REPORT, tmp_path)
    assert found["winnow"][:3] == [[0, 0, True], [2, 0, True], [1, 1, False]]
    assert found["winnow"][3][2] is False
    assert found["centroid"][0] == found["centroid"][1]


@pytest.mark.parametrize(
    ("is_wrong", "step", "has_the_proof"),
    [(is_misclassified, 1, True), (is_misclassified, 2, False), (within_the_margin, 1, False)],
)
def test_the_proof_is_offered_while_the_rule_is_the_textbooks(monkeypatch, is_wrong, step, has_the_proof):
    monkeypatch.setitem(MODELS, "perceptron", perceptron_with(is_wrong, step))
    run = Runner().run(Settings(dataset="and", eta=0.1, epochs=200, models=["perceptron"]))
    assert run.training.fits["perceptron"].converged
    assert ("proof" in make_payload(run)["explainers"]) == has_the_proof


def test_the_same_rule_in_other_words_gives_the_same_run():
    pocket = replace(MODELS["pocket"], wraps=perceptron_with(is_misclassified))
    edited, usual = (trained(Settings(dataset="and", eta=0.1), each).fits for each in (pocket, MODELS["pocket"]))
    assert edited["perceptron"].total_updates == 11
    for name, fit in usual.items():
        assert (edited[name].unit, edited[name].trace.final.tolist()) == (0.1, fit.trace.final.tolist())


def test_a_rule_that_the_learning_rate_does_change_runs_as_written():
    settings = preset("iris-overlap", scale="standard", eta=0.1, epochs=20)
    fit = trained(settings, perceptron_with(within_the_margin)).fits["perceptron"]
    assert (fit.total_updates, fit.eta_only_scales) == (330, False)
    assert fit.trace.final[0] * fit.unit == pytest.approx([0, 1.282423, -5.202260], abs=1e-6)


@pytest.mark.parametrize("order", ["cyclic", "random-mistake"])
def test_a_learner_keeps_its_own_state_among_many_classes(order):
    def with_shrinking_steps(task):
        X, y, weights, updates = task.X, task.y, task.start, 0

        def is_mistake(row):
            return y[row] * score(X[row], weights) <= 0

        for time, row in visits(task, is_mistake):
            if is_mistake(row):
                updates += 1
                weights = weights + y[row] * X[row] / updates
                yield Step(time, weights, row)

    settings = preset("three-irises", order=order, epochs=1)
    fit = trained(settings, Online(name="mine", learn=with_shrinking_steps, **LOOK)).fits["mine"]
    changes = np.abs(np.diff(fit.trace.stored[:, 1, 0]))
    assert changes[changes > 0][:5] == pytest.approx(1 / np.arange(1, 6))


@pytest.mark.parametrize("max_updates", [1, 10, 11, 12])
def test_a_run_has_converged_exactly_when_it_misclassifies_nothing(max_updates):
    settings = Settings(dataset="and", max_updates=max_updates)
    fit = trained(settings, perceptron_with(is_misclassified)).fits["perceptron"]
    assert fit.converged == (max_updates >= 11)
    assert fit.converged != misclassified(Runner().run(settings).data.train, fit.trace.final, fit.tie).any()


def test_a_learner_that_raises_has_no_answer_and_the_others_go_on():
    singular = Solver(name="mine", solve=lambda _task: np.linalg.solve(np.zeros((3, 3)), np.ones(3)), **LOOK)
    training = trained(Settings(dataset="and"), singular, MODELS["perceptron"])
    assert list(training.models) == ["perceptron"]
    assert str(training.failures["mine"]) == "My learner has no answer here. It raised LinAlgError: Singular matrix"


@pytest.mark.parametrize("name", ["radius", "svm_c"])
def test_an_option_cannot_take_another_settings_name(monkeypatch, name):
    mine = Solver(name="mine", solve=np.zeros, options={name: Option(2.0, "My own", "")}, **LOOK)
    monkeypatch.setattr(models, "_LEARNERS", [*MODELS.values(), mine])
    monkeypatch.setitem(MODELS, "mine", mine)
    with pytest.raises(ValueError, match=f"“{name}” of my learner"):
        models.require_free_names(Settings.model_fields.keys() - models.OPTIONS.keys())


@pytest.mark.parametrize(
    ("double", "decay", "formula", "updates"), [(1, 1, True, True), (2, 1, False, True), (1, 0.9, True, False)]
)
def test_step_by_step_writes_only_the_terms_that_an_edited_gradient_step_has(
    monkeypatch, double, decay, formula, updates
):
    def edited(task):
        weights = task.start
        for time, rows, _ in batches(task):
            factors = double * (task.y[rows] - task.X[rows] @ weights)
            weights = decay * weights + task.eta * factors @ task.X[rows] / len(factors)
            yield Step(time, weights, factors=factors)

    monkeypatch.setitem(MODELS, "adaline", replace(MODELS["adaline"], learn=edited))
    run = Runner().run(Settings(dataset="and", models=["adaline"], eta=0.1, epochs=5, batch_size=3))
    terms = steps.worksheet_of(run, "adaline").gradient
    assert (terms.factors[0], terms.follow_the_formula, terms.explain_the_updates) == (-double, formula, updates)
