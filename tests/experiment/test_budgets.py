"""Work past a budget is refused before it is done. `python -m benchmarks budgets` checks the costs by the clock."""

import numpy as np
import pytest

from plaviz import InputError, Settings
from plaviz.experiment import folds, training
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.learn import descent, kernel
from plaviz.learn.arithmetic import Examples
from plaviz.learn.budget import check_operations
from plaviz.learn.models import MODELS
from tests.helpers import preset


def shaped(examples, features):
    """They take no memory."""
    return Examples(np.broadcast_to(0.5, (examples, features)), np.resize([-1.0, 1.0], examples))


@pytest.mark.parametrize("name", ["svm", "least-squares", "kernel-svm", "kernel-perceptron"])
def test_a_model_that_would_take_minutes_has_no_answer_and_the_others_go_on(name):
    learners = [MODELS[name], MODELS["majority"]]
    trained = training.train_models(shaped(9_700, 5_150), Settings(epochs=1), learners)
    assert "past the budget of work" in str(trained.failures[name])
    assert list(trained.models) == ["majority"]


def test_all_classes_share_a_models_budget(monkeypatch):
    monkeypatch.setattr(training, "SOLVING_BUDGET", 2 * 10**6)
    assert Runner().run(preset("iris-overlap", models=["svm", "majority"])).training.failures == {}
    three = Runner().run(Settings(multiclass="one-vs-rest", models=["svm", "majority"], test_size=0.5))
    assert list(three.training.failures) == ["svm"]


def test_the_pockets_shortcut_is_counted_only_where_its_table_is_affordable():
    assert check_operations(shaped(4_000, 40)) == 4_000
    assert check_operations(shaped(4_000, 12_340)) == 4_000 * 12_341


def test_slow_solvers_end_an_evaluation_in_its_first_fold(monkeypatch):
    monkeypatch.setattr("plaviz.experiment.evaluation.require_budget", lambda *_: None)
    monkeypatch.setattr(folds, "EVALUATION_BUDGET", 5 * 10**6)
    shares = set()
    with pytest.raises(InputError, match=r"solvers are so slow.*Use fewer"):
        evaluate(Runner(), preset("iris-overlap", models=["svm"], baselines=[]), lambda _, share: shares.add(share))
    assert shares == {0}


@pytest.mark.parametrize("shape", [(60, 40), (40, 60)])
@pytest.mark.parametrize("has_bias", [True, False])
def test_the_largest_eigenvalue_of_a_large_table_is_found_alone(monkeypatch, shape, has_bias):
    X = np.random.RandomState(0).normal(0.1, 1, shape)
    with_bias = np.column_stack([np.full(len(X), has_bias), X])
    monkeypatch.setattr(descent, "_LARGEST_FOR_ALL_EIGENVALUES", 10)
    expected = np.linalg.norm(with_bias, 2) ** 2 / len(X)
    assert descent._largest_eigenvalue(X, has_bias) == pytest.approx(expected, rel=1e-6)


def test_a_kernel_model_scores_any_number_of_new_rows_in_parts(monkeypatch):
    run = Runner().run(preset("iris-overlap", models=["kernel-svm"]))
    fit, rows = run.training.fits["kernel-svm"], np.random.RandomState(0).normal(size=(500, 2))
    whole = fit.scores(rows)
    monkeypatch.setattr(kernel, "_MAX_VALUES", 1_000)
    np.testing.assert_array_equal(fit.scores(rows.copy()), whole)
    with pytest.raises(InputError, match="Scoring 500 examples"):
        fit.features_of(rows.copy())
