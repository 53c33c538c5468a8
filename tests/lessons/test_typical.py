"""Where a scene draws a general lesson from one seed, the lesson holds for most of twenty."""

import numpy as np
import pytest

from plaviz.experiment.run import Runner
from plaviz.experiment.sweep import sweep
from tests.lessons.showing import SCENES, Screen


def by_choice(s, setting, measure, model):
    return [getattr(each, measure)(model) for each in s.each(setting)]


def is_lowest_in_the_middle(values):
    return values[0] > values[1] < values[2]


def narrow_gaps_take_longer(s):
    updates = sweep(Runner(), s.settings.change(values=[0.2, 5], repeats=1)).updates["updates"]
    return updates[0.2] > updates[5]


def with_changes(s, **changes):
    return Screen(s.scene, s.settings.change(**changes))


def validation_errors(s, model, *values):
    return with_changes(s, values=values, repeats=1).validated(model)["validation_error"].tolist()


LESSONS = {
    "A narrow gap costs updates": narrow_gaps_take_longer,
    "A few wrong labels": lambda s: s.choose(flip=0.02).run.is_separable is False,
    "The last weights are luck": lambda s: s.errors("perceptron") > s.history("perceptron").train_errors.min(),
    "Best seen is not best possible": lambda s: s.errors("pocket") > s.fewest_errors(),
    "Training error is not test error": lambda s: (
        s.test_errors("pocket") / len(s.data.test) > s.errors("pocket") / len(s.data.train)
    ),
    "Cross-validation": lambda s: s.accuracy("pocket") > s.accuracy("perceptron") > s.accuracy("majority"),
    "One column drowns the others": lambda s: np.diff(by_choice(s, "scale", "test_errors", "pocket")) < 0,
    "Which scaling?": lambda s: s.validated("pocket")["validation_error"].idxmax() == "none",
    "Words as features": lambda s: s.test_errors("perceptron") < 0.3 * len(s.data.test),
    "Try the simple model first": lambda s: s.accuracy("pocket") > 0.85,
    "Now the learning rate matters": lambda s: is_lowest_in_the_middle(
        [each.history("adaline").losses[-1] for each in s.each("eta")]
    ),
    "A narrow valley": lambda s: (
        s.history("adaline").losses[-1] > 2 * with_changes(s, scale="standard", eta=1).history("adaline").losses[-1]
    ),
    "One example at a time": lambda s: (
        s.history("adaline").losses[75] < s.choose(batch_size=75).history("adaline").losses[-1]
    ),
    "A soft margin": lambda s: np.diff([np.sum(each.margins("svm") < 0.998) for each in s.each("svm_c")]).max() < 0,
    "Does the loss matter here?": lambda s: (
        np.ptp([(once := with_changes(s, repeats=1)).accuracy(model) for model in s.settings.models])
        < np.ptp(once.evaluation.values("perceptron"))
    ),
    "Closing the boundary": lambda s: s.choose(degree=2).errors("pocket") == 0 < s.errors("pocket"),
    "Fitting the noise": lambda s: s.choose(degree=8).test_errors("pocket") > s.test_errors("pocket"),
    "Choosing the degree": lambda s: np.diff(validation_errors(s, "pocket", 1, 8)) > 0,
    "More examples tame the curve": lambda s: (
        np.diff([each.test_errors("pocket") / len(each.data.test) for each in s.each("size")]) < 0
    ),
    "Together, or each against the rest": lambda s: (
        np.ptp(by_choice(s, "multiclass", "errors", "pocket")) <= 2
        and np.diff([each.run.training.fits["pocket"].total_updates for each in s.each("multiclass")]) > 0
    ),
    "Wild curves need large weights": lambda s: np.abs(s.weights("logistic")).max() > 10,
    "A price on the weights": lambda s: is_lowest_in_the_middle(by_choice(s, "reg_lambda", "test_errors", "logistic")),
    "A diamond has corners": lambda s: by_choice(s, "penalty", "weights", "logistic")[0][0] == 0,
    "L1 chooses features": lambda s: 0 < np.count_nonzero(s.weights("logistic")) < 20,
    "Let validation choose": lambda s: 0.0001 < s.chosen() < 100,
    "The memory grows": lambda s: s.errors("kernel-perceptron") == 0,
    "Margins bend too": lambda s: s.test_errors("svm") > 50 > 10 > s.test_errors("kernel-svm"),
    "How far does an example reach?": lambda s: is_lowest_in_the_middle(
        by_choice(s, "gamma", "test_errors", "kernel-svm")
    ),
    "C is regularisation": lambda s: np.diff(by_choice(s, "svm_c", "test_errors", "kernel-svm")) > 0,
    "Choosing γ": lambda s: is_lowest_in_the_middle(validation_errors(s, "kernel-svm", 0.01, 1, 100)),
    "98% right, and worthless": lambda s: s.test_scores("logistic")[1].max() < 0,
    "Move the cut-off": lambda s: np.mean(s.test_scores("logistic")[1] > -3) > 0.3,
    "Errors have prices": lambda s: np.sum((malignant := s.test_scores("logistic")[1]) <= -1) < np.sum(malignant <= 0),
    "Or weight the classes": lambda s: np.mean(s.test_scores("logistic")[1] > 0) > 0.5,
    "Why the boundary is straight": lambda s: (
        (unequal := s.choose(unequal=1)).test_errors("lda") > unequal.test_errors("qda")
    ),
    "Every parameter costs examples": lambda s: s.test_errors("qda") > s.test_errors("lda"),
    "Naive Bayes": lambda s: s.test_errors("naive-bayes") > s.test_errors("lda"),
    "A true assumption pays": lambda s: s.test_errors("logistic") > s.test_errors("lda"),
    "A false one costs": lambda s: s.test_errors("naive-bayes") > s.test_errors("logistic"),
}


@pytest.mark.slow
@pytest.mark.parametrize("title", LESSONS)
def test_a_scenes_lesson_holds_for_most_of_twenty_seeds(title):
    screens = Screen(SCENES[title], SCENES[title].settings).with_other_seeds()
    assert sum(bool(np.all(LESSONS[title](each))) for each in screens) > 10
