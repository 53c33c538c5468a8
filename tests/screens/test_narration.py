import re

import pytest

from plaviz.api.result import run_of
from plaviz.experiment import separability as exact
from plaviz.experiment.run import Runner
from plaviz.experiment.scores import confusion_counts
from plaviz.screens import narration, separability
from tests.helpers import preset, run_inside, run_table


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("iris-overlap", "The perceptron ends with 11 of 75 training examples misclassified, and can't converge"),
        ("iris-overlap", "The pocket kept the weights from update 712, which misclassify 5."),
        ("iris-overlap", "On the 25 test examples it does better: 3 errors against 4."),
        ("sonar-mines", "has not converged yet, but will"),
        ("sonar-mines", "it does worse: 8 errors against 7"),
        ("welcome", "both misclassify 1."),
        ("xor", "kept the start weights, which also misclassify 2."),
        ("iris-separable", "converged after 10 updates, and classifies all 100 training examples correctly. Epoch 6 "),
        ("iris-separable", "The pocket holds the same weights."),
        ("three-irises", "5 of 112 training examples misclassified, and has not converged. "),
    ],
)
def test_the_sentence_stays_true_however_the_run_went(name, words):
    assert words in narration.what_happened(run_inside(name))


def test_other_models_are_counted_in_their_order():
    assert narration.what_happened(run_inside("iris-overlap", models=["svm", "least-squares", "perceptron"])) == (
        "In the end, of 75 training examples, the SVM misclassifies 2, least squares 3 and the perceptron 11. "
        "Of 25 test examples: 3, 3 and 4. The perceptron can't converge: the examples are not linearly separable."
    )


def test_too_few_epochs_are_never_called_inseparable():
    sentence = narration.what_happened(run_of(run_table({"x": [10, 11, 12, 13], "y": [0, 0, 1, 1]}, epochs=20)))
    assert "not converged yet" in sentence
    assert "not linearly separable" not in sentence


@pytest.mark.parametrize("tie", ["positive", "negative", "mistake"])
def test_a_margin_of_0_never_promises_convergence(tie):
    table = {"a": [2, -2, 1], "b": [0, 0, -1], "y": [1, 1, 0]}
    run = run_of(run_table(table, fit_intercept=False, tie=tie, start_weights=[1, 0], max_updates=1))
    assert "need not converge: no boundary through the origin" in narration.what_happened(run)
    assert separability.verdict_sentence(run, exact.decide(run).verdict).startswith("No boundary through the origin")


def test_separability_is_that_of_the_mapped_features():
    runs = [run_inside("xor", degree=degree) for degree in (1, 2)]
    assert [separability.verdict_sentence(run, exact.decide(run).verdict) for run in runs] == [
        "These 4 training examples are not linearly separable, so the perceptron can't converge.",
        "These 4 training examples are linearly separable at degree 2.",
    ]


def test_the_maximum_margin_is_told_apart_from_the_bounds_gamma():
    run = run_inside("iris-separable")
    answer = exact.decide(run)
    assert [*answer.separator.weights, answer.separator.margin] == pytest.approx([2.45, 0, -1, 0.55])
    assert answer.verdict.margin == pytest.approx(0.431685, abs=1e-6)
    assert "at most 389 updates; it took 10." in separability.bound_sentence(run, answer.verdict)


def test_eta_is_called_idle_only_from_a_zero_start():
    assert "changes nothing for the perceptron and the pocket" in narration.learning_rate_note(
        Runner().run(preset("xor"))
    )
    assert narration.learning_rate_note(Runner().run(preset("welcome"))) is None
    assert narration.learning_rate_note(Runner().run(preset("xor", start_weights=[1, 0, 0]))) is None
    assert narration.learning_rate_note(Runner().run(preset("pocket-from-least-squares"))) is None


def test_eta_is_called_idle_only_for_the_models_that_ignore_it():
    sentence = narration.learning_rate_note(Runner().run(preset("four-classifiers")))
    assert "changes nothing for the perceptron but" in sentence
    assert sentence.endswith("It does matter to Adaline and logistic descent.")
    assert narration.learning_rate_note(Runner().run(preset("adaline-diverges"))) is None


def test_scores_are_written_as_formulas():
    assert narration.score_formulas(run_inside("xor", degree=2), "pocket", most_terms=4) == [
        "score = −1 + 1 × x₁ + 1 × x₂ + 1 × x₁² − 5 × x₁·x₂ + … (1 more)"
    ]
    assert narration.score_formulas(run_inside("three-irises"), "perceptron")[0] == (
        "score of “setosa” = 70 − 8.1 × petal length − 29.3 × petal width"
    )


def confusion(run):
    return confusion_counts(run.training.fits["perceptron"], run.data.train)


def test_the_confusion_matrix_keeps_examples_on_the_boundary_apart_when_a_tie_is_a_mistake():
    run = run_inside("xor", tie="mistake", epochs=1)
    assert (run.outcome("perceptron").train_errors, confusion(run)[:, 2].tolist()) == (4, [2, 2])


def test_the_confusion_matrix_of_many_classes_has_the_errors_off_its_diagonal():
    counts = confusion(run_inside("three-irises"))
    assert (counts.shape, counts.sum(), counts.trace()) == ((3, 3), 112, 112 - 5)


def test_the_baseline_is_the_training_examples_commoner_class():
    baseline = narration.score_table(run_inside("credit-approval")).loc["Always “-”"]
    assert baseline.tolist() == ["219 of 517 (42.4%)", "88 of 173 (50.9%)"]


def test_a_score_of_zero_is_explained_by_each_models_own_tie_rule():
    told = narration.how_to_read_a_score(run_inside("xor", models=["perceptron", "logistic"]))
    assert told.endswith("counts as “1” for the perceptron, and as “0” for logistic regression.")


def test_under_l1_the_formula_lists_the_weights_that_are_kept():
    run = run_inside("sonar-l1")
    (formula,) = narration.score_formulas(run, "logistic")
    kept = [
        name for name, weight in zip(run.data.features, run.outcome("logistic").weights[0, 1:], strict=True) if weight
    ]
    assert re.findall(r"band \d+", formula) == kept
    assert formula.endswith("(L1 has dropped 49 features)")
