import numpy as np
import pytest

from plaviz import InputError, check_learner
from plaviz.learn.arithmetic import TIE_CLASS, scores
from plaviz.learn.homework.trial import TABLES, Trial
from tests.api import students
from tests.api.students import perceptron, pocket


def zero_is_positive(score, label):
    return (1 if score >= 0 else -1) != label


def zero_is_negative(score, label):
    return (1 if score > 0 else -1) != label


def without_the_bias(x, label):
    return label * np.r_[0, x[1:]]


TIES = {
    "mistake": lambda score, label: np.sign(score) != label,
    "positive": zero_is_positive,
    "negative": zero_is_negative,
}


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("eta", [1, 0.1, 0.3, 2, 1e-9])
def test_any_tie_rule_and_learning_rate_pass_and_are_named(tie, eta):
    mine = perceptron(TIES[tie], lambda x, label: eta * label * x)
    for feedback in (check_learner(mine), check_learner(pocket(inner=mine), against="pocket")):
        assert feedback.passed
        assert f"“{tie}”" in feedback.message
        assert feedback.message.endswith(f"learning rate {eta:g}.".replace("-", "−"))


@pytest.mark.parametrize("mine", [students.textbook, students.with_lists, perceptron(yields="visit")])
def test_an_honest_perceptron_passes(mine):
    assert check_learner(mine).message.startswith("Passed.")


@pytest.mark.parametrize(
    "mine",
    [
        pocket(yields="swap"),
        pocket(yields="current at swap"),
        pocket(counts_the_start=False),
        pocket(keep=list),
        pocket(keep=lambda w: w, inner=students.textbook),  # no copy is needed if nothing changes in place
    ],
)
def test_an_honest_pocket_passes(mine):
    assert check_learner(mine, against="pocket").message.startswith("Passed.")


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"move": without_the_bias}, "the bias is not updated"),
        ({"move": lambda x, label: 0.1 * without_the_bias(x, label)}, "the bias is not updated"),
        ({"move": lambda x, label: np.r_[1, label * x[1:]]}, "the bias is updated wrongly"),
        ({"move": lambda x, label: np.r_[label, 0.1 * label * x[1:]]}, "the bias is updated wrongly"),
        ({"move": lambda x, label: -label * x}, "the sign is reversed"),
        ({"move": lambda x, label: x}, "y is left out"),
        ({"score": lambda w, x: w[1:] @ x[1:]}, "the score leaves out the bias"),
        ({"shown": lambda w: np.roll(w, -1)}, "the bias comes last"),
        ({"order": lambda n: np.random.RandomState(0).permutation(n)}, "another order"),
        ({"passes": lambda epochs: 1}, "stops after one epoch"),
        ({"passes": lambda epochs: epochs + 1}, "more than `epochs`"),
        ({"yields": "epoch"}, "doesn't yield after every update"),
        ({"yields": "before"}, "yields before the update"),
        ({"start": 0.25}, "don't start at zero"),
    ],
)
def test_a_faulty_perceptron_is_told_the_cause(tie, fault, cause):
    feedback = check_learner(perceptron(TIES[tie], **fault))
    assert not feedback.passed
    assert cause in feedback.message


@pytest.mark.parametrize(
    ("is_mistake", "cause"),
    [
        (lambda score, label: True, "classified correctly"),
        (lambda score, label: label * score >= 0, "classified correctly"),
        (lambda score, label: label * score < 0, "it never updates"),
    ],
)
def test_a_wrong_test_for_a_mistake_is_named(is_mistake, cause):
    assert cause in check_learner(perceptron(is_mistake)).message


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"keep": lambda w: w}, "without copying"),
        ({"keep": lambda w: w[:]}, "without copying"),
        ({"keep": lambda w: w, "yields": "swap"}, "without copying"),
        ({"is_better": np.less_equal}, "write < and not <="),
        ({"is_better": np.greater}, "never swaps"),
        ({"remembers": False}, "remember the fewest errors"),
        ({"yields": "current"}, "Yield the pocket's weights"),
    ],
)
def test_a_faulty_pocket_is_told_the_cause(tie, fault, cause):
    feedback = check_learner(pocket(inner=perceptron(TIES[tie]), **fault), against="pocket")
    assert not feedback.passed
    assert cause in feedback.message


@pytest.mark.parametrize(
    ("mine", "cause"),
    [
        (students.pocket_with_a_separate_bias_and_no_copy, "without copying"),
        (pocket(inner=perceptron(move=without_the_bias)), "the bias is not updated"),
        (pocket(inner=perceptron(yields="epoch")), "after every update"),
    ],
)
def test_other_faults_in_a_pocket_are_named(mine, cause):
    assert cause in check_learner(mine, against="pocket").message


def test_the_message_has_the_update_the_example_and_both_weights():
    feedback = check_learner(perceptron(move=without_the_bias))
    assert not feedback
    assert repr(feedback).splitlines()[:4] == [
        "Not yet. “mine” parts from the perceptron's rule at update 1, in epoch 1, on the example X[0] = (−3, 2) "
        "with y = +1.",
        "  before:   (0, 0, 0); the bias comes first",
        "  expected: (1, −3, 2)",
        "  actual:   (0, −3, 2)",
    ]


def test_a_learner_that_raises_fails_with_its_error():
    feedback = check_learner(perceptron(move=lambda x, label: 1 / 0))
    assert not feedback.passed
    assert "At step 1, “mine” raised ZeroDivisionError" in feedback.message


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match="against must be"):
        check_learner(students.textbook, against="svm")
    with pytest.raises(InputError, match="without calling it"):
        check_learner(students.textbook(np.ones((1, 1)), [1], 1))


@pytest.mark.parametrize("tie", TIE_CLASS)
def test_only_the_zero_start_gives_an_example_of_the_tables_a_score_of_0(tie):
    for table in TABLES:
        updates = Trial(table, tie, False, [np.zeros(table.X.shape[1] + 1)]).updates[1:]
        assert np.abs(scores(table.X, np.array([step.weights for step in updates]))).min() >= 1
