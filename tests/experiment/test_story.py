import pytest

from plaviz.experiment import story
from tests.helpers import preset, run_preset, run_table


def told(result):
    settings = result.settings
    return story.what_happened(result, story.can_converge(result.prepared, settings.fit_intercept, settings.tie))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("iris-overlap", "The perceptron ended with 11 of 75 training rows wrong. The pocket kept update 712, with 5."),
        ("iris-overlap", "can't converge"),
        ("sonar-mines", "the pocket does worse: 8 wrong against 7"),
        ("welcome", "both get 1 wrong"),
        ("xor", "kept the start weights, also with 2"),
        ("iris-separable", "converged after 10 updates, in epoch 6"),
    ],
)
def test_the_sentence_stays_true_however_the_run_went(name, words):
    assert words in told(run_preset(name))


def test_too_few_epochs_are_never_called_inseparable():
    sentence = told(run_table({"x": [10, 11, 12, 13], "y": [0, 0, 1, 1]}, epochs=20))
    assert "not converged yet" in sentence
    assert "No line" not in sentence


def test_eta_is_called_idle_only_from_a_zero_start():
    assert "eta changes nothing" in story.why_eta_is_idle(preset("xor"))
    assert story.why_eta_is_idle(preset("welcome")) is None
    assert story.why_eta_is_idle(preset("xor", start_weights=[1, 0, 0])) is None


def test_the_confusion_matrix_keeps_rows_on_the_line_apart_when_a_tie_is_a_mistake():
    result = run_preset("xor", tie="mistake", epochs=1)
    table = story.confusion_table(result, result.perceptron, result.prepared.train)
    assert (result.perceptron.train_errors, table["on the line"].tolist()) == (4, [2, 2])


def test_the_baseline_is_the_training_rows_commoner_class():
    assert story.score_table(run_preset("credit-approval")).loc["Always “-”"].tolist() == [
        "219 of 517", "57.6%", "88 of 173", "49.1%"
    ]  # fmt: skip
