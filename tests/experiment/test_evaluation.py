import itertools
import os
import threading
from asyncio import CancelledError

import joblib
import numpy as np
import pytest
from joblib import parallel_config
from sklearn.metrics import balanced_accuracy_score

from plaviz import InputError, Perceptron, Settings
from plaviz.api.evaluation import evaluation_of
from plaviz.errors import no_progress
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.folds import make_folds, run_on_each
from plaviz.experiment.prepared import prepare
from plaviz.experiment.run import Runner
from plaviz.experiment.sweep import sweep
from plaviz.experiment.tuning import tune
from plaviz.screens.vary import bound_sentence, errors_sentence
from tests.helpers import preset, run_inside, run_preset


def on_preset(work, name, **changes):
    return work(Runner(), preset(name, **changes))


def folds_of(name):
    return make_folds(Runner().problem(preset(name)), preset(name))


def test_folds_train_in_a_random_order_so_a_sorted_table_scores_fairly():
    evaluation = on_preset(evaluate, "sonar-mines", repeats=10)
    perceptron, pocket = (evaluation.values(name).reshape(10, 5).mean(axis=1) for name in ("perceptron", "pocket"))
    assert 0.57 <= perceptron.mean() <= 0.73 <= pocket.mean() <= 0.81
    assert min(perceptron) > 0.53
    assert min(pocket) > 0.56
    assert evaluation.notes == ()


def test_the_pockets_record_counts_the_folds():
    evaluation = on_preset(evaluate, "sonar-mines")
    assert evaluation.values("perceptron", "test_errors").tolist() == [21, 18, 10, 13, 11]
    assert evaluation.values("pocket", "test_errors").tolist() == [10, 6, 11, 9, 12]
    assert evaluation.record("pocket", "perceptron") == {"wins": 3, "ties": 0, "losses": 2}


def test_a_sorted_table_that_is_visited_in_its_order_is_pointed_out():
    assert "sorted by class" in on_preset(evaluate, "sonar-mines", folds=0, test_size=0).notes[0]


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


def test_the_preprocessing_is_fitted_anew_in_each_fold():
    for fold in folds_of("welcome"):
        assert prepare(*fold.cut(), 1, "all").train.X.mean(axis=0) == pytest.approx([0, 0], abs=1e-12)


def test_balanced_accuracy_is_scikit_learns():
    rows = run_inside("credit-approval").data
    expected = balanced_accuracy_score(rows.test.y, Perceptron().fit(rows.train.X, rows.train.y).predict(rows.test.X))
    evaluation = on_preset(evaluate, "credit-approval", folds=0)
    assert evaluation.values("perceptron", "balanced_accuracy") == pytest.approx([expected])


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["threading", "loky"])
def test_results_do_not_depend_on_the_workers(backend):
    expected = evaluation_of(on_preset(evaluate, "welcome", repeats=2)).to_dict()
    with joblib.parallel_config(backend=backend, n_jobs=2):
        assert evaluation_of(on_preset(evaluate, "welcome", repeats=2)).to_dict() == expected


@pytest.mark.slow
def test_processes_start_only_for_much_work_and_a_callers_backend_is_respected(monkeypatch):
    def places_used(seconds_for_a_fold):
        clock = itertools.count(0, seconds_for_a_fold)
        monkeypatch.setattr("plaviz.experiment.folds.monotonic", lambda: next(clock))
        return set(run_on_each(lambda *_: (os.getpid(), threading.get_ident()), folds_of("welcome"), "", no_progress))

    here = {(os.getpid(), threading.get_ident())}
    assert places_used(0.01) == here
    assert places_used(10) - here
    with joblib.parallel_config(backend="sequential"):
        assert places_used(10) == here
    with joblib.parallel_config(backend="threading", n_jobs=2):
        assert places_used(0.01).isdisjoint(here)


def test_more_folds_than_rows_of_a_class_names_the_class():
    with pytest.raises(InputError, match="Class “1” has only 2 examples, too few for 3 folds"):
        on_preset(evaluate, "xor", folds=3)


@pytest.mark.parametrize(
    ("vary", "own_value"),
    [
        ("eta", 0.1),
        ("epochs", 20),
        ("degree", 1),
        ("share", 1.0),
        ("scale", "standard"),
        ("check", "update"),
    ],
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
    assert any("early, poor weights" in note for note in on_preset(evaluate, "iris-separable", folds=0).notes)
    assert not any("early, poor weights" in note for note in on_preset(evaluate, "iris-overlap").notes)


def test_the_chosen_models_join_the_six_and_score_as_in_a_run():
    evaluation = on_preset(evaluate, "iris-overlap", folds=0, models=["svm", "least-squares"])
    assert evaluation.models == [
        "svm", "least-squares", "perceptron", "pocket", "averaged", "sklearn", "logistic", "majority"
    ]  # fmt: skip
    scores = evaluation.outcomes[0].scores
    assert [(scores[name].train_errors, scores[name].test_errors) for name in ("svm", "least-squares")] == [
        (2, 3), (3, 3)
    ]  # fmt: skip


def test_many_classes_score_as_in_a_run():
    evaluation = on_preset(evaluate, "three-irises", folds=0)
    assert [evaluation.values(name, "test_errors") for name in ("perceptron", "pocket")] == [[1], [2]]
    assert evaluation.values("majority", "balanced_accuracy") == pytest.approx([1 / 3])


def test_a_warning_of_many_folds_is_given_once():
    [note] = on_preset(evaluate, "adaline-diverges").notes
    assert note.startswith("Adaline diverges")


def test_without_redrawing_only_the_order_varies():
    exercise = {"size": 100, "repeats": 4}
    assert len(set(on_preset(evaluate, "random-orders", **exercise).updates_to_converge())) == 4
    in_one_order = on_preset(evaluate, "random-orders", order="cyclic", **exercise)
    assert len(set(in_one_order.updates_to_converge())) == 1
    assert "repeats are all alike" in in_one_order.notes[0]


def cancel(stage, _share_done):
    raise CancelledError(stage)


def test_too_many_runs_are_refused():
    with pytest.raises(InputError, match="10,000 runs, past the limit of 5,000"):
        on_preset(evaluate, "welcome", repeats=2_000)


@pytest.mark.parametrize(("work", "vary"), [(evaluate, "nothing"), (tune, "check")])
def test_work_can_be_abandoned_inside_a_fold(work, vary):
    reports = []

    def cancel_at_the_third_report(stage, share_done):
        reports.append(share_done)
        if len(reports) >= 3:
            cancel(stage, share_done)

    with parallel_config(n_jobs=1), pytest.raises(CancelledError):
        work(Runner(), preset("credit-approval", folds=0, epochs=150_000, vary=vary), cancel_at_the_third_report)
    assert set(reports) == {0}


@pytest.mark.parametrize(("dataset", "vary"), [("blobs", "gap"), ("rings", "size"), ("line", "dimensions")])
def test_a_generators_sweep_stays_below_the_bound(dataset, vary):
    exercise = {"flip": 0, "size": 30, "test_size": 0, "folds": 0, "repeats": 2, "epochs": 10_000}
    found = sweep(Runner(), Settings(dataset=dataset, vary=vary, **exercise))
    assert found.updates["converged"].tolist() == [1] * len(found.updates)
    assert (found.updates["updates"] <= found.updates["bound"]).all()
    assert bound_sentence(found).startswith("The perceptron converged in 100% of the runs.")


def test_a_sweep_of_the_degree_stops_where_the_features_are_too_many():
    found = on_preset(tune, "sonar-mines", vary="degree", validation=50, epochs=1)
    assert (found.table["value"].unique().tolist(), found.notes[0][:16]) == ([1, 2], "From degree 3 on")


def test_a_sweep_has_the_chosen_models_and_a_sentence_about_the_first():
    found = on_preset(sweep, "iris-overlap", vary="share", values=[0.2, 1], folds=0, models=["svm"])
    assert errors_sentence(found, ("svm",)) == (
        "Training share, for the SVM: its training error is lowest at 100% (2.7%) and highest at 20% (13.3%); "
        "its test error is lowest at 100% (12.0%) and highest at 20% (20.0%)."
    )


def test_a_setting_that_does_not_shape_the_dataset_cannot_be_varied():
    with pytest.raises(InputError, match="“gap” doesn't shape this dataset"):
        on_preset(sweep, "welcome", vary="gap")


@pytest.mark.parametrize(
    ("varied", "dataset", "kept"), [("size", "iris", "nothing"), ("size", "blobs", "size"), ("eta", "iris", "eta")]
)
def test_another_dataset_clears_a_varied_setting_that_it_lacks(varied, dataset, kept):
    assert Settings(dataset="circles", vary=varied).change(dataset=dataset).vary == kept
