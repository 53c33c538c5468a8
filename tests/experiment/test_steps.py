import numpy as np
import pytest

import plaviz
from plaviz.api.result import run_of
from plaviz.experiment.steps import worksheet_of
from tests.helpers import run_preset, weights_of


def work_through(result, model="perceptron"):
    return worksheet_of(run_of(result), model)


@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random", "random-mistake"])
@pytest.mark.parametrize("check", ["update", "epoch", "ratchet"])
def test_the_steps_are_the_run_with_its_other_visits_filled_in(order, check):
    result = run_preset("welcome", order=order, check=check, epochs=6)
    steps, causes = work_through(result).steps, run_of(result).histories()["perceptron"].rows[1:]
    assert [step.example for step in steps if step.is_misclassified] == causes.tolist()
    assert all(step.is_update == step.is_misclassified == (step.y * step.scores[0] < 0) for step in steps)
    assert (steps[-1].after[0] * 0.1).tolist() == weights_of(result.perceptron)
    assert steps[-1].pocket.errors_after == result.pocket.train_errors


def test_an_exercise_with_typed_weights_comes_out_as_on_paper():
    # By hand: 0,0 and 0,1 are right; 1,0 scores 0.1, so (−0.3, 0.2, −0.1); 1,1 then scores −0.2.
    settings = plaviz.Settings(dataset="and", eta=0.1, start_weights=[-0.2, 0.3, -0.1])
    sheet = work_through(plaviz.run(settings))
    assert [step.scores[0] for step in sheet.steps[:4]] == pytest.approx([-0.2, -0.3, 0.1, -0.2])
    assert sheet.steps[3].after[0] * sheet.unit == pytest.approx([-0.2, 0.3, 0])


def test_a_tie_that_rounding_hides_is_pointed_out():
    points = [(0.1, 0.2, "A"), (5, 5, "B")]
    settings = plaviz.Settings(dataset="points", points=points, start_weights=[-3, 10, 10], eta=10)
    hidden = settings.change(points=[(0.1, 0.3, "A"), (5, 5, "B")], start_weights=[0, 30, -10])
    assert work_through(plaviz.run(hidden)).steps[0].tie_on_paper
    assert not work_through(plaviz.run(settings.change(start_weights=[1, 1, 1]))).steps[0].tie_on_paper


def test_large_data_is_refused_with_its_size():
    with pytest.raises(plaviz.InputError, match="This run has 43 features and 517 examples"):
        work_through(run_preset("credit-approval"))


@pytest.mark.parametrize(("model", "first_factor"), [("adaline", -1), ("logistic-descent", -0.5)])
def test_an_epochs_terms_add_up_to_its_gradient_step(model, first_factor):
    result = run_preset("or-gate", models=[model], start="zeros")
    steps = work_through(result, model).steps
    assert [step.is_update for step in steps] == [False, False, False, True] * 5
    assert steps[0].gradient.factor == first_factor
    for step in steps[3::4]:
        assert step.after[0] == pytest.approx(step.before[0] + 0.2 * step.gradient.total / 4)
    assert steps[-1].after[0].tolist() == weights_of(result.models[model])


def test_a_joint_step_changes_the_rows_of_the_actual_and_the_predicted_class():
    steps = work_through(run_preset("three-irises", epochs=2)).steps
    assert sum(step.is_update for step in steps) > 20
    for step in steps:
        actual, predicted = np.eye(3)[[int(step.y), step.scores.argmax()]]
        assert step.after - step.before == pytest.approx(np.outer(actual - predicted, [1, *step.x]))


def test_against_the_rest_a_step_changes_each_row_whose_score_has_the_wrong_sign():
    steps = work_through(run_preset("three-irises", epochs=2, multiclass="one-vs-rest")).steps
    assert any(step.is_update and not step.is_misclassified for step in steps)
    for step in steps:
        wanted, found = np.eye(3)[int(step.y)], step.scores >= 0
        assert step.after - step.before == pytest.approx(np.outer(wanted - found, [1, *step.x]))


def test_a_long_run_is_worked_through_only_at_its_beginning():
    sheet = work_through(run_preset("iris-overlap"))
    assert (len(sheet.steps), sheet.total_steps) == (2_000, 7_500)
