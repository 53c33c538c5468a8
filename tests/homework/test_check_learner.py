import random

import numpy as np
import pytest

import plaviz
from plaviz import InputError, check_learner
from plaviz.homework.judging import judge
from plaviz.homework.program import SPARE_LINES_ON_SMALL_TABLES, Program
from plaviz.homework.tables import tables_for
from tests.api import students
from tests.api.students import perceptron
from tests.homework import right
from tests.homework.right import RIGHT
from tests.homework.wrong import WRONG, without_the_bias

TIES = {
    "mistake": lambda score, label: np.sign(score) != label,
    "positive": lambda score, label: (1 if score >= 0 else -1) != label,
    "negative": lambda score, label: (1 if score > 0 else -1) != label,
}


@pytest.mark.parametrize(("against", "mine"), [(against, mine) for against in RIGHT for mine in RIGHT[against]])
def test_a_right_program_passes(against, mine):
    feedback = check_learner(mine, against)
    assert (feedback.passed, feedback.score, feedback.borrows) == (True, 1, ()), feedback


@pytest.mark.parametrize(("against", "mine", "cause"), [(rule, *each) for rule in WRONG for each in WRONG[rule]])
def test_a_wrong_program_fails_and_is_told_the_cause(against, mine, cause):
    feedback = check_learner(mine, against)
    assert (feedback.passed, feedback.score < 1) == (False, True)
    assert cause in feedback.message


@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("against", RIGHT)
def test_no_verdict_depends_on_the_seed(against, seed):
    programs = [*RIGHT[against], *(mine for mine, cause in WRONG[against] if cause != "never to end")]
    assert [passes(mine, against, seed) for mine in programs] == [mine in RIGHT[against] for mine in programs]


def passes(mine, against, seed):
    """Without the search for a cause or a wrapper, which is what takes the time."""
    program = Program(mine, "mine", SPARE_LINES_ON_SMALL_TABLES)
    return not judge(program, [against], tables_for(seed), explains=False).verdict.lost


def test_what_cannot_be_seen_is_named():
    def unseeded(X, y, epochs):
        return right.last_of(
            right.descent(right.logistic, start=lambda size: np.random.default_rng().normal(0, 0.1, size))
        )(X, y, epochs)

    feedback = check_learner(unseeded, "logistic-descent")
    assert (feedback.passed, feedback.unchecked) == (True, ("gradient", "update", "stopping"))
    assert "Not seen, so not checked: gradient, update and stopping" in feedback.message


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("eta", [0.3, 1e-9])
def test_any_tie_rule_and_learning_rate_pass_and_are_named(tie, eta):
    first_line = check_learner(perceptron(TIES[tie], lambda x, label: eta * label * x)).message.splitlines()[0]
    assert first_line.startswith("Passed.")
    assert f"“{tie}”" in first_line
    assert first_line.endswith(f"learning rate {eta:g}.".replace("-", "−"))


@pytest.mark.parametrize(
    ("mine", "told"),
    [
        (right.bias_last, "a function that gives its weights with the bias last. It was given the labels −1 and +1."),
        (right.Seeded, "a class that gives its weights in `w_` with the bias in `b_`. It assumes the labels 0 and 1"),
        (right.returns_a_pair, "Only its last weights can be seen"),
    ],
)
def test_the_message_says_how_the_code_was_understood(mine, told):
    assert told in check_learner(mine).message


def test_a_generator_is_shown_its_first_wrong_update_and_keeps_the_credit_for_the_rest():
    feedback, (x1, x2) = check_learner(perceptron(move=without_the_bias)), tables_for(0).separable[0].X[0]
    assert repr(feedback).replace("−", "-").splitlines()[2:6] == [
        f"At update 1, on X[0] = ({x1}, {x2}) with y = +1:",
        "  before:   (0, 0, 0); the bias comes first",
        f"  expected: (1, {x1}, {x2})",
        f"  actual:   (0, {x1}, {x2})",
    ]
    assert (bool(feedback), feedback.score) == (False, 0.8)
    assert feedback.parts == {"update": True, "bias": False, "mistakes": True, "stopping": True}


@pytest.mark.parametrize("against", RIGHT)
@pytest.mark.parametrize(
    "mine",
    [
        lambda X, y, epochs: np.zeros(X.shape[1] + 1),
        lambda X, y, epochs: np.ones(X.shape[1] + 1),
        lambda X, y, epochs: (np.ones(X.shape[1]), 0),
        lambda X, y, epochs: np.ones(len(X)),
        lambda X, y, epochs: np.random.randn(X.shape[1] + 1),
        lambda X, y, epochs: 1 / 0,
        lambda X, y, epochs: "to do",
        lambda X, y, epochs: None,
    ],
    ids=["zeros", "ones", "no bias", "one each", "random", "raises", "text", "nothing"],
)
def test_a_stub_gets_nothing(against, mine):
    assert check_learner(mine, against).score == 0


def test_a_seed_decides_the_tables_and_the_callers_random_state_is_left_alone():
    np.random.seed(5)
    before = random.getstate(), np.random.get_state()[1].tolist()
    messages = [check_learner(perceptron(move=without_the_bias), seed=seed).message for seed in (1, 1, 2)]
    assert messages[0] == messages[1] != messages[2]
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


def test_a_borrowed_learner_passes_and_is_named():
    feedback = check_learner(plaviz.Perceptron())
    assert (feedback.passed, feedback.borrows) == (True, ("plaviz",))


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match="against must be"):
        check_learner(students.textbook, against="svm")
    with pytest.raises(InputError, match="The seed is a whole number"):
        check_learner(students.textbook, seed=-1)
    with pytest.raises(InputError, match="without calling it"):
        check_learner(students.textbook(np.ones((1, 1)), [1], 1))
