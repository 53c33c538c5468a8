import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier

from plaviz.learn.arithmetic import wrong_rows
from plaviz.learn.counting import errors_at
from plaviz.learn.perceptron import train
from plaviz.learn.pocket import choose_looks, watch
from plaviz.learn.rule import Rule
from tests.helpers import run_preset


def trace_of(X, y, **rule):
    X = np.array(X, float).reshape(len(y), -1)
    return train(X, np.array(y, float), Rule(**rule), np.random.RandomState(0))


def errors_by_update(trace):
    return errors_at(trace, np.arange(trace.updates + 1), trace.X, trace.y).tolist()


def test_errors_are_true_errors_and_not_the_updates_of_an_epoch():
    trace = trace_of([1, 2, 3, 4, 5], [-1, -1, -1, -1, 1], epochs=1)
    assert (trace.updates, trace.final.tolist(), errors_by_update(trace)) == (2, [0, 4], [4, 1, 4])


def test_pocket_only_watches_and_keeps_a_copy_of_the_weights():
    X, y = [1, 2, 3, 4], [-1, 1, -1, 1]
    assert errors_by_update(trace_of(X, y, max_updates=8)) == [2, 2, 2, 2, 2, 2, 2, 2, 1]
    longer = trace_of(X, y, max_updates=9)
    assert watch(longer, choose_looks(longer, "update")).weights.tolist() == [-2, 1] != longer.final.tolist()


def test_rows_far_from_the_origin_converge_late():
    trace = trace_of([10, 11, 12, 13], [-1, -1, 1, 1])
    assert (trace.updates, trace.epochs, trace.converged) == (144, 68, True)


@pytest.mark.parametrize("tie", ["positive", "negative", "mistake"])
@pytest.mark.parametrize("size", [1e-9, 0.1, 1, 1e9])
def test_the_shortcut_counts_as_the_one_arithmetic_does_among_many_near_ties(tie, size):
    random = np.random.RandomState(1)
    trace = trace_of(random.randint(0, 4, (40, 3)) * size, random.choice([-1, 1], 40), tie=tie, epochs=400)
    every = trace.weights_at(np.arange(trace.updates + 1))
    assert trace.updates > 4096
    assert errors_by_update(trace) == [wrong_rows(trace.X, trace.y, each, tie).sum() for each in every]


@pytest.mark.parametrize("bias", [True, False])
def test_the_averaged_perceptron_is_scikit_learns(bias):
    rows = run_preset("sonar-mines").prepared.train
    theirs = SGDClassifier(
        loss="perceptron", penalty=None, learning_rate="constant", eta0=1, average=True, shuffle=False,
        tol=None, max_iter=12, fit_intercept=bias,
    ).fit(rows.X, rows.y)  # fmt: skip
    ours = trace_of(rows.X, rows.y, tie="mistake", epochs=12, bias=bias).averaged()
    assert ours == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-10)


def test_a_cut_trace_is_the_trace_of_a_capped_run():
    rows = run_preset("iris-overlap").prepared.train
    cut = trace_of(rows.X, rows.y, order="shuffle").until(500)
    capped = trace_of(rows.X, rows.y, order="shuffle", max_updates=500)
    assert (cut.final.tolist(), cut.epochs, cut.total_picks) == (
        capped.final.tolist(),
        capped.epochs,
        capped.total_picks,
    )


@pytest.mark.parametrize("eta", [0.1, 0.7, 1])
def test_typed_decimals_tie_as_they_do_on_paper(eta):
    on_the_line = {"X": [[1, 1], [0, 0]], "y": [1, -1], "start": (-0.3, 0.1, 0.2), "eta": eta}
    assert trace_of(**on_the_line, tie="positive").updates == 0
    assert trace_of(**on_the_line, tie="negative").rows[0] == 0
