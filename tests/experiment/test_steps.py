import numpy as np
import pytest

import plaviz
from plaviz.api.result import run_of
from plaviz.experiment.steps import worksheet_of
from tests.helpers import run_preset, weights_of


def work_through(result, model="perceptron"):
    """The sheet, and the weights at the start and after each step."""
    sheet = worksheet_of(run_of(result), model)
    history = sheet.histories[model]
    return sheet, history.weights[np.searchsorted(history.times, np.arange(len(sheet) + 1), "right") - 1] * history.unit


@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random", "random-mistake"])
@pytest.mark.parametrize("check", ["update", "epoch", "ratchet"])
def test_the_steps_are_the_run_with_its_other_visits_filled_in(order, check):
    result = run_preset("welcome", order=order, check=check, epochs=6)
    (sheet, weights), run = work_through(result), run_of(result)
    is_wrong = run.data.train.y[sheet.visited] * sheet.scores[:, 0] < 0
    assert sheet.visited[is_wrong].tolist() == run.histories()["perceptron"].rows[1:].tolist()
    assert np.diff(weights, axis=0).any(axis=(1, 2)).tolist() == is_wrong.tolist()
    assert weights[-1, 0].tolist() == weights_of(result.perceptron)
    assert sheet.histories["pocket"].train_errors[sheet.pocket.states[-1]] == result.pocket.train_errors
    assert not np.diff(sheet.pocket.states)[~sheet.pocket.checks].any()


def test_an_exercise_with_typed_weights_comes_out_as_on_paper():
    # By hand: 0,0 and 0,1 are right; 1,0 scores 0.1, so (−0.3, 0.2, −0.1); 1,1 then scores −0.2.
    sheet, weights = work_through(plaviz.run(dataset="and", eta=0.1, start_weights=[-0.2, 0.3, -0.1]))
    assert sheet.scores[:4, 0] == pytest.approx([-0.2, -0.3, 0.1, -0.2])
    assert weights[4, 0] == pytest.approx([-0.2, 0.3, 0])


def test_large_data_is_refused_with_its_size():
    with pytest.raises(plaviz.InputError, match="This run has 43 features and 517 examples"):
        work_through(run_preset("credit-approval"))


def changes_and_inputs(result):
    (sheet, weights), train = work_through(result), run_of(result).data.train
    for example, scores, change in zip(sheet.visited, sheet.scores, np.diff(weights, axis=0), strict=True):
        yield np.eye(3)[train.class_indexes[example]], scores, change, [1, *train.X[example]]


def test_a_joint_step_changes_the_rows_of_the_actual_and_the_predicted_class():
    steps = list(changes_and_inputs(run_preset("three-irises", epochs=2)))
    assert sum(change.any() for _, _, change, _ in steps) > 20
    for actual, scores, change, x in steps:
        assert change == pytest.approx(np.outer(actual - np.eye(3)[scores.argmax()], x))


def test_against_the_rest_a_step_changes_each_row_whose_score_has_the_wrong_sign():
    steps = list(changes_and_inputs(run_preset("three-irises", epochs=2, multiclass="one-vs-rest")))
    assert any(change.any() and actual[scores.argmax()] for actual, scores, change, _ in steps)
    for actual, scores, change, x in steps:
        assert change == pytest.approx(np.outer(actual - (scores >= 0), x))


def test_a_long_run_is_worked_through_only_at_its_beginning():
    sheet, _ = work_through(run_preset("iris-overlap"))
    assert (len(sheet), sheet.total_steps) == (2_000, 7_500)
