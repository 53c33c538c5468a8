import pytest

import plaviz
from plaviz.experiment.steps import work_through
from tests.helpers import run_preset, weights_of


@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random", "random-mistake"])
@pytest.mark.parametrize("check", ["update", "epoch", "ratchet"])
def test_the_steps_are_the_run_with_its_right_picks_filled_in(order, check):
    result = run_preset("welcome", order=order, check=check, epochs=6)
    steps = work_through(result).steps
    assert [step.row for step in steps if step.is_wrong] == result.training.trace.rows.tolist()
    assert all(step.is_wrong == (step.y * step.score < 0) for step in steps)
    assert steps[-1].after.tolist() == weights_of(result.perceptron)
    assert steps[-1].pocket_errors == result.pocket.train_errors


def test_an_exercise_with_typed_weights_comes_out_as_on_paper():
    # By hand: 0,0 and 0,1 are right; 1,0 scores 0.1, so (−0.3, 0.2, −0.1); 1,1 then scores −0.2.
    settings = plaviz.Settings(dataset="and", eta=0.1, start_weights=[-0.2, 0.3, -0.1])
    steps = work_through(plaviz.run(settings)).steps
    assert [step.score for step in steps[:4]] == pytest.approx([-0.2, -0.3, 0.1, -0.2])
    assert steps[3].after == pytest.approx([-0.2, 0.3, 0])


def test_a_tie_that_rounding_hides_is_pointed_out():
    points = [(0.1, 0.2, "A"), (5, 5, "B")]
    settings = plaviz.Settings(dataset="points", points=points, start_weights=[-3, 10, 10], eta=10)
    hidden = settings.change(points=[(0.1, 0.3, "A"), (5, 5, "B")], start_weights=[0, 30, -10])
    assert work_through(plaviz.run(hidden)).steps[0].tie_on_paper
    assert not work_through(plaviz.run(settings.change(start_weights=[1, 1, 1]))).steps[0].tie_on_paper


def test_large_data_is_refused_with_its_size():
    with pytest.raises(plaviz.InputError, match="This run has 43 features and 517 rows"):
        work_through(run_preset("credit-approval"))
