"""Large work is done, in parts where it must be."""

import numpy as np
import pytest
from sklearn.svm import SVC

from plaviz import InputError, Settings
from plaviz.experiment.run import Runner
from plaviz.learn import descent, kernel
from plaviz.learn.arithmetic import Examples
from plaviz.learn.counting import check_operations
from tests.helpers import preset


def shaped(examples, features):
    """They take no memory."""
    return Examples(np.broadcast_to(0.5, (examples, features)), np.resize([-1.0, 1.0], examples))


def test_the_pockets_shortcut_is_counted_only_where_its_table_is_affordable():
    assert check_operations(shaped(4_000, 40)) == 4_000
    assert check_operations(shaped(4_000, 12_340)) == 4_000 * 12_341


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
    whole = fit.scores(Examples(rows, np.zeros(len(rows))))
    monkeypatch.setattr(kernel, "_MAX_VALUES", 1_000)
    np.testing.assert_array_equal(fit.scores(Examples(rows.copy(), np.zeros(len(rows)))), whole)
    with pytest.raises(InputError, match="Scoring 500 examples"):
        fit.features_of(rows.copy())


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {"dataset": "digit-shapes", "multiclass": "off", "positive": "8"},
        {"dataset": "rare", "size": 2400, "svm_c": 100},
    ],
)
def test_the_kernel_svm_answers_on_thousands_of_examples_where_libsvm_stops_short(changes):
    run = Runner().run(Settings(models=["kernel-svm"], **changes))
    train = run.data.train
    theirs = SVC(C=run.settings.svm_c, gamma=run.settings.gamma).fit(train.X, train.y)
    assert run.outcome("kernel-svm").train_errors == pytest.approx(np.sum(theirs.predict(train.X) != train.y), abs=1)


@pytest.mark.parametrize("changes", [{}, {"dataset": "wine", "multiclass": "joint"}, {"max_updates": 777}])
def test_a_long_descent_is_thinned_and_trains_to_the_end(monkeypatch, changes):
    settings = Settings(models=["logistic-descent"], batch_size=2, epochs=23, **changes)
    whole = Runner().run(settings).histories()["logistic-descent"]
    monkeypatch.setattr("plaviz.learn.recording.trace._MAX_KEPT_STEPS", 100)
    thinned = Runner().run(settings).histories()["logistic-descent"]

    assert 50 < len(thinned) <= 102
    assert thinned.updates[:6].tolist() == [0, 1, 2, 3, 4, 5]
    assert thinned.updates[-1] == thinned.fit.total_updates == len(whole) - 1
    assert len(set(np.diff(thinned.updates[6:-1]))) == 1
    np.testing.assert_array_equal(thinned.weights, whole.weights[thinned.updates])
    np.testing.assert_array_equal(thinned.times, whole.times[thinned.updates])


@pytest.mark.slow
def test_the_perceptron_goes_on_past_ten_million_updates():
    fit = Runner().run(Settings(dataset="spirals", models=["perceptron"], epochs=500_000)).training.fits["perceptron"]
    assert (fit.epochs, fit.total_updates > 10**7, fit.notes) == (500_000, True, ())
