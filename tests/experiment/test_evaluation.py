import threading

import joblib
import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from plaviz import InputError, Perceptron
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.folds import make_folds, run_on_each
from plaviz.experiment.prepared import prepare
from plaviz.experiment.runner import Runner
from plaviz.experiment.sweep import sweep
from plaviz.experiment.training import no_progress
from tests.helpers import preset, run_preset


def on_preset(work, name, **changes):
    settings = preset(name, **changes)
    return work(Runner().problem(settings), settings)


def test_sonar_folds_give_the_known_errors_and_explain_why_they_are_poor():
    evaluation = on_preset(evaluate, "sonar-mines")
    assert evaluation.values("perceptron", "test_errors").tolist() == [20, 20, 19, 19, 19]
    assert evaluation.values("pocket", "test_errors").tolist() == [17, 20, 15, 19, 20]
    assert evaluation.pocket_record() == {"wins": 2, "ties": 2, "losses": 1}
    assert "sorted by class" in evaluation.notes[0]


@pytest.mark.parametrize(("tol", "errors"), [(0.001, 10), (None, 6)])
def test_scikit_learns_perceptron_gives_its_known_errors(tol, errors):
    assert on_preset(evaluate, "sonar-mines", folds=0, sklearn_tol=tol).values("sklearn", "test_errors") == [errors]


def test_each_repeat_is_the_single_run_of_the_next_seed():
    evaluation = on_preset(evaluate, "welcome", folds=0, repeats=3)
    runs = [run_preset("welcome", seed=seed) for seed in (4, 5, 6)]
    assert evaluation.values("pocket", "test_errors").tolist() == [run.pocket.test_errors for run in runs]
    updates, curve = evaluation.mean_curve("pocket", "training")
    assert updates[-1] == max(run.updates for run in runs)
    assert curve[-1] == pytest.approx(np.mean([run.pocket.train_errors for run in runs]) / 75)


def test_the_recipe_is_fitted_anew_in_each_fold():
    for fold in on_preset(make_folds, "welcome"):
        assert prepare(*fold.cut()).train.X.mean(axis=0) == pytest.approx([0, 0], abs=1e-12)


def test_balanced_accuracy_is_scikit_learns():
    rows = run_preset("credit-approval").prepared
    expected = balanced_accuracy_score(rows.test.y, Perceptron().fit(rows.train.X, rows.train.y).predict(rows.test.X))
    evaluation = on_preset(evaluate, "credit-approval", folds=0)
    assert evaluation.values("perceptron", "balanced_accuracy") == pytest.approx([expected])


@pytest.mark.parametrize("config", [{"n_jobs": 1}, {"n_jobs": 3}, {"backend": "loky", "n_jobs": 2}])
def test_results_do_not_depend_on_the_workers(config):
    expected = on_preset(evaluate, "welcome", repeats=2).to_dict()
    with joblib.parallel_config(**config):
        assert on_preset(evaluate, "welcome", repeats=2).to_dict() == expected


def test_threads_are_the_default_and_a_callers_backend_is_respected():
    def threads_used():
        folds = on_preset(make_folds, "welcome")
        return set(run_on_each(lambda _: threading.get_ident(), folds, "", no_progress))

    with joblib.parallel_config(backend="sequential"):
        assert threads_used() == {threading.get_ident()}
    with joblib.parallel_config(n_jobs=2):
        assert threading.get_ident() not in threads_used()


def test_more_folds_than_rows_of_a_class_names_the_class():
    with pytest.raises(InputError, match="Class “1” has only 2 rows, too few for 3 folds"):
        on_preset(evaluate, "xor", folds=3)


@pytest.mark.parametrize(
    ("vary", "own_value"), [("eta", 0.1), ("epochs", 20), ("share", 1.0), ("scale", "standard"), ("check", "update")]
)
def test_a_sweep_passes_through_the_evaluations_own_result(vary, own_value):
    sepals = {"features": ["sepal length", "sepal width"]}
    table = on_preset(sweep, "welcome", vary=vary, **sepals).table
    pocket = table[table["model"] == "pocket"].set_index("value")
    accuracy = on_preset(evaluate, "welcome", **sepals).values("pocket").mean()
    assert pocket["test_error"][own_value] == pytest.approx(1 - accuracy)
    assert pocket["train_error"].nunique() > 1


def test_each_repeat_generates_its_own_rows():
    exercise = {"flip": 0, "test_size": 0, "order": "cyclic", "epochs": 1000}
    evaluation = on_preset(evaluate, "noisy-line", folds=0, repeats=4, **exercise)
    updates = [run_preset("noisy-line", seed=seed, **exercise).updates for seed in range(4)]
    assert (evaluation.updates_to_converge(), evaluation.notes) == (updates, ())
    assert len(set(updates)) == 4


def test_varying_the_scaling_explains_a_bad_range():
    with pytest.raises(InputError, match="Put the lower end first"):
        on_preset(sweep, "welcome", vary="scale", low=1, high=0)


def test_a_poor_average_of_a_short_run_is_explained():
    assert any("early, poor weights" in note for note in on_preset(evaluate, "iris-separable").notes)
    assert not any("early, poor weights" in note for note in on_preset(evaluate, "iris-overlap").notes)
